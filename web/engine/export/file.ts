import type { Core } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import { type Cell, delimited, rowsOf, type Table } from '../base/table.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { formatCount } from '../base/text.ts';

export const TABLE_FORMATS = ['tsv', 'csv', 'xlsx'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

const MOST_WORKBOOK_CELLS = 5_000_000;

/** Text is typed and formatted as text, so that it never turns into a date or a formula. */
function workbookCell(cell: Cell) {
  if (cell === undefined || Number.isNaN(cell)) return null;
  if (typeof cell === 'number' && Number.isFinite(cell)) return cell;
  return { type: String, format: '@', value: typeof cell === 'string' ? cell : cell > 0 ? 'Inf' : '-Inf' };
}

async function workbook(table: Table): Promise<Blob> {
  const rows = rowsOf(table);
  if (rows.length * table.columns.length > MOST_WORKBOOK_CELLS) {
    throw new ProblemError({
      cause: `A workbook is limited to ${formatCount(MOST_WORKBOOK_CELLS)} cells.`,
      remedy: 'Save the table as TSV or CSV.',
    });
  }
  const header = table.columns.map(({ name }) => ({ ...(workbookCell(name) as object), fontWeight: 'bold' as const }));
  const body = rows.map((row) => table.columns.map(({ values }) => workbookCell(values[row])));
  const columns = table.columns.map(({ name }) => ({ width: Math.max(14, name.length + 2) }));
  const { default: writeExcelFile } = await import('write-excel-file/universal');
  return writeExcelFile([header, ...body], { sheet: 'foldrank', stickyRowsCount: 1, columns }).toBlob();
}

/** The table as a file that is safe to open in a spreadsheet. */
export async function tableFile(core: Core, table: Table, format: TableFormat, task: Task = {}): Promise<Blob> {
  if (format === 'xlsx') return workbook(table);
  const pieces: Blob[] = [];
  for (const piece of delimited(core, table, { format })) {
    pieces.push(new Blob([piece]));
    await checkpoint(task, 'Writing the table', 0);
  }
  return new Blob(pieces, { type: format === 'csv' ? 'text/csv' : 'text/tab-separated-values' });
}
