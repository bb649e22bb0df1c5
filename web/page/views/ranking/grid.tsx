// A table of any length, of which only the rows in view exist.
import { signal } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { theme } from '../../state/theme.ts';
import type { GridColumn } from './columns.ts';

export interface Sort {
  key: string;
  descending: boolean;
}

interface Props {
  columns: GridColumn[];
  rows: Uint32Array;
  sort: Sort;
  onSort(column: GridColumn): void;
  selected: number | undefined;
  onSelect(row: number): void;
}

/** In pixels. */
const ROW_HEIGHT = 26;
const HEAD_HEIGHT = 40;
const SPARE_ROWS = 6;
/** Browsers cap an element's height, so past this a pixel of scrolling moves by more than a pixel of rows. */
const TALLEST = 8e6;

/** As many rows as leave room on the screen for the plots below. */
const rowsThatFit = (): number => Math.min(30, Math.max(10, Math.floor((innerHeight - 920) / ROW_HEIGHT)));
const rowsInView = signal(rowsThatFit());
addEventListener('resize', () => {
  rowsInView.value = rowsThatFit();
});

const moves = (page: number) =>
  new Map([
    ['ArrowDown', 1],
    ['ArrowUp', -1],
    ['PageDown', page],
    ['PageUp', -page],
    ['End', Number.POSITIVE_INFINITY],
    ['Home', Number.NEGATIVE_INFINITY],
  ]);

function Heading({ column, sort, onSort }: { column: GridColumn } & Pick<Props, 'sort' | 'onSort'>) {
  const { key, name, description, width, method, values, names } = column;
  const direction = sort.descending ? 'descending' : 'ascending';
  return (
    <th
      scope="col"
      class={names ? 'name' : undefined}
      title={description}
      aria-sort={sort.key === key ? direction : undefined}
      style={`width:${width}rem;--method:${method ? theme.value.method(method) : 'transparent'}`}
    >
      {values || names ? (
        <button type="button" onClick={() => onSort(column)}>
          {name}
        </button>
      ) : (
        <span>{name}</span>
      )}
    </th>
  );
}

function Cell({ column, row }: { column: GridColumn; row: number }) {
  const text = column.text(row);
  return (
    <td class={column.names ? 'name' : column.tone?.(row)} title={column.names ? text : column.note?.(row)}>
      {text}
    </td>
  );
}

export function Grid({ columns, rows, sort, onSort, selected, onSelect }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const [scrollTop, setScrollTop] = useState(0);
  const [edges, setEdges] = useState(0);
  const [hasMoreColumns, setHasMoreColumns] = useState(false);
  const inView = rowsInView.value;
  const hidden = Math.max(0, rows.length - inView) * ROW_HEIGHT;
  const stretch = Math.max(1, hidden / TALLEST);
  const range = hidden / stretch;
  const scrolled = Math.min(scrollTop, range);
  const topRow = (scrolled * stretch) / ROW_HEIGHT;
  const first = Math.max(0, Math.floor(topRow) - Math.min(SPARE_ROWS, Math.floor(scrolled / ROW_HEIGHT)));
  const shown = Array.from(rows.subarray(first, Math.ceil(topRow) + inView + (stretch > 1 ? 0 : SPARE_ROWS)));
  const above = Math.max(0, scrolled - (topRow - first) * ROW_HEIGHT);
  const below = Math.max(0, range + Math.min(rows.length, inView) * ROW_HEIGHT - above - shown.length * ROW_HEIGHT);
  const position = useMemo(() => (selected === undefined ? -1 : rows.indexOf(selected)), [rows, selected]);

  function scrollToRow(row: number): void {
    scroller.current?.scrollTo({ top: (row * ROW_HEIGHT) / stretch });
    setScrollTop(scroller.current?.scrollTop ?? 0);
  }
  // Scrolling lays out the whole page at once, so it is left out where it would move nothing.
  useLayoutEffect(() => void (scrollTop > 0 && scrollToRow(0)), [sort.key, sort.descending, rows.length]);
  useLayoutEffect(() => {
    const row = Math.min(position, Math.max(topRow, position + 1 - inView));
    if (position >= 0 && (row > 0 || scrollTop > 0)) scrollToRow(row);
  }, [selected]);

  function measure(): void {
    const box = scroller.current;
    if (!box) return;
    // The borders and a horizontal scroll bar must not take room from the last row.
    setEdges(box.offsetHeight - box.clientHeight);
    setScrollTop(box.scrollTop);
    setHasMoreColumns(box.scrollLeft + box.clientWidth < box.scrollWidth - 1);
  }
  useLayoutEffect(() => {
    const observer = new ResizeObserver(measure);
    for (const element of [scroller.current, scroller.current?.firstElementChild])
      if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    const move = moves(inView).get(event.key);
    if (move === undefined) return;
    event.preventDefault();
    const row = rows[Math.max(0, Math.min(rows.length - 1, position + move))];
    if (row !== undefined) onSelect(row);
  }

  return (
    <div class="grid-frame" data-more={hasMoreColumns || undefined}>
      <div
        ref={scroller}
        class="grid"
        style={`--row:${ROW_HEIGHT}px;--head:${HEAD_HEIGHT}px;height:${HEAD_HEIGHT + inView * ROW_HEIGHT + edges}px`}
        onScroll={measure}
      >
        <table
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: a table whose rows can be selected is a grid
          role="grid"
          aria-label="Ranking"
          aria-rowcount={rows.length + 1}
          aria-activedescendant={shown.includes(selected ?? -1) ? `feature-${selected}` : undefined}
          tabIndex={0}
          onKeyDown={onKeyDown}
        >
          <thead>
            <tr aria-rowindex={1}>
              {columns.map((column) => (
                <Heading key={column.key} column={column} sort={sort} onSort={onSort} />
              ))}
            </tr>
          </thead>
          <tbody style={`--above:${above}px;--below:${below}px`}>
            {shown.map((row, i) => (
              <tr
                key={row}
                id={`feature-${row}`}
                aria-rowindex={first + i + 2}
                aria-selected={row === selected}
                onClick={() => onSelect(row)}
              >
                {columns.map((column) => (
                  <Cell key={column.key} column={column} row={row} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length === 0 && <p class="muted">No feature matches the search and filters.</p>}
      </div>
    </div>
  );
}
