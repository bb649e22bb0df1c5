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

/** The methods that hindsight picks from. w is not among them, since it ignores the groups. */
export const FIXED_METHODS = ['wad', 'ad', 'fc', 'rp', 't', 'modt', 'samt', 'shrinkt', 'ibmt', 'dfc'];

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

/** The accuracy of each of these methods that can apply. */
export function judge(core: Core, trial: Trial, methods = ['adaptive', ...FIXED_METHODS]): Promise<Results> {
  return withModel(core, trial, (model) => {
    const results: Results = new Map();
    for (const id of methods.filter((each) => !core.methodObstacle(model, each))) {
      const { auc, spa05 } = core.evaluateRanking(core.rankMethod(model, id, options), trial.labels);
      results.set(id, { auc: 100 * auc, spa: 100 * spa05 });
    }
    return results;
  });
}
