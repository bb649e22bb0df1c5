import { permute, quickselect } from 'd3-array';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { type Cell, type Table, tableOf } from '../../engine/base/table.ts';
import { counted, naturalOrder } from '../../engine/base/text.ts';
import { formatValue } from '../plot/format.ts';
import { Button } from './controls.tsx';
import { Card, type CardProps } from './layout.tsx';
import { marked, useMark } from './mark.ts';
import { type SavedTable, TableDownload } from './save.tsx';

export interface TableColumn<Row> {
  name: string;
  /** What is saved, in full precision. */
  value(row: Row): Cell;
  /** What is shown, when that is not just the value rounded. */
  show?(row: Row): ComponentChildren;
}

/** It is shown in this format, and sorted and saved in full. */
export const numberColumn = <Row,>(
  name: string,
  value: (row: Row) => number | undefined,
  format: (value: number | undefined) => string,
): TableColumn<Row> => ({ name, value, show: (row) => format(value(row)) });

export const tableOfRows = <Row,>(rows: readonly Row[], columns: readonly TableColumn<Row>[]): Table =>
  tableOf(
    rows,
    columns.map(({ name, value }) => [name, value]),
  );

interface Props<Row> extends CardProps, Pick<SavedTable, 'basis'> {
  rows: readonly Row[];
  columns: readonly TableColumn<Row>[];
  /** What is saved, when that is not the columns as shown. */
  saved?(): Table;
}

const ROWS_AT_A_TIME = 200;

/** Only the first `count` are sorted, which stays quick in a long table. Missing values come last in either direction. */
function firstBy<Row>(rows: readonly Row[], { value }: TableColumn<Row>, descending: boolean, count: number): Row[] {
  const isMissing = (cell: Cell): boolean => cell === undefined || Number.isNaN(cell);
  const compare = (a: Cell, b: Cell): number =>
    typeof a === 'number' && typeof b === 'number' ? a - b : naturalOrder(String(a), String(b));
  const cells = rows.map(value);
  const order = (a: number, b: number): number =>
    Number(isMissing(cells[a])) - Number(isMissing(cells[b])) ||
    (descending ? -1 : 1) * compare(cells[a], cells[b]) ||
    a - b;
  const places = [...rows.keys()];
  if (count < rows.length) quickselect(places, count, 0, rows.length - 1, (a, b) => order(Number(a), Number(b)));
  return permute(rows, places.slice(0, count).sort(order));
}

/** A small table in a card, with its downloads. A heading sorts it up, then down, then as it was. */
export function DataTable<Row>({ rows, columns, saved, basis, actions, children, ...card }: Props<Row>) {
  const [limit, setLimit] = useState(ROWS_AT_A_TIME);
  const [sort, setSort] = useState<{ name: string; descending: boolean }>();
  const sorter = columns.find(({ name }) => name === sort?.name);
  const shown = sort && sorter ? firstBy(rows, sorter, sort.descending, limit) : rows.slice(0, limit);
  const sortBy = (name: string): void =>
    setSort(
      sort?.name !== name ? { name, descending: false } : sort.descending ? undefined : { name, descending: true },
    );
  const title = marked(card.title, useMark());
  const table = saved ?? (() => tableOfRows(rows, columns));
  const alignment = columns.map(({ value }) => (shown.some((row) => typeof value(row) === 'number') ? 'number' : ''));
  const content = ({ show, value }: TableColumn<Row>, row: Row): ComponentChildren => {
    const cell = value(row);
    return show ? show(row) : typeof cell === 'number' ? formatValue(cell) : cell;
  };
  return (
    <Card
      {...card}
      title={title}
      actions={[actions, <TableDownload key="save" title={card.title} table={table} basis={basis} />]}
    >
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard */}
      <div class="table-scroll" tabIndex={0}>
        <table class="table" aria-label={title}>
          <thead>
            <tr>
              {columns.map(({ name, value }, j) => (
                <th
                  key={j}
                  scope="col"
                  class={alignment[j]}
                  aria-sort={sort?.name === name ? (sort.descending ? 'descending' : 'ascending') : undefined}
                >
                  {name && rows.length > 1 && rows.some((row) => value(row) !== undefined) ? (
                    <button type="button" aria-label={`Sort by ${name}`} onClick={() => sortBy(name)}>
                      {name}
                    </button>
                  ) : (
                    name
                  )}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, i) => (
              <tr key={i}>
                {columns.map((column, j) => (
                  <td key={j} class={alignment[j]}>
                    {content(column, row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > limit && (
        <Button kind="quiet" onClick={() => setLimit(limit + ROWS_AT_A_TIME)}>
          Show more ({counted(rows.length - limit, 'row')} left)
        </Button>
      )}
      {children}
    </Card>
  );
}
