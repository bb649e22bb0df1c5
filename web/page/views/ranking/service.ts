import type { Column } from '../../../engine/base/table.ts';
import { type TableFormat, tableFile } from '../../../engine/export/file.ts';
import { rankingTable } from '../../../engine/export/tables.ts';
import { pValueHistogram } from '../../../engine/quality/p-values.ts';
import type { Context } from '../../worker/context.ts';
import { find, fullNames, rowsNamed } from './found.ts';
import { sortedRows } from './rows.ts';

export const values = ({ analysis }: Context, row: number): Float64Array => analysis.values(row);

export const names = ({ analysis }: Context) => fullNames(analysis);

export const search = ({ analysis }: Context, query: string) => find(analysis, query);

export const named = ({ analysis }: Context, genes: string[]) => rowsNamed(analysis, genes);

export const pValues = ({ analysis, task }: Context) => pValueHistogram(analysis, task);

export const allGroups = ({ core, analysis }: Context) =>
  core.scoreAllGroups(analysis.model, analysis.settings.options);

export const sorted = (_: Context, cells: ArrayLike<number> | string[], descending: boolean): Uint32Array =>
  sortedRows(cells, descending);

export interface TableRequest {
  methods: string[];
  /** Columns to add at the end. */
  extra?: Column[];
  /** Unset for every row, in the order of the first method. */
  order?: Uint32Array;
  format: TableFormat;
}

/** With no `extra` or `order`, this is the table that the command line prints. */
export async function rankingFile({ core, analysis, task }: Context, request: TableRequest): Promise<Blob> {
  const { methods, extra = [], order, format } = request;
  const table = await rankingTable(analysis, methods, task);
  const columns = [...table.columns, ...extra];
  return tableFile(core, { columns, order: order ?? table.order }, format, task);
}
