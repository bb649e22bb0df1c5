// Builds a signature, and finds out how good it is by building it again without each fold of the samples.
import type { Discrimination, LinearScore } from '#core';
import { type Core, type Own, withHandles } from '../base/core.ts';
import type { Finding } from '../base/finding.ts';
import { ProblemError } from '../base/problem.ts';
import { labelled, stepOf, type Task } from '../base/task.ts';
import { apply, learn } from '../prepare/index.ts';
import type { Preparation, Scope } from '../prepare/preparation.ts';
import type { Prepared } from '../prepare/prepared.ts';
import type { Dataset, Study } from '../read/study.ts';
import { type Assessment, assess } from './assess.ts';
import { type LockedSignature, lock } from './lock.ts';
import { candidateOptions, type SignatureSettings } from './settings.ts';
import { clinicalColumns, outcomeAt, pick, scarcest, type Target, usualHorizon } from './target.ts';
import { foldCount, type Ranker, type Tuning, tune } from './tune.ts';
import { cautionsOn, scarcityOf } from './wording.ts';

/** A study as it was read, with what is to be predicted. Nothing here has been learnt from the samples' values. */
export interface Cohort {
  core: Core;
  study: Study;
  dataset: Dataset;
  preparation: Preparation;
  scope: Scope;
  target: Target;
  seed: number;
  /** How a ranking method chooses among the features of some prepared samples. */
  ranker?: ((prepared: Prepared, own: Own) => Ranker) | undefined;
}

/** Plain data. */
export interface Signature {
  settings: SignatureSettings;
  folds: number;
  locked: LockedSignature;
  /** Of scores that were made without the sample's patient. */
  assessment: Assessment;
  bySize: (Discrimination & { size: number })[];
  /** The features of the signature, strongest first, and then those that only some folds chose. */
  features: ChosenFeature[];
  /** Why it should not be trusted, if there is a reason. These come before any figure. */
  cautions: Finding[];
}

export interface ChosenFeature {
  /** A row of the dataset. */
  feature: number;
  id: string;
  symbol?: string | undefined;
  /** Of the standardised feature in the score. It is 0 outside the signature. */
  weight: number;
  /** Of one log2 unit, in the model's own log odds or log hazard; for the panel, in the score. */
  coefficient: number;
  /** The share of folds that chose it. */
  chosen: number;
}

/** With fewer, some fold within a fold would have none. */
const FEWEST_PATIENTS = 3;

/** All that is learnt, from the filter to the weights, is learnt here, from these samples of the target. */
async function train(cohort: Cohort, indices: Uint32Array, tuning: Tuning, own: Own, task: Task) {
  const { core, study, preparation, target } = cohort;
  const outcome = outcomeAt(target.outcome, indices);
  const inB = outcome.event.filter(Boolean).length;
  const scope: Scope = { ...cohort.scope, samples: pick(target.samples, indices), bystanders: [], anonymous: true };
  if (!outcome.time) scope.smallestGroup = Math.min(inB, indices.length - inB);
  const prepared = own(await learn(core, study, { ...preparation, excluded: [] }, stepOf(task, 0, 2), scope));
  const rank = cohort.ranker?.(prepared, own);
  return { prepared, ...(await tune(core, prepared.values, outcome, tuning, stepOf(task, 1, 2), rank)) };
}

async function crossValidate(cohort: Cohort, tuning: Tuning, repeats: number, task: Task) {
  const { core, study, target, seed } = cohort;
  const blank = () => Array.from({ length: repeats }, () => new Float64Array(target.samples.length));
  const [scores, probabilities] = [blank(), blank()];
  const bySize = [...new Set(core.candidateSizes(tuning.options))].map((size) => ({ size, scores: blank() }));
  const folds = foldCount(target.outcome, tuning.folds);
  const chosen = new Map<number, number>();
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const [k, { training, heldOut }] of core.drawFolds(target.outcome, folds, seed, repeat + 1).entries()) {
      const step = stepOf(task, repeat * folds + k, repeats * folds);
      await withHandles(async (own) => {
        const { prepared, model, calibration, ...tuned } = await train(cohort, training, tuning, own, step);
        const unseen = own(
          await apply(core, study, prepared.recipe, stepOf(step, 1, 1), pick(target.samples, heldOut)),
        );
        const place = (values: Float64Array, into: Float64Array[] = []) =>
          heldOut.forEach((sample, i) => void into[repeat]?.fill(values[i] ?? 0, sample, sample + 1));
        const score = core.scoreColumns(unseen.values, model);
        place(score, scores);
        place(core.probabilities(calibration, score), probabilities);
        for (const [at, one] of tuned.bySize.entries())
          place(core.scoreColumns(unseen.values, one), bySize[at]?.scores);
        for (const feature of pick(prepared.description.features, model.rows))
          chosen.set(feature, (chosen.get(feature) ?? 0) + 1 / (repeats * folds));
      });
    }
  }
  return { folds, scores, probabilities, bySize, chosen };
}

function chosenFeatures({ ids, symbols }: Dataset, rows: Uint32Array, model: LinearScore, chosen: Map<number, number>) {
  return [...new Set([...rows, ...chosen.keys()])]
    .map((feature, k): ChosenFeature => {
      const weight = model.weights[k] ?? 0;
      return {
        feature,
        id: ids[feature] ?? '',
        symbol: symbols?.[feature],
        weight,
        coefficient: (model.slope * weight) / (model.scales[k] ?? 1),
        chosen: Number((chosen.get(feature) ?? 0).toFixed(10)),
      };
    })
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight) || b.chosen - a.chosen);
}

export async function buildSignature(cohort: Cohort, settings: SignatureSettings, task: Task): Promise<Signature> {
  const { core, study, dataset, target, seed } = cohort;
  const { outcome, aim } = target;
  if (scarcest(outcome) < FEWEST_PATIENTS) {
    throw new ProblemError({
      cause: `A signature cannot be built and tested with ${scarcityOf(aim, scarcest(outcome))}.`,
      remedy: `It takes ${FEWEST_PATIENTS} at the very least, and dozens for one that holds up.`,
    });
  }
  const clinical = clinicalColumns(study.description.sheet, target, settings.clinical);
  const options = candidateOptions(settings, dataset.ids.length, aim.kind === 'time');
  const horizon = outcome.time && (settings.horizon ?? usualHorizon(outcome));
  const tuning = { options, size: settings.size && options.sizes.at(-1), folds: settings.folds, seed, horizon };
  const work = labelled(task, 'Cross-validating the signature');
  const tested = await crossValidate(cohort, tuning, settings.repeats, work);
  const assessment = assess(core, dataset, target, { ...tested, origin: 'held_out', horizon, clinical });

  return withHandles(async (own) => {
    const { prepared, model } = await train(
      cohort,
      Uint32Array.from(target.samples.keys()),
      tuning,
      own,
      stepOf(work, 1, 1),
    );
    const rows = pick(prepared.description.features, model.rows);
    if (rows.length === 0) throw new ProblemError({ cause: 'The model chose no feature, so there is no signature.' });
    const calibration = core.riskScale(outcome, assessment.scores, horizon);
    return {
      settings,
      folds: tested.folds,
      locked: lock({ dataset, prepared, model, name: settings.model, calibration, assessment }),
      assessment,
      bySize: tested.bySize.map(({ size, scores }) => ({ size, ...core.discrimination(outcome, scores, 'held_out') })),
      features: chosenFeatures(dataset, rows, model, tested.chosen),
      cautions: cautionsOn(assessment),
    };
  });
}
