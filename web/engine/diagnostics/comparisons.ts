// The methods set against one another on the open study.
import type { Analysis } from '../analysis/analysis.ts';
import { ProblemError } from '../base/problem.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { checkedTop, inCommon } from '../evaluate/agreement.ts';
import { curvesOf } from '../evaluate/curves.ts';
import { floorSweep, nothingToFloor } from '../evaluate/floors.ts';
import { pinned } from '../evaluate/pairs.ts';
import { columnsOf, methodMatrix, type ResultTable } from '../evaluate/result-table.ts';
import { DELONG_COLUMNS } from '../evaluate/significance.ts';
import type { InputFile } from '../files/input.ts';

async function ranksOf(analysis: Analysis, methods: readonly string[], task: Task): Promise<Map<string, Float64Array>> {
  const ranks = new Map<string, Float64Array>();
  for (const method of methods) {
    await checkpoint(task, 'Ranking', ranks.size / methods.length);
    ranks.set(method, await analysis.datasetRanks(method, task));
  }
  return ranks;
}

function truthOf({ study }: Analysis): Int32Array {
  if (study.description.truth) return study.description.truth;
  throw new ProblemError({ cause: 'This needs a truth list.' });
}

export async function methodOverlap(
  analysis: Analysis,
  methods: readonly string[],
  top: number,
  task: Task = {},
): Promise<ResultTable> {
  const { core } = analysis;
  const ranks = await ranksOf(analysis, methods, task);
  const tops = new Map(Array.from(ranks, ([method, rank]) => [method, core.topFeatures(rank, checkedTop(top))]));
  return methodMatrix(methods, 'count', (...both) =>
    inCommon(
      core,
      both.map((method) => tops.get(method)),
      top,
    ),
  );
}

/** DeLong's test of `method` against each of the others. */
export async function delongTests(
  analysis: Analysis,
  method: string,
  methods: readonly string[],
  task: Task = {},
): Promise<ResultTable> {
  const own = await analysis.datasetRanks(method, task);
  const rivals = await ranksOf(
    analysis,
    methods.filter((other) => other !== method),
    task,
  );
  const rows = Array.from(rivals, ([against, rank]) => ({
    method,
    against,
    ...analysis.core.delongTest(own, rank, truthOf(analysis)),
  }));
  return { columns: columnsOf(rows, DELONG_COLUMNS) };
}

/** Each method's precision–recall, ROC and partial-area curves. */
export async function truthCurves(analysis: Analysis, methods: readonly string[], task: Task = {}) {
  const { core } = analysis;
  const truth = truthOf(analysis);
  return Array.from(await ranksOf(analysis, methods, task), ([id, rank]) => ({
    id,
    name: analysis.method(id).name,
    ...core.precisionRecall(rank, truth),
    ...curvesOf(core, core.evaluateRanking(rank, truth)),
  }));
}

/** `files` are those that the analysis was made from. It is left as it is. */
export async function studyFloorSweep(
  analysis: Analysis,
  files: InputFile[],
  methods: string[],
  floors: number[],
  task: Task = {},
): Promise<ResultTable> {
  truthOf(analysis);
  if (!analysis.prepared.description.floored) throw nothingToFloor();
  const study = {
    name: analysis.dataset.name,
    files,
    settings: pinned(analysis.settings, analysis.comparison, analysis.prepared.description.choices),
  };
  const { columns } = await floorSweep(analysis.core, [study], { methods, floors, measure: 'auc' }, task);
  return { columns: columns.filter(({ name }) => name !== 'set') };
}
