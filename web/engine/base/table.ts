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

const CELLS_PER_PIECE = 20_000;

/** The core writes the numbers, and leaves a place for each text. */
function lines(
  core: Core,
  columns: Column[],
  rows: number[],
  delimiter: string,
  quote: (text: string) => string,
): string {
  const numbers = new Float64Array(rows.length * columns.length);
  const isText = new Uint8Array(numbers.length);
  const texts = new Array<string>(numbers.length);
  // Column by column, since the rows come in any order and one column stays in the processor's cache.
  for (const [column, { values }] of columns.entries()) {
    for (let i = 0, cell = column; i < rows.length; i++, cell += columns.length) {
      const value = values[rows[i] ?? 0] ?? Number.NaN;
      if (typeof value === 'string') {
        texts[cell] = quote(value);
        isText[cell] = 1;
      } else numbers[cell] = value;
    }
  }
  let place = -1;
  return core.writeRows(numbers, isText, columns.length, delimiter.charCodeAt(0)).replaceAll('$', () => {
    place = isText.indexOf(1, place + 1);
    return texts[place] ?? '';
  });
}

/** The table as text, piece by piece, so that a large one is never a single string. */
export function* delimited(
  core: Core,
  table: Table,
  { format, verbatim, header = true }: DelimitedOptions,
): Generator<string> {
  const [delimiter, formatValue] = format === 'tsv' ? ['\t', tsvFormatValue] : [',', csvFormatValue];
  const quote = (text: string): string => formatValue(verbatim ? text : defused(text));
  if (header) yield `${table.columns.map(({ name }) => quote(name)).join(delimiter)}\n`;
  const rows = rowsOf(table);
  const step = Math.ceil(CELLS_PER_PIECE / table.columns.length);
  for (let first = 0; first < rows.length; first += step) {
    yield lines(core, table.columns, rows.slice(first, first + step), delimiter, quote);
  }
}
