// A sample sheet as a table, before it meets the samples.
import { range, transpose } from 'd3-array';
import { ProblemError } from '../../base/problem.ts';
import { counted } from '../../base/text.ts';
import { filledWidth, isComment, type Row, type TextFile } from '../../files/text/text-file.ts';
import type { SheetTable } from '../../plan/plan.ts';
import { namesSamples } from './headings.ts';
import { bodyOf, fromHeader, guessDelimiter } from './shape.ts';

/** A row typed by hand may stop early. It has slipped if a cell of it belongs further right. */
function hasSlipped(row: Row, columns: Set<string | undefined>[], lastColumnOf: Map<string | undefined, number>) {
  return row.cells.some(
    (cell, column) => column > 0 && cell && !columns[column]?.has(cell) && (lastColumnOf.get(cell) ?? 0) > column,
  );
}

function requireAligned(rows: Row[], width: number): void {
  const full = rows.filter((row) => row.cells.length >= width);
  const columns = range(width).map((column) => new Set(full.map(({ cells }) => cells[column])));
  const lastColumnOf = new Map(
    columns.flatMap((cells, column) => Array.from(cells, (cell) => [cell, column] as const)),
  );
  const bad = rows.find(
    (row) => filledWidth(row) > width || (row.cells.length < width && hasSlipped(row, columns, lastColumnOf)),
  );
  if (!bad) return;
  throw new ProblemError({
    cause: `The row has ${counted(filledWidth(bad), 'cell')}, but the sheet has ${counted(width, 'column')}.`,
    remedy: 'Give each row one cell for each column.',
    line: bad.line,
  });
}

const MOST_BANNER_ROWS = 30;

/** Merged headings, or a sequencer's settings, may stand above the header. They leave cells blank. */
function belowBanner(rows: Row[]): Row[] {
  const isHeader = ({ cells }: Row): boolean => cells.some((cell) => /^sample[ _.]?(id|name)?$/i.test(cell));
  const start = rows.filter(isHeader).length === 1 ? rows.findIndex(isHeader) : 0;
  const filled = (row?: Row): number => row?.cells.filter(Boolean).length ?? 0;
  const isBanner = start < MOST_BANNER_ROWS && rows.slice(0, start).every((row) => filled(row) < filled(rows[start]));
  return isBanner ? rows.slice(start) : rows;
}

export async function readSheetTable(head: TextFile): Promise<SheetTable> {
  const text = await head.whole();
  return sheetFrom(belowBanner(fromHeader(text.allRows(guessDelimiter(text)))));
}

export function sheetFrom([header, ...rest]: Row[]): SheetTable {
  const rows = rest.filter((row) => !isComment(row) || filledWidth(row) === header?.cells.length);
  if (!header || rows.length === 0) throw new ProblemError({ cause: 'The sample sheet has no rows.' });
  const named = filledWidth(header);
  const isShort =
    header.cells[0] !== '' &&
    bodyOf(rows).every((row) => filledWidth(row) === named + 1 || row.cells.length === header.cells.length + 1) &&
    rows.some((row) => filledWidth(row) === named + 1) &&
    header.cells.length === named;
  const headings = isShort
    ? ['', ...header.cells]
    : header.cells.map((cell, i) => (i === 0 ? cell.replace(/^#\s*/, '') : cell));
  requireAligned(rows, headings.length);
  const names = sdrfNames(headings);
  return {
    headings,
    rows: rows.map(({ line, cells }) => ({ line, cells })),
    names: names.some(Boolean) ? names : undefined,
  };
}

/** Sheets that were pasted one below another each bring a header, perhaps with the columns in another order. */
export function underOneHeader(table: SheetTable): { table: SheetTable; isReordered: boolean } {
  const keys = table.headings.map((heading) => heading.toLowerCase());
  let places = [...keys.keys()];
  let isReordered = false;
  const rows = table.rows.flatMap(({ line, cells }) => {
    const own = cells.map((cell) => cell.toLowerCase());
    if (!keys.every((key) => own.includes(key)))
      return { line, cells: isReordered ? places.map((place) => cells[place] ?? '') : cells };
    places = keys.map((key) => own.indexOf(key));
    isReordered ||= places.some((place, column) => place !== column);
    return [];
  });
  const isRepeated = rows.length < table.rows.length && new Set(keys).size === keys.length && keys.some(namesSamples);
  return isRepeated ? { table: { ...table, rows }, isReordered } : { table, isReordered: false };
}

/** The same table, were its first row a sample too. */
export function withoutHeader({ headings, rows }: SheetTable): SheetTable {
  return {
    headings: headings.map((_, i) => ['sample', 'group'][i] ?? ''),
    rows: [{ line: (rows[0]?.line ?? 2) - 1, cells: headings }, ...rows],
  };
}

/** The same table, were its samples in columns. */
export function turnedOver({ headings, rows }: SheetTable): SheetTable {
  const [first = [], ...rest] = transpose<string>([
    headings,
    ...rows.map(({ cells }) => headings.map((_, i) => cells[i] ?? '')),
  ]);
  return { headings: first, rows: rest.map((cells) => ({ line: 1, cells })) };
}

/** The same table, were each of these columns the samples of the group that heads it. The others tell of a row's samples. */
export function stacked({ headings, rows }: SheetTable, lists: number[]): SheetTable {
  const others = (cells: string[]): string[] =>
    headings.flatMap((heading, column) => (heading && !lists.includes(column) ? (cells[column] ?? '') : []));
  return {
    headings: ['sample', 'group', ...others(headings)],
    rows: rows.flatMap(({ line, cells }) =>
      lists.flatMap((column) =>
        cells[column] ? { line, cells: [cells[column], headings[column] ?? '', ...others(cells)] } : [],
      ),
    ),
  };
}

/** The names by which an SDRF's columns describe samples; undefined for those about protocols and files. */
export function sdrfNames(headings: string[]): (string | undefined)[] {
  const names = headings.map((heading) => {
    const [, kind, name, category] = /^(Characteristics|Factor ?Value) ?\[(.*?)\] ?(?:\((.*)\))?/i.exec(heading) ?? [];
    return kind ? { isFactor: /^f/i.test(kind), name: (category ?? name)?.trim().toLowerCase() } : undefined;
  });
  // A factor usually repeats a characteristic.
  const factors = new Set(names.filter((own) => own?.isFactor).map((own) => own?.name));
  return names.map((own) => (own?.isFactor || !factors.has(own?.name) ? own?.name : undefined));
}
