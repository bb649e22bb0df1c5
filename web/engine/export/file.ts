import { sum } from 'd3-array';
import type { Core } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import { type Cell, delimited, rowsOf, type Table } from '../base/table.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { formatCount } from '../base/text.ts';
import { continued, type NamedTable } from './comparisons.ts';

export const TABLE_FORMATS = ['tsv', 'csv', 'xlsx'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

const MOST_WORKBOOK_CELLS = 5_000_000;

/** Text is typed and formatted as text, so that it never turns into a date or a formula. */
function workbookCell(cell: Cell) {
  if (cell === undefined || Number.isNaN(cell)) return null;
  if (typeof cell === 'number' && Number.isFinite(cell)) return cell;
  return { type: String, format: '@', value: typeof cell === 'string' ? cell : cell > 0 ? 'Inf' : '-Inf' };
}

/** Excel allows a worksheet 31 characters, of which a few kinds are forbidden, and no two alike in any letter case. */
function worksheetNames(tables: readonly NamedTable[]): string[] {
  const names = tables.map(({ name }) => name.replace(/[\p{Cc}\\/?*[\]:']/gu, ' ').trim());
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

async function workbook(tables: readonly Table[], names: string[]): Promise<Blob> {
  if (sum(tables, (table) => rowsOf(table).length * table.columns.length) > MOST_WORKBOOK_CELLS) {
    throw new ProblemError({
      cause: `A workbook is limited to ${formatCount(MOST_WORKBOOK_CELLS)} cells.`,
      remedy: 'Save the table as TSV or CSV, or with fewer methods.',
    });
  }
  const sheets = tables.map((table, i) => ({
    data: [
      table.columns.map(({ name }) => ({ ...(workbookCell(name) as object), fontWeight: 'bold' as const })),
      ...rowsOf(table).map((row) => table.columns.map(({ values }) => workbookCell(values[row]))),
    ],
    sheet: names[i],
    stickyRowsCount: 1,
    columns: table.columns.map(({ name }) => ({ width: Math.max(14, name.length + 2) })),
  }));
  const { default: writeExcelFile } = await import('write-excel-file/universal');
  return writeExcelFile(sheets).toBlob();
}

/**
 * The table as a file that is safe to open in a spreadsheet. Several comparisons make a workbook with a sheet each, or
 * one long table.
 */
export async function tableFile(
  core: Core,
  content: Table | NamedTable[],
  format: TableFormat,
  task: Task = {},
): Promise<Blob> {
  const tables = Array.isArray(content) ? continued(content) : [content];
  if (format === 'xlsx') return workbook(tables, Array.isArray(content) ? worksheetNames(content) : ['foldrank']);
  const pieces: Blob[] = [];
  for (const [done, table] of tables.entries()) {
    for (const piece of delimited(core, table, { format, header: done === 0 })) {
      pieces.push(new Blob([piece]));
      await checkpoint(task, 'Writing the table', done / tables.length);
    }
  }
  return new Blob(pieces, { type: format === 'csv' ? 'text/csv' : 'text/tab-separated-values' });
}
