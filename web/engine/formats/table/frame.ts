// Finds a table of numbers in delimited text: its header, the labels around that, and its first feature.
import { max, range } from 'd3-array';
import { ProblemError } from '../../base/problem.ts';
import {
  type Delimiter,
  filledWidth,
  isComment,
  isNumber,
  isText,
  Kind,
  type Row,
  type TextFile,
} from '../../files/text/text-file.ts';
import type { SheetColumn } from '../../plan/plan.ts';
import type { Frame, Glance } from '../format.ts';
import { namesIds, namesTraitRow } from './headings.ts';
import { bodyOf, guessDelimiter, isMarkedHeader, usualWidth } from './shape.ts';

/** The header, if there is one, and the rows of labels around it. */
interface Top {
  header: Row | undefined;
  labels: Row[];
  features: Row[];
}

/** The columns after the first in which the body of the table has mostly numbers. */
function numericColumns(body: Row[]): number[] {
  return range(1, usualWidth(body)).filter((column) => {
    let [numbers, texts] = [0, 0];
    for (const row of body) {
      if (isNumber(row, column)) numbers++;
      else if (isText(row, column)) texts++;
    }
    return numbers > 0 && numbers >= texts;
  });
}

/** Samples may be called 1, 2, 3, or be headed by class codes. */
function isNumericHeader(row: Row, columns: number[], body: Row[]): boolean {
  const corner = row.cells[0] ?? '';
  const areWhole = ({ cells }: Row): boolean => columns.every((column) => /^\d*$/.test(cells[column] ?? ''));
  const others = body.filter((other) => other !== row);
  if (corner === '' || (namesIds(corner) && corner.length > 1)) return true;
  if (others.length === 0) return false;
  const isShort = isNumber(row, 0) && row.cells.length === usualWidth(others) - 1;
  if (isShort && (areWhole(row) || others.every((other) => isText(other, 0)))) return true;
  if (!areWhole(row)) return false;
  const standsOut =
    !others.some(areWhole) || (!/\d/.test(corner) && others.every(({ cells }) => /\d/.test(cells[0] ?? '')));
  return columns.length > 2 && others.length > 2 && standsOut;
}

function findTop(rows: Row[], columns: number[], body: Row[]): Top {
  const share = (row: Row, test: (row: Row, column: number) => boolean): number =>
    columns.filter((column) => test(row, column)).length / columns.length;
  const width = usualWidth(body);
  const isShort = (row: Row): boolean => row.cells.length === width - 1;
  const isFull = (row: Row): boolean =>
    share(row, (_, column) => Boolean(row.cells[column - Number(isShort(row))])) > 0.5 && filledWidth(row) > 1;
  const start = rows.findIndex((row) => isFull(row) && !isComment(row));
  const table = rows.slice(Math.max(start, 0));

  // nSolver puts the lane attributes, some of them numbers, between the header and the probes.
  if (/^file name$/i.test(table[0]?.cells[0] ?? '')) {
    const end = table.findIndex((row, i) => i > 0 && row.cells[1] && columns.some((column) => isNumber(row, column)));
    if (end > 0) return { header: table[0], labels: table.slice(1, end), features: table.slice(end) };
  }

  const isLabels = (row: Row, i: number): boolean =>
    (share(row, isNumber) === 0 && (share(row, isText) > 0.5 || isComment(row) || row.cells[0] === '')) ||
    (i === 0 && (share(row, isText) > 0 || isNumericHeader(row, columns, body))) ||
    namesTraitRow(row.cells[0]);
  const end = table.findIndex((row, i) => !isLabels(row, i));
  const leading = table.slice(0, end < 0 ? table.length : end).filter((row) => !isComment(row));
  const isDistinct = (row: Row): boolean => new Set(columns.map((column) => row.cells[column])).size === columns.length;
  const above = rows[start - 1];
  const header =
    leading.find((row) => namesIds(row.cells[0]) && isDistinct(row)) ??
    leading.findLast(isDistinct) ??
    leading[0] ??
    (above && isMarkedHeader(above, body) ? above : undefined);
  return { header, labels: leading.filter((row) => row !== header), features: end < 0 ? [] : table.slice(end) };
}

function topAt(text: TextFile, delimiter: Delimiter, headerLine: number): Top {
  const rows = text.rows(delimiter, headerLine);
  const header = headerLine > 0 ? rows.shift() : undefined;
  const end = header ? rows.findIndex((row) => !namesTraitRow(row.cells[0])) : 0;
  return { header, labels: rows.slice(0, end), features: rows.slice(end) };
}

/** R leaves out the heading of the ids, so that its header is one cell short. */
function headingsOf({ header, features }: Top): string[] {
  const usual = usualWidth(features);
  const body = features.filter((row) => row.cells.length === usual);
  const width = max(body, filledWidth) ?? 0;
  if (!header) return range(width).map(() => '');
  const headings = header.cells.slice(0, filledWidth(header));
  const firstIsIds = namesIds(headings[0]) && !body.some((row) => isText(row, 1) || row.cells[0] === '1');
  if (headings.length === width - 1 && headings[0] !== '' && !firstIsIds) return ['', ...headings];
  if (headings.length >= width || header.cells.length >= width)
    return header.cells.slice(0, Math.max(width, headings.length));
  throw new ProblemError({
    cause: `The header has ${headings.length} cells, but the rows below it have ${width}.`,
    remedy: 'Give every column a heading, or choose the header line or the delimiter.',
    choose: ['reading.headerLine', 'reading.delimiter'],
    line: header.line,
  });
}

/** Rows of labels above the features, such as "group A A B B". */
export const labelsIn = (rows: Row[]): SheetColumn[] =>
  rows
    .filter(({ cells }) => cells.slice(1).some((cell) => /[^-]/.test(cell)))
    .map(({ cells }) => ({ name: cells[0]?.replace(/^#\s*/, '') || 'label', values: cells }));

/** Undefined if no column holds numbers. */
export function frameOf(text: TextFile, reading: Glance['reading']): Frame | undefined {
  const delimiter = reading.delimiter ?? guessDelimiter(text);
  const rows = text.rows(delimiter);
  const body = bodyOf(rows);
  const numeric = numericColumns(body);
  if (numeric.length === 0 && reading.headerLine === undefined) return undefined;
  const found = numeric.length > 0 ? findTop(rows, numeric, body) : undefined;
  const { headerLine = found?.header?.line ?? 0 } = reading;
  const top = found && (found.header?.line ?? 0) === headerLine ? found : topAt(text, delimiter, headerLine);
  const features = top.features.filter((row) => !isComment(row) || row.kinds.includes(Kind.number));
  const [first] = features;
  if (!first) return undefined;

  const headings = headingsOf({ ...top, features });
  const place = { headerLine: top.header?.line ?? 0, firstLine: first.line };
  return { delimiter, ...place, headings, rows: features, sheet: labelsIn(top.labels) };
}
