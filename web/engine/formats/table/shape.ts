// The outline of a delimited table, whatever it holds: its delimiter, its width and where it starts.
import { greatest, mean, mode, range } from 'd3-array';
import { ProblemError } from '../../base/problem.ts';
import {
  DELIMITER_CODES,
  DELIMITERS,
  type Delimiter,
  filledWidth,
  isComment,
  isNumber,
  type Row,
  type TextFile,
  type TextRow,
} from '../../files/text/text-file.ts';

const ROWS_TRIED = 60;

/** The rows that show what the table's body is like: titles are at the top, and notes are few. */
export function bodyOf(rows: Row[]): Row[] {
  const plain = rows.filter((row) => !isComment(row));
  return plain.slice(Math.floor(plain.length / 3));
}

/** The commonest number of cells, and the larger of equals. */
export function usualWidth(rows: TextRow[]): number {
  return rows.length === 0 ? 0 : mode(rows.map((row) => row.cells.length).sort((a, b) => b - a));
}

export function columnsOf(rows: TextRow[]): string[][] {
  return range(usualWidth(rows)).map((column) => rows.map((row) => row.cells[column] ?? ''));
}

/** The right delimiter gives rows of one width, and leaves numbers whole. */
function suitability(text: TextFile, delimiter: Delimiter): number {
  if (!text.bytes.includes(DELIMITER_CODES[delimiter])) return 0;
  let rows: Row[];
  try {
    rows = text.rows(delimiter, 1, ROWS_TRIED);
    if (rows.every(isComment)) rows = text.rows(delimiter);
  } catch (error) {
    // With the wrong delimiter, a quote can seem to stay open.
    if (error instanceof ProblemError) return Number.MIN_VALUE;
    throw error;
  }
  const body = bodyOf(rows);
  const width = usualWidth(body);
  if (width < 2) return 0;
  // Tabs are never there by chance.
  if (delimiter === 'tab') return Number.POSITIVE_INFINITY;
  const regular = mean(body, (row) => Number(row.cells.length === width)) ?? 0;
  const numeric = mean(body, (row) => mean(row.cells, (_, column) => Number(isNumber(row, column)))) ?? 0;
  return regular + numeric + (delimiter === 'space' ? 0 : 0.5) + (delimiter === 'semicolon' ? 0.25 : 0);
}

export function guessDelimiter(text: TextFile): Delimiter {
  if (suitability(text, 'tab') > 1) return 'tab';
  return greatest(DELIMITERS, (delimiter) => suitability(text, delimiter)) ?? 'tab';
}

/** The rows from the header on, for a table of text: titles and comments above it fill fewer cells. */
export function fromHeader(rows: Row[]): Row[] {
  const filled = (row: Row): number => row.cells.filter(Boolean).length;
  const body = bodyOf(rows);
  const usual = body.length === 0 ? 1 : mode(body.map(filled));
  const least = usual <= 2 ? usual : Math.max(2, Math.ceil(usual * 0.6));
  const isTitle = (row: Row): boolean => filled(row) < least && !(usual === 2 && row.cells[0] === '');
  const first = rows.findIndex((row) => !isTitle(row) && !(isComment(row) && !isMarkedHeader(row, body)));
  return first < 0 ? [] : rows.slice(first);
}

/** Some tools put a comment mark straight before the first heading, as in "#SampleID". */
export function isMarkedHeader(row: Row, body: Row[]): boolean {
  return (
    /^#\s?\w+([ .]\w+)?$/.test(row.cells[0] ?? '') && filledWidth(row) > 1 && row.cells.length === usualWidth(body)
  );
}
