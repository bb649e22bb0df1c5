import type { Task } from '../base/task.ts';
import {
  bySetTable,
  meansTable,
  pairsTable,
  resultsTable,
  setsTable,
  summaryTable,
  weightTable,
  winsTable,
} from './accuracy.ts';
import { consistencyTable, correlationTable, overlapTable, sharedTable } from './agreement.ts';
import { averageCurvesTable, ratioCurvesTable, youdenTable } from './curves.ts';
import { floorTable } from './floors.ts';
import type { TableOptions } from './options.ts';
import { type Query, queryOf } from './query.ts';
import type { ResultTable } from './result-table.ts';
import { delongTable, focusTests, testMatrix } from './significance.ts';
import type { TableName } from './table-list.ts';
import type { Workbench } from './workbench.ts';

const BUILDERS: Record<TableName, (query: Query, task: Task) => ResultTable | Promise<ResultTable>> = {
  results: resultsTable,
  sets: setsTable,
  summary: summaryTable,
  'by-set': bySetTable,
  pairs: pairsTable,
  means: meansTable,
  wins: winsTable,
  weight: weightTable,
  floors: floorTable,
  overlap: overlapTable,
  shared: sharedTable,
  consistency: consistencyTable,
  correlation: correlationTable,
  tests: testMatrix,
  lead: focusTests,
  delong: delongTable,
  youden: youdenTable,
  curves: averageCurvesTable,
  ratios: ratioCurvesTable,
};

/** Throws ProblemError, saying what is lacking, when the sets cannot give this table. */
export async function workbenchTable(
  { core, sets }: Workbench,
  name: TableName,
  options: TableOptions,
  task: Task = {},
): Promise<ResultTable> {
  return BUILDERS[name](queryOf(core, sets, options), task);
}
