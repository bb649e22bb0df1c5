import { csvFormatValue, tsvFormatValue } from 'd3-dsv';
import type { TableWriter, WrittenColumn } from '#core';
import type { Core } from './core.ts';
import { packCells } from './packed-cells.ts';

export type Cell = string | number | undefined;

export interface Column {
  name: string;
  /** NaN and undefined are missing. */
  values: ArrayLike<Cell>;
}

/** Any table that the page shows or the command line prints. Plain data. */
export interface Table {
  columns: Column[];
  /** Which rows to write, in which order; all, as they stand, when unset. */
  order?: ArrayLike<number> | undefined;
}

/** A table with one row for each item, and one column for each `[name, cell]`. */
export function tableOf<T>(items: readonly T[], columns: readonly (readonly [string, (item: T) => Cell])[]): Table {
  return { columns: columns.map(([name, cell]) => ({ name, values: items.map(cell) })) };
}

export const rowCount = ({ columns, order }: Table): number => (order ?? columns[0]?.values)?.length ?? 0;

function rowOrder(table: Table): Uint32Array {
  return table.order ? new Uint32Array(table.order) : new Uint32Array(rowCount(table)).map((_, row) => row);
}

export const rowsOf = (table: Table): number[] => Array.from(rowOrder(table));

/** A spreadsheet would run text that starts like a formula; a leading apostrophe keeps it text. */
const defused = (text: string): string => (/^\s*[=+\-@]./s.test(text) ? `'${text}` : text);

export interface DelimitedOptions {
  format: 'tsv' | 'csv';
  /** Text exactly as typed, for another program to read. Never for a file that may be opened in a spreadsheet. */
  verbatim?: boolean;
  /** Set to false to continue a table. */
  header?: boolean;
}

type Bytes = Uint8Array<ArrayBuffer>;

const PLAIN = /^\w[\w.-]*$/;
const CELLS_PER_PIECE = 10_000;

const encoder = new TextEncoder();

function writtenColumn({ values }: Column, escaped: (text: string) => string): WrittenColumn {
  if (values instanceof Float64Array) return { numbers: values, textRows: new Uint32Array(), texts: new Uint8Array() };
  const numbers = new Float64Array(values.length);
  const textRows = new Uint32Array(values.length);
  const texts = new Array<string>(values.length);
  let count = 0;
  for (let row = 0; row < values.length; row++) {
    const value = values[row] ?? Number.NaN;
    if (typeof value === 'string') {
      // Nearly every id needs nothing done to it, and a label is the same for many rows.
      if (PLAIN.test(value)) texts[count] = value;
      else texts[count] = value === values[row - 1] ? (texts[count - 1] ?? '') : escaped(value);
      textRows[count++] = row;
    } else numbers[row] = value;
  }
  texts.length = count;
  return {
    numbers: count < values.length ? numbers : new Float64Array(),
    textRows: textRows.subarray(0, count),
    texts: packCells(texts),
  };
}

/**
 * The rows piece by piece, so that a large table is never held whole as text. `write` is given the places in the
 * table's order at which each piece starts and ends.
 */
export function* writtenRows(
  core: Core,
  table: Table,
  escaped: (text: string) => string,
  write: (writer: TableWriter, start: number, end: number) => Uint8Array,
): Generator<Bytes> {
  const rows = rowOrder(table);
  if (rows.length === 0) return;
  const writer = core.newTableWriter(
    table.columns.map((column) => writtenColumn(column, escaped)),
    rows,
  );
  try {
    const step = Math.ceil(CELLS_PER_PIECE / table.columns.length);
    for (let start = 0; start < rows.length; start += step)
      yield write(writer, start, Math.min(start + step, rows.length)) as Bytes;
  } finally {
    writer.delete();
  }
}

/** The table as UTF-8. */
export function* delimited(
  core: Core,
  table: Table,
  { format, verbatim, header = true }: DelimitedOptions,
): Generator<Bytes> {
  const [delimiter, formatValue] = format === 'tsv' ? ['\t', tsvFormatValue] : [',', csvFormatValue];
  const quote = (text: string): string => formatValue(verbatim ? text : defused(text));
  if (header) yield encoder.encode(`${table.columns.map(({ name }) => quote(name)).join(delimiter)}\n`);
  yield* writtenRows(core, table, quote, (writer, start, end) =>
    core.writeLines(writer, start, end, delimiter.charCodeAt(0)),
  );
}

export const delimitedText = (core: Core, table: Table, options: DelimitedOptions): Promise<string> =>
  new Blob([...delimited(core, table, options)]).text();
