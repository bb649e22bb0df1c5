import { sum } from 'd3-array';
import writeExcelFile from 'write-excel-file/universal';
import { ProblemError } from '../base/problem.ts';
import { type Cell, rowsOf, type Table } from '../base/table.ts';
import { formatCount } from '../base/text.ts';

const MOST_WORKBOOK_CELLS = 5_000_000;

/** Text is typed and formatted as text, so that it never turns into a date or a formula. */
function workbookCell(cell: Cell) {
  if (cell === undefined || Number.isNaN(cell)) return null;
  if (typeof cell === 'number' && Number.isFinite(cell)) return cell;
  return { type: String, format: '@', value: typeof cell === 'string' ? cell : cell > 0 ? 'Inf' : '-Inf' };
}

/** Excel allows a worksheet 31 characters, of which a few kinds are forbidden, and no two alike in any letter case. */
function worksheetNames(given: string[]): string[] {
  const names = given.map((name) => name.replace(/[\p{Cc}\\/?*[\]:']/gu, ' ').trim());
  const areUsable =
    names.every((name) => name && name.length <= 31) &&
    new Set(names.map((name) => name.toLowerCase())).size === names.length;
  return areUsable
    ? names
    : names.map((name, i) =>
        `${i + 1} ${name}`
          .slice(0, 31)
          .replace(/\p{Cs}/u, '')
          .trim(),
      );
}

export async function workbook(tables: readonly Table[], given: string[]): Promise<Blob> {
  if (sum(tables, (table) => rowsOf(table).length * table.columns.length) > MOST_WORKBOOK_CELLS) {
    throw new ProblemError({
      cause: `A workbook is limited to ${formatCount(MOST_WORKBOOK_CELLS)} cells.`,
      remedy: 'Save the table as TSV or CSV, or with fewer methods.',
    });
  }
  const names = worksheetNames(given);
  const sheets = tables.map((table, i) => ({
    data: [
      table.columns.map(({ name }) => ({ ...(workbookCell(name) as object), fontWeight: 'bold' as const })),
      ...rowsOf(table).map((row) => table.columns.map(({ values }) => workbookCell(values[row]))),
    ],
    sheet: names[i],
    stickyRowsCount: 1,
    columns: table.columns.map(({ name }) => ({ width: Math.max(14, name.length + 2) })),
  }));
  return writeExcelFile(sheets).toBlob();
}
