import type { Column } from '../../../engine/base/table.ts';
import { naturalOrder } from '../../../engine/base/text.ts';
import { type TableFormat, tableFile } from '../../../engine/export/file.ts';
import { rankingTable } from '../../../engine/export/tables.ts';
import { pValueHistogram } from '../../../engine/quality/p-values.ts';
import type { Context } from '../../worker/context.ts';
import { find, fullNames, rowsNamed } from './found.ts';

export const values = ({ analysis }: Context, row: number): Float64Array => analysis.values(row);

export const names = ({ analysis }: Context) => fullNames(analysis);

export const search = ({ analysis }: Context, query: string) => find(analysis, query);

export const named = ({ analysis }: Context, genes: string[]) => rowsNamed(analysis, genes);

export const pValues = ({ analysis, task }: Context) => pValueHistogram(analysis, task);

export const allGroups = ({ core, analysis }: Context) =>
  core.scoreAllGroups(analysis.model, analysis.settings.options);

/** Each name's place in alphabetical order, with blanks missing. Comparing text is too slow for the page's thread. */
export function alphabeticalPlaces(_: Context, names: string[]): Float64Array {
  const places = new Float64Array(names.length);
  const sorted = [...names.keys()].sort((a, b) => naturalOrder(names[a] ?? '', names[b] ?? ''));
  for (const [place, row] of sorted.entries()) places[row] = names[row] ? place : Number.NaN;
  return places;
}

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
