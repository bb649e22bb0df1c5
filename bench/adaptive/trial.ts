import type { Model } from '#core';
import { parseSettings } from '../../web/engine/analysis/settings.ts';
import { type Core, withHandles } from '../../web/engine/base/core.ts';
import { fitModel } from '../../web/engine/model/fit.ts';

/** Samples, each with a log2 value for every feature. */
export type Samples = Float64Array[];

export interface Groups {
  a: Samples;
  b: Samples;
}

/** A comparison with known answers: for each feature, 1 true, 0 false or −1 unjudged. */
export interface Trial extends Groups {
  labels: Int32Array;
}

/** In per cent. */
export interface Accuracy {
  auc: number;
  spa: number;
}

export type Results = Map<string, Accuracy>;

/** The published methods that the adaptive ranking is set against. w is not among them, since it ignores the groups. */
export const FIXED_METHODS = [
  'wad',
  'ad',
  'fc',
  'rp',
  't',
  'modt',
  'modt_trend',
  'treat',
  'samt',
  'shrinkt',
  'ibmt',
  'dfc',
];

const METHODS = ['adaptive', ...FIXED_METHODS];

export const { options } = parseSettings();

export function withModel<T>(core: Core, { a, b }: Groups, work: (model: Model) => T): Promise<T> {
  const samples = [...a, ...b];
  const cells = new Float64Array(samples.length * (a[0]?.length ?? 0));
  samples.forEach((sample, column) => {
    for (const [row, value] of sample.entries()) cells[row * samples.length + column] = value;
  });
  const codes = Int32Array.from(samples, (_, column) => (column < a.length ? 0 : 1));
  const design = { group: { name: 'group', levels: ['A', 'B'], codes }, batches: [], covariates: [] };
  return withHandles((own) => work(own(fitModel(core, own(core.matrixFromRows(cells, samples.length)), design))));
}

/** The accuracy of each of these methods that can apply, under each of several truths. */
export function judgeByEach(core: Core, groups: Groups, truths: Int32Array[], methods = METHODS): Promise<Results[]> {
  return withModel(core, groups, (model) => {
    const applicable = methods.filter((id) => !core.methodObstacle(model, id));
    const ranks = applicable.map((id) => [id, core.rankMethod(model, id, options)] as const);
    const accuracy = (rank: Float64Array, labels: Int32Array): Accuracy => {
      const { auc, spa05 } = core.evaluateRanking(rank, labels);
      return { auc: 100 * auc, spa: 100 * spa05 };
    };
    return truths.map((labels) => new Map(ranks.map(([id, rank]) => [id, accuracy(rank, labels)])));
  });
}

export async function judge(core: Core, trial: Trial, methods = METHODS): Promise<Results> {
  const [results] = await judgeByEach(core, trial, [trial.labels], methods);
  return results ?? new Map();
}
