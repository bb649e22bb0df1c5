// "Why this rank?": a method's formula with one feature's numbers in it.
import type { Fit, Scores } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import { listed } from '../base/text.ts';
import { detail } from '../methods/scores.ts';
import { quantity, step } from './expression.ts';
import * as foldChanges from './fold-changes.ts';
import * as tStatistics from './t-statistics.ts';
import type { Facts, Working } from './terms.ts';

const { modtTrend, ...others } = tStatistics;
const FORMULAS = new Map<string, (facts: Facts) => Working>(
  Object.entries({ ...foldChanges, ...others, modt_trend: modtTrend }),
);

/** The methods that fit counts with voom's weights. The rest see the same log values as for any other study. */
const WEIGHTED = ['modt', 'treat'];

/** What the formulas need to know of a feature, besides a method's own scores. Plain data. */
export type FeatureFacts = Pick<Facts, 'fit' | 'a' | 'b' | 'adjustment' | 'hasOtherGroups' | 'varianceFilter'> & {
  row: number;
  hasCounts: boolean;
};

export function featureFacts(analysis: Analysis, row: number): FeatureFacts {
  const { core, model, design, comparison, prepared, settings } = analysis;
  const columns = Object.entries(core.modelFit(model)) as [keyof Fit, Float64Array][];
  const terms = [design.pair ?? [], design.batches, design.covariates].flat().map(({ name }) => name);
  return {
    row,
    fit: Object.fromEntries(columns.map(([name, values]) => [name, values[row]])) as Facts['fit'],
    a: comparison.a.name,
    b: comparison.b.name,
    adjustment: terms.length > 0 ? listed(terms) : undefined,
    hasOtherGroups: design.group.codes.some((code) => code >= 0 && code !== design.a && code !== design.b),
    hasCounts: prepared.counts !== undefined,
    varianceFilter: settings.options.dfc.varianceFilter,
  };
}

function required(value: number | undefined, name: string): number {
  if (value === undefined) throw new Error(`The scores have no ${name}`);
  return value;
}

/** For a method that has been given no formula. */
function scoreAlone(facts: Facts): Working {
  const score = facts.score('score');
  return { steps: [step(score, score.value)] };
}

/** With no steps if the feature has no score, in which case the note says why. */
export function explain(method: string, scores: Scores, feature: FeatureFacts): Working {
  const { row } = feature;
  const reason = scores.reasons[scores.reason[row] ?? 0];
  const formula = FORMULAS.get(method) ?? scoreAlone;
  if (reason) return { steps: [], note: reason };
  return formula({
    ...feature,
    weighted: feature.hasCounts && WEIGHTED.includes(method),
    p: scores.p?.[row],
    score: (notation) => quantity(notation, 'the score', required(scores.score[row], 'such row')),
    detail: (name) => required(detail(scores, name)?.[row], name),
    parameter: (name) => required(scores.parameters.find((other) => other.name === name)?.value, name),
  });
}
