// Applies a locked signature to new samples.
import type { Departures, LinearScore } from '#core';
import { type Core, withHandles } from '../base/core.ts';
import type { Finding, Remedy } from '../base/finding.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { counted, formatCount, listed, rounded } from '../base/text.ts';
import { kindOf } from '../prepare/draft.ts';
import { apply, learn } from '../prepare/index.ts';
import type { Preparation } from '../prepare/preparation.ts';
import type { Prepared } from '../prepare/prepared.ts';
import type { Recipe } from '../prepare/recipe.ts';
import type { Dataset, Study } from '../read/study.ts';
import type { LockedSignature } from './lock.ts';
import { rowsByGene, rowsById, scoreOfFound } from './match.ts';

export interface NewSamples {
  core: Core;
  study: Study;
  dataset: Dataset;
  /** Its exclusions always hold. The rest is used only to standardise. */
  preparation: Preparation;
}

/** Plain data, with a value for each sample that is not excluded. */
export interface Scores {
  /** Columns of the dataset. */
  samples: Uint32Array;
  names: string[];
  scores: Float64Array;
  /** Of group B, or of the event by the signature's horizon. NaN where the score cannot be read as in training. */
  probabilities: Float64Array;
  /** Whether these are the very samples that built the signature: no others have its features' means. */
  areTraining: boolean;
  notices: Finding[];
}

const STANDARDISE: Remedy = { label: 'Standardise within this cohort', set: { 'predict.standardise': true } };
const FEWEST_TO_STANDARDISE = 8;

const KINDS: Record<string, string> = {
  log2: 'log2 values',
  relative: 'log ratios or z-scores',
  linear: 'values on the linear scale',
  counts: 'sequencing counts',
  nanostring: 'NanoString counts with their controls',
  ct: 'Ct values',
};

/** A few samples do not show which of these they are, and a recipe reads both alike. */
const ALIKE = [
  ['log2', 'relative'],
  ['linear', 'counts'],
];

/** The recipe for this dataset, unless it would give values of another meaning. */
function fitting(recipe: Recipe, dataset: Dataset): Recipe {
  const refuse = (cause: string) => new ProblemError({ cause, remedies: [STANDARDISE] });
  const kind = kindOf(dataset);
  if (kind !== recipe.kind && !ALIKE.some((kinds) => kinds.includes(kind) && kinds.includes(recipe.kind))) {
    throw refuse(
      `These values are on another scale: the signature takes ${KINDS[recipe.kind] ?? recipe.kind}, and these are ${KINDS[kind] ?? kind}.`,
    );
  }
  const present = new Set(dataset.ids);
  const shared = recipe.ids.filter((id) => present.has(id)).length;
  if (shared === 0)
    throw refuse(
      `This looks like another platform: it has none of the signature’s ids, such as ${listed(recipe.ids.slice(0, 3))}.`,
    );
  const normalises = recipe.steps.some(({ step }) => ['counts', 'median', 'quantile', 'stable'].includes(step));
  if (normalises && 2 * shared < recipe.ids.length) {
    throw refuse(
      `This looks like another platform: the signature normalises each sample over ${counted(recipe.ids.length, 'feature')}, and only ${formatCount(shared)} of them are here.`,
    );
  }
  return { ...recipe, kind };
}

/** In training standard deviations. The mean of more samples should lie closer. */
const isAstray = ({ distance, scatter }: Departures['cohort'], samples: number): boolean =>
  distance > 4 || scatter > 0.5 + 1.5 / Math.sqrt(samples);

/** Which samples are unlike those of the training, and a warning about them. */
function strangers(
  { columns, cohort, spread }: Departures,
  names: string[],
): { astray: boolean[]; notices: Finding[] } {
  const isCohort = names.length >= FEWEST_TO_STANDARDISE;
  const isStretched = isCohort && (spread > 2.5 || spread < 0.2);
  if (isStretched || isAstray(cohort, names.length)) {
    const text =
      `These values look like another platform or scale. The features’ means lie about ${rounded(cohort.distance)} standard deviations from those in training` +
      `${isCohort ? `, and they vary ${rounded(spread)} times as much` : ''}. The scores cannot be set beside those of the training samples, so no probability is given.`;
    const remedies = isCohort ? [STANDARDISE] : [];
    return { astray: names.map(() => true), notices: [{ level: 'warning', kind: 'other-platform', text, remedies }] };
  }
  const astray = columns.map((column) => isAstray(column, 1));
  const samples = names.filter((_, i) => astray[i]);
  const text = `No probability is given where the values are unlike any in training: ${listed(samples, 30)}.`;
  return {
    astray,
    notices: samples.length > 0 ? [{ level: 'warning', kind: 'unlike', facts: { samples }, text }] : [],
  };
}

function standardised(core: Core, { values }: Prepared, score: LinearScore): LinearScore {
  const count = core.matrixColumnCount(values);
  if (count >= FEWEST_TO_STANDARDISE) return core.standardisedTo(values, score);
  throw new ProblemError({
    cause: `Standardising takes each feature’s mean and spread from the cohort, so it needs at least ${FEWEST_TO_STANDARDISE} samples, not ${count}.`,
  });
}

const STANDARDISED: Finding = {
  level: 'info',
  text:
    'Each feature was standardised within this cohort, so a score says where a sample stands among these samples. ' +
    'No probability is given, since that would take the cohort to be like the training one.',
};

export function scoreSamples(
  from: NewSamples,
  locked: LockedSignature,
  standardise: boolean,
  task: Task,
): Promise<Scores> {
  const { core, study, dataset, preparation } = from;
  const { features } = locked;
  const excluded = new Set(preparation.excluded.map(({ sample }) => sample));
  const kept = Uint32Array.from(dataset.samples.keys()).filter((i) => !excluded.has(dataset.samples[i] ?? ''));
  return withHandles(async (own) => {
    const prepared = own(
      await (standardise
        ? learn(core, study, preparation, task)
        : apply(core, study, fitting(locked.recipe, dataset), task, kept)),
    );
    const { samples } = prepared.description;
    const names = Array.from(samples, (sample) => dataset.samples[sample] ?? '');
    const rows = standardise
      ? await rowsByGene(core, features, dataset, prepared)
      : rowsById(features, dataset, prepared);
    const found = scoreOfFound(features, rows);
    const departures = core.departuresOf(prepared.values, found.score);
    const score = standardise ? standardised(core, prepared, found.score) : found.score;
    // A sample with none of the features would otherwise pass for an average one.
    const scores = core
      .scoreColumns(prepared.values, score)
      .map((value, i) => (Number.isNaN(departures.columns[i]?.distance) ? Number.NaN : value));
    const { astray, notices } = standardise
      ? { astray: names.map(() => true), notices: [...prepared.description.notices, STANDARDISED] }
      : strangers(departures, names);
    const probabilities = core
      .probabilities({ horizon: undefined, ...locked.calibration }, scores)
      .map((chance, i) => (astray[i] ? Number.NaN : chance));
    const areTraining = departures.cohort.distance < 1e-4;
    return { samples, names, scores, probabilities, areTraining, notices: [...found.notices, ...notices] };
  });
}
