import { changesOf, markerMap, summariseComparisons } from '../../../engine/comparisons/summary.ts';
import { rankingTables } from '../../../engine/export/comparisons.ts';
import { type TableFormat, tableFile } from '../../../engine/export/file.ts';
import { TEST_METHOD } from '../../../engine/methods/table.ts';
import type { Context } from '../../worker/context.ts';

export const summary = ({ analysis, task }: Context) => summariseComparisons(analysis, task);

export const changes = ({ analysis }: Context, name: string) => changesOf(analysis, name);

export const markers = ({ analysis, task }: Context, count: number) => markerMap(analysis, count, task);

export async function everyTable({ core, analysis, task }: Context, format: TableFormat): Promise<Blob> {
  const methods = [...new Set([analysis.description.order, TEST_METHOD])];
  return tableFile(core, await rankingTables(analysis, methods, task), format, task);
}
