import { sum } from 'd3-array';
import { tsvFormatRows } from 'd3-dsv';
import type { CellValue } from 'read-excel-file/universal';
import { ProblemError } from '../../base/problem.ts';
import { formatCount } from '../../base/text.ts';
import { blobOf, type Member } from './archives.ts';
import { MEGABYTE } from './chunks.ts';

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

export const isWorkbook = (members: Member[]): boolean => members.some(({ path }) => path === 'xl/workbook.xml');

function cellText(value: CellValue | null): string {
  return value instanceof Date ? (value.toJSON()?.replace(/T00:00:00\.000Z$/, '') ?? '') : String(value ?? '');
}

/** Each worksheet that is not empty, as tab-separated text, so that one reader serves every table. */
export async function worksheets(workbook: Blob, members: Member[]) {
  if (sum(members, ({ size }) => size) > MOST_MEGABYTES * MEGABYTE) {
    throw new ProblemError({
      cause: `The workbook expands to more than ${MOST_MEGABYTES} MB, the most that foldrank opens.`,
      remedy: 'Save the worksheet as CSV.',
    });
  }
  // Reading a member also checks its CRC, which the workbook library does not.
  for (const { path, chunks } of members) {
    const content = await blobOf(chunks());
    if (path.startsWith('xl/worksheets/')) requireModestExtent(await content.text());
  }
  const { default: readWorkbook } = await import('read-excel-file/universal');
  const sheets = await readWorkbook(workbook).catch(() => {
    throw unreadable();
  });
  // A sheet that is a chart has no data at all.
  return sheets
    .filter(({ data }) => data?.length > 0)
    .map(({ sheet, data }) => ({
      name: sheet,
      text: new Blob([tsvFormatRows(data.map((row) => row.map(cellText))), '\n']),
    }));
}
