// Learns one signature from a matrix: tunes its size and penalty by cross-validation, and fits it.
import type { CandidateOptions, LinearScore, Matrix, Outcome, RiskScale } from '#core';
import type { Core } from '../base/core.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { scarcest } from './target.ts';

/** A method's ranks of the matrix's rows, made without these columns. */
export type Ranker = (without: Uint32Array, task: Task) => Promise<Float64Array>;

export interface Tuning {
  options: CandidateOptions;
  /** Set if only the penalty is to be tuned. */
  size: number | undefined;
  folds: number;
  seed: number;
  horizon: number | undefined;
}

export interface Tuned {
  model: LinearScore;
  /** The best of each size. */
  bySize: LinearScore[];
  calibration: RiskScale;
}

/** Each fold needs an event, or both groups. */
export const foldCount = (outcome: Outcome, wanted: number): number => Math.max(2, Math.min(wanted, scarcest(outcome)));

export async function tune(
  core: Core,
  values: Matrix,
  outcome: Outcome,
  { options, size, folds, seed, horizon }: Tuning,
  task: Task,
  rank?: Ranker,
): Promise<Tuned> {
  const fit = async (training: Uint32Array, heldOut: Uint32Array): Promise<LinearScore[]> =>
    core.fitCandidates(values, outcome, training, options, await rank?.(heldOut, task));
  const sizes = core.candidateSizes(options);
  const heldOutScores = Array.from(sizes, () => new Float64Array(outcome.event.length));
  const inner = core.drawFolds(outcome, foldCount(outcome, folds), seed, 0);
  for (const [done, { training, heldOut }] of inner.entries()) {
    await checkpoint(task, 'Tuning the signature', done / (inner.length + 1));
    const models = await fit(training, heldOut);
    heldOutScores.forEach((scores, k) => {
      const all = core.scoreColumns(values, models[k] as LinearScore);
      for (const column of heldOut) scores[column] = all[column] ?? 0;
    });
  }
  const models = await fit(Uint32Array.from(outcome.event.keys()), new Uint32Array());
  const best = (of: number | undefined): number => core.chooseCandidate(outcome, heldOutScores, options, of);
  const chosen = best(size);
  return {
    model: models[chosen] as LinearScore,
    bySize: [...new Set(sizes)].map((of) => models[best(of)] as LinearScore),
    calibration: core.riskScale(outcome, heldOutScores[chosen] as Float64Array, horizon),
  };
}
