// Scores an open study by a locked signature, and tests the signature where the sheet has the outcome.
import type { Core } from '../base/core.ts';
import { type Finding, withRemedy } from '../base/finding.ts';
import { findNamed } from '../base/named.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import type { InputFile } from '../files/input.ts';
import { resolveComparison } from '../model/comparison.ts';
import { endpointsOf } from '../model/follow-up/endpoints.ts';
import type { ComparisonSettings } from '../model/settings.ts';
import type { Dataset, SheetColumn } from '../read/study.ts';
import { type Assessment, assess } from '../signature/assess.ts';
import type { LockedSignature } from '../signature/lock.ts';
import { type Scores, scoreSamples } from '../signature/predict.ts';
import { type Aim, clinicalColumns, outcomeAt, pick, scarcest, type Target, targetOf } from '../signature/target.ts';
import { cautionsOn, scarcityOf } from '../signature/wording.ts';
import { resolveGrouping } from './resolve.ts';
import type { Opened, Session } from './session.ts';
import type { PartialSettings } from './settings.ts';

export interface PredictOptions {
  /** For a whole cohort from another platform. */
  standardise?: boolean | undefined;
  /** The sheet's columns that the score should add to. Unset, they are told by their names. */
  clinical?: string[] | undefined;
}

/** Plain data. */
export interface Prediction extends Scores {
  locked: LockedSignature;
  validation?: Assessment | undefined;
  /** Why the validation gives no cause for trust. */
  cautions: Finding[];
}

/** The user's choice of outcome, or else the columns that the signature was built on. */
function outcomeSettings(aim: Aim, sheet: SheetColumn[], given: ComparisonSettings): ComparisonSettings | undefined {
  const has = (name?: string): boolean => name !== undefined && Boolean(findNamed(sheet, name));
  const plain = {
    ...given,
    adjust: [],
    compare: undefined,
    within: undefined,
    interaction: undefined,
    trend: undefined,
    course: undefined,
  };
  if (aim.kind === 'groups') {
    const { group = has(aim.column) ? aim.column : undefined, a = aim.a, b = aim.b } = given;
    if (group === undefined && !given.assigned && given.a === undefined) return undefined;
    // A comparison that is turned round in the page is still the signature's own.
    const levels = a === aim.b && b === aim.a ? { a: b, b: a } : { a, b };
    return { ...plain, group, ...levels, time: null };
  }
  const timed = { ...plain, group: undefined, assigned: undefined, a: undefined, b: undefined };
  if (given.time || given.event) return timed;
  const [only, other] = endpointsOf(sheet);
  const found =
    has(aim.time) && has(aim.event) ? aim : only && !other && { time: only.time.name, event: only.event.name };
  return found ? { ...timed, time: found.time, event: found.event } : undefined;
}

/** The samples that have both an outcome and a score, with their places among the scores. */
function scoredPart(target: Target, { samples, scores }: Scores): { target: Target; places: Uint32Array } {
  const placeOf = new Map(Array.from(samples, (sample, place) => [sample, place]));
  const placeAt = (i: number): number => placeOf.get(target.samples[i] ?? -1) ?? -1;
  const kept = Uint32Array.from(target.samples.keys()).filter((i) => Number.isFinite(scores[placeAt(i)]));
  return {
    target: { aim: target.aim, samples: pick(target.samples, kept), outcome: outcomeAt(target.outcome, kept) },
    places: kept.map(placeAt),
  };
}

function validate(
  core: Core,
  { study, settings }: Opened,
  dataset: Dataset,
  locked: LockedSignature,
  scored: Scores,
  names?: string[],
) {
  const { sheet } = study.description;
  const comparison = outcomeSettings(locked.predicts, sheet, settings.comparison);
  if (!comparison) return undefined;
  if (scored.areTraining)
    throw new ProblemError({ cause: 'It was built from them, so they would flatter it. Go by its cross-validation.' });
  const grouping = resolveGrouping(dataset, sheet, { ...settings, comparison });
  const { target, places } = scoredPart(
    targetOf(resolveComparison(core, { ...dataset, sheet }, grouping, comparison)),
    scored,
  );
  if (scarcest(target.outcome) < 2)
    throw new ProblemError({
      cause: `There is too little to go on, with ${scarcityOf(target.aim, scarcest(target.outcome))}.`,
    });
  const probabilities = pick(scored.probabilities, places);
  const isSameClock =
    target.aim.kind !== 'time' || locked.predicts.kind !== 'time' || target.aim.unit === locked.predicts.unit;
  return assess(core, dataset, target, {
    origin: 'locked',
    scores: [pick(scored.scores, places)],
    probabilities: isSameClock && !probabilities.some(Number.isNaN) ? [probabilities] : undefined,
    horizon: locked.calibration.horizon,
    clinical: clinicalColumns(sheet, target, names),
  });
}

/** Opens new samples. Where they could be on several scales, as a few samples often could, the signature's holds. */
export async function openFor(
  { recipe }: LockedSignature,
  session: Session,
  files: InputFile[],
  settings: PartialSettings = {},
  task: Task = {},
): Promise<Opened> {
  const opened = await session.open(files, settings, task);
  const remedy = opened.study.description.pending?.remedies?.find(({ set }) => set?.['reading.scale'] === recipe.kind);
  return remedy ? session.open(files, withRemedy(settings, remedy), task) : opened;
}

export async function predict(
  core: Core,
  opened: Opened,
  locked: LockedSignature,
  options: PredictOptions = {},
  task: Task = {},
): Promise<Prediction> {
  const { study, settings } = opened;
  const { dataset, pending } = study.description;
  if (pending || !dataset) throw new ProblemError(pending ?? { cause: 'There is no expression matrix.' });
  const scored = await scoreSamples(
    { core, study, dataset, preparation: settings.preparation },
    locked,
    options.standardise ?? false,
    task,
  );
  try {
    const validation = validate(core, opened, dataset, locked, scored, options.clinical);
    return { ...scored, locked, validation, cautions: validation ? cautionsOn(validation) : [] };
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    // The scores do not depend on the outcome, so they stand.
    const text = `The signature could not be tested in these samples. ${error.message}`;
    return { ...scored, locked, cautions: [{ level: 'warning', text, remedies: error.problem.remedies }] };
  }
}
