import { cumsum, sum } from 'd3-array';
import readWorkbook from 'read-excel-file/universal';
import type { Core } from '../../base/core.ts';
import { ProblemError } from '../../base/problem.ts';
import type { Task } from '../../base/task.ts';
import { formatCount } from '../../base/text.ts';
import type { Member } from './archives.ts';
import { MEGABYTE } from './chunks.ts';
import { Hiding } from './hiding.ts';
import { cellText, lineOf, type Row, unfolded } from './number-runs.ts';
import type { MergedCell } from './parts.ts';
import { repacked } from './repack.ts';

/** A workbook is parsed whole, which takes many times the size of its XML. */
const MOST_MEGABYTES = 400;

/** The library fills in the whole rectangle of a worksheet's cells, however few of them hold anything. */
const MOST_CELLS = 30_000_000;
const LAST_ROW = 2 ** 20;
/** The address of a row, or of a cell that holds something. */
const ADDRESS = /<(?:\w+:)?(?:row(?=\s)|c(?=\s[^<>]*(?<!\/)>))[^<>]*?\sr\s*=\s*["']([A-Z]*)([^"'<>]*)/g;

const unreadable = (): ProblemError =>
  new ProblemError({
    cause: 'The workbook is damaged, or of a kind that foldrank cannot read.',
    remedy: 'Open it in a spreadsheet program, and save it again as .xlsx or CSV.',
  });

function columnNumber(letters: string): number {
  let number = 0;
  for (let i = 0; i < letters.length; i++) number = 26 * number + letters.charCodeAt(i) - 64;
  return number;
}

function requireModestExtent(xml: string): void {
  let [lastColumn, lastRow, openRow] = ['A', 1, 1];
  for (const [, column = '', digits] of xml.matchAll(ADDRESS)) {
    const row = Number(digits);
    if (!(row <= LAST_ROW)) throw unreadable();
    if (column === '') {
      openRow = row;
      continue;
    }
    if (columnNumber(column) > columnNumber(lastColumn)) lastColumn = column;
    lastRow = Math.max(lastRow, row, openRow);
  }
  if (columnNumber(lastColumn) * lastRow <= MOST_CELLS) return;
  throw new ProblemError({
    cause: `A worksheet reaches column ${lastColumn} and row ${lastRow}: more than the ${formatCount(MOST_CELLS)} cells that foldrank opens.`,
    remedy: 'Delete any stray cells, or save the table as CSV.',
  });
}

const DECIMAL_COMMA = /^-?\d+,\d+$/;

/** Numbers that were pasted with a decimal comma stay text, among others that are numbers. */
function withPoints(folded: Row[]): Row[] {
  const hasComma = (cell: unknown): cell is string => typeof cell === 'string' && DECIMAL_COMMA.test(cell);
  const commas = folded.flatMap((row) => row.filter(hasComma));
  if (commas.length === 0) return folded;
  const data = folded.map(unfolded);
  const numbers = data.flatMap((row) => row.filter((cell) => typeof cell === 'number'));
  // "1,046" is a thousand, unless another such cell or the size of the numbers says otherwise.
  const areDecimals = commas.some((cell) => !/,\d{3}$/.test(cell)) || numbers.every((number) => Math.abs(number) < 100);
  if (numbers.every(Number.isInteger) || !areDecimals) return data;
  const isNumeric = (data[0] ?? []).map(
    (_, i) => 2 * data.filter((row) => typeof row[i] === 'number' || hasComma(row[i])).length > data.length,
  );
  return data.map((row) => row.map((cell, i) => (isNumeric[i] && hasComma(cell) ? cell.replace(',', '.') : cell)));
}

function mergedCells(merges: ReturnType<Hiding['of']>['merges'], rows: string[]): MergedCell[] {
  const tall = merges.filter(({ top, bottom }) => bottom > top);
  if (tall.length === 0) return [];
  // A cell may hold several lines.
  const ends = cumsum(rows, (row: string) => row.split('\n').length - 1);
  return tall.map(({ letters, top, bottom }) => ({
    column: columnNumber(letters) - 1,
    line: (ends[top - 1] ?? 0) + 1,
    lastLine: ends[bottom] ?? Number.POSITIVE_INFINITY,
  }));
}

/** Each worksheet that is not empty, as tab-separated text, so that one reader serves every table. */
export async function worksheets(core: Core, members: Member[], task: Task) {
  if (sum(members, ({ size }) => size) > MOST_MEGABYTES * MEGABYTE) {
    throw new ProblemError({
      cause: `The workbook expands to more than ${MOST_MEGABYTES} MB, the most that foldrank opens.`,
      remedy: 'Save the worksheet as CSV.',
    });
  }
  const hiding = new Hiding();
  const workbook = await repacked(core, members, task, (path, xml) => {
    requireModestExtent(xml);
    hiding.note(path, xml);
  });
  const sheets = await readWorkbook(workbook).catch(() => {
    throw unreadable();
  });
  // A sheet that is a chart has no data at all.
  return sheets
    .filter(({ data }) => data?.length > 0)
    .map(({ sheet: name, data }) => {
      const cells = withPoints(data);
      const textOf = (table: Row[]): Blob => new Blob([table.map(lineOf).join('')]);
      const { isHidden, hidesRow, hidesColumn, merges } = hiding.of(name);
      const rows = cells.flatMap((row, i) => (hidesRow(i) && unfolded(row).map(cellText).find(Boolean)) || []);
      const columns = [...(cells[0] ?? []).keys()].filter(hidesColumn);
      // Blanked and not cut out, so that every cell keeps its address.
      const shown = () =>
        cells.map((row, i) => unfolded(row).map((cell, j) => (hidesRow(i) || hidesColumn(j) ? null : cell)));
      const hidden = rows.length + columns.length > 0 ? { rows, columns, without: textOf(shown()) } : undefined;
      const lines = cells.map(lineOf);
      return { name, text: new Blob([lines.join('')]), isHidden, hidden, merged: mergedCells(merges, lines) };
    });
}
