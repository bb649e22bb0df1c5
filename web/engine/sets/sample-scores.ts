// A score for each set in each sample.
import type { GeneSets, Matrix } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import { withHandles } from '../base/core.ts';
import { keep, keyOf } from '../base/memo.ts';
import { runSteps } from '../base/steps.ts';
import type { Table } from '../base/table.ts';
import type { Task } from '../base/task.ts';
import { matchSets } from './match.ts';

/** The caller owns the matrix, whose columns are the analysis's samples. */
export const scoreMatrix = ({ core, prepared }: Analysis, sets: GeneSets, task: Task): Promise<Matrix> =>
  runSteps(core, core.sampleScores(prepared.values, sets), task, 'Scoring the samples');

/** Set after set, each with a score for every sample of the analysis. */
export async function sampleScores(analysis: Analysis, task: Task): Promise<Float64Array> {
  const { sets, names } = await matchSets(analysis, task);
  return keep(analysis.model, ['set scores', keyOf(sets)], task, (bound) =>
    withHandles(async (own) =>
      analysis.core.matrixRows(own(await scoreMatrix(analysis, sets, bound)), 0, names.length),
    ),
  );
}

/** Laid out as an expression matrix is, so that it can be read back and ranked by any method. */
export async function sampleScoresTable(analysis: Analysis, task: Task = {}): Promise<Table> {
  const [{ names }, scores] = [await matchSets(analysis, task), await sampleScores(analysis, task)];
  const { samples } = analysis.description;
  const columns = samples.map((name, j) => ({
    name,
    values: Float64Array.from(names, (_, set) => scores[set * samples.length + j] ?? Number.NaN),
  }));
  return { columns: [{ name: 'set', values: names }, ...columns] };
}
