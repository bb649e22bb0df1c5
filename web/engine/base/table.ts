import { csvFormatValue, tsvFormatValue } from 'd3-dsv';
import type { Core } from './core.ts';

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

export function rowsOf({ columns, order }: Table): number[] {
  return order ? Array.from(order) : Array.from({ length: columns[0]?.values.length ?? 0 }, (_, row) => row);
}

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

const CELLS_PER_PIECE = 20_000;
/** In UTF-8, for each unit of a string's length. */
const MOST_BYTES_A_CHARACTER = 3;

const encoder = new TextEncoder();

/** The core writes the numbers, and copies each text into its place. */
function lines(
  core: Core,
  columns: Column[],
  rows: number[],
  delimiter: string,
  quote: (text: string) => string,
): Bytes {
  const width = columns.length;
  const numbers = new Float64Array(rows.length * width);
  const isText = new Uint8Array(numbers.length);
  const texts = new Array<string>(numbers.length);
  let length = 0;
  // Column by column, since the rows come in any order and one column stays in the processor's cache.
  for (const [column, { values }] of columns.entries()) {
    // A loop that sees only one kind of array is several times quicker.
    if (values instanceof Float64Array) {
      for (let i = 0; i < rows.length; i++) numbers[i * width + column] = values[rows[i] ?? 0] ?? Number.NaN;
      continue;
    }
    for (let i = 0, cell = column; i < rows.length; i++, cell += width) {
      const value = values[rows[i] ?? 0] ?? Number.NaN;
      if (typeof value === 'string') {
        const text = quote(value);
        texts[cell] = text;
        isText[cell] = 1;
        length += text.length;
      } else numbers[cell] = value;
    }
  }
  const bytes = new Uint8Array(MOST_BYTES_A_CHARACTER * length);
  let end = 0;
  for (let cell = isText.indexOf(1); cell >= 0; cell = isText.indexOf(1, cell + 1)) {
    const { written } = encoder.encodeInto(texts[cell] ?? '', bytes.subarray(end));
    numbers[cell] = written;
    end += written;
  }
  return core.writeRows(numbers, isText, bytes.subarray(0, end), width, delimiter.charCodeAt(0)) as Bytes;
}

/** The table as UTF-8, piece by piece, so that a large one is never held whole. */
export function* delimited(
  core: Core,
  table: Table,
  { format, verbatim, header = true }: DelimitedOptions,
): Generator<Bytes> {
  const [delimiter, formatValue] = format === 'tsv' ? ['\t', tsvFormatValue] : [',', csvFormatValue];
  const quote = (text: string): string => formatValue(verbatim ? text : defused(text));
  if (header) yield encoder.encode(`${table.columns.map(({ name }) => quote(name)).join(delimiter)}\n`);
  const rows = rowsOf(table);
  const step = Math.ceil(CELLS_PER_PIECE / table.columns.length);
  for (let first = 0; first < rows.length; first += step) {
    yield lines(core, table.columns, rows.slice(first, first + step), delimiter, quote);
  }
}

export const delimitedText = (core: Core, table: Table, options: DelimitedOptions): Promise<string> =>
  new Blob([...delimited(core, table, options)]).text();
