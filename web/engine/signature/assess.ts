// How well some scores predict the outcome, be they held out in cross-validation or made for a new cohort.
import type { CalibrationBin, Discrimination, Outcome, Ratio, RocCurve, ScoreOrigin, SurvivalByGroup } from '#core';
import type { Core } from '../base/core.ts';
import { termsOf } from '../model/design.ts';
import { comparisonSchema } from '../model/settings.ts';
import { termOf } from '../model/terms.ts';
import type { Dataset, SheetColumn } from '../read/study.ts';
import { scarcest, type Target } from './target.ts';

export interface Scored {
  origin: ScoreOrigin;
  /** For each repeat, one for each sample of the target. */
  scores: Float64Array[];
  probabilities: Float64Array[] | undefined;
  horizon: number | undefined;
  clinical: SheetColumn[];
}

/** Plain data. All but `discrimination` and `curves` is of the most typical repeat. */
export interface Assessment extends Target {
  origin: ScoreOrigin;
  names: string[];
  patients: number;
  /** The patients with the event, or in the smaller group. */
  scarcest: number;
  discrimination: Discrimination;
  scores: Float64Array;
  /** Of group B, or of the event by the horizon. */
  probabilities?: Float64Array | undefined;
  horizon?: number | undefined;
  calibration: CalibrationBin[];
  /** For groups: each repeat's ROC curve, and the count of each true group (A, B) in each predicted one. */
  curves?: RocCurve[] | undefined;
  confusion?: number[][] | undefined;
  /** For times: the lower and the higher half of the patients' scores. */
  riskGroups?: SurvivalByGroup | undefined;
  /** The odds or hazard ratio for one unit of the score, given these columns. */
  added?: (Ratio & { columns: string[] }) | undefined;
}

const SAMPLES_PER_BIN = 20;

export const rocOf = (core: Core, { event }: Outcome, scores: Float64Array): RocCurve =>
  core.evaluateRanking(
    scores.map((score) => -score),
    Int32Array.from(event),
  ).curve;

function ofGroups(core: Core, outcome: Outcome, repeats: Float64Array[], probabilities?: Float64Array) {
  const count = (truth: number, call: number): number =>
    probabilities?.filter((chance, i) => outcome.event[i] === truth && Number(chance > 0.5) === call).length ?? 0;
  return {
    curves: repeats.map((scores) => rocOf(core, outcome, scores)),
    confusion: probabilities && [0, 1].map((truth) => [count(truth, 0), count(truth, 1)]),
  };
}

export function assess(core: Core, dataset: Dataset, target: Target, scored: Scored): Assessment {
  const { outcome, samples } = target;
  const { origin, horizon, clinical } = scored;
  const discrimination = core.discrimination(outcome, scored.scores, origin);
  const scores = scored.scores[discrimination.typical] as Float64Array;
  const probabilities = scored.probabilities?.[discrimination.typical];
  const bins = Math.max(2, Math.min(10, Math.floor(samples.length / SAMPLES_PER_BIN)));
  const terms = clinical.map((column) => termOf(column, comparisonSchema.parse({}), true));
  const { batches, covariates } = termsOf(terms, samples);
  const columns = terms.map((term) => term.name);
  return {
    ...target,
    origin,
    names: Array.from(samples, (sample) => dataset.samples[sample] ?? ''),
    patients: new Set(outcome.patient).size,
    scarcest: scarcest(outcome),
    discrimination,
    scores,
    probabilities,
    horizon,
    calibration: probabilities ? core.calibrationBins(outcome, probabilities, bins, horizon) : [],
    ...(outcome.time
      ? { riskGroups: core.riskGroups(outcome, scores, origin) }
      : ofGroups(core, outcome, scored.scores, probabilities)),
    added:
      columns.length > 0 ? { ...core.adjustedRatio(outcome, scores, origin, batches, covariates), columns } : undefined,
  };
}
