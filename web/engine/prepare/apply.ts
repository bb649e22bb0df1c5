// Prepares samples by a recipe that was learnt from others. No sample's result depends on which others are present.
import { group } from 'd3-array';
import { type Core, guarding } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { listed, quoted } from '../base/text.ts';
import type { Study } from '../read/study.ts';
import { applyCalibration } from './calibration.ts';
import { applyCounts } from './counts.ts';
import { Draft } from './draft.ts';
import { applyMedian, applyQuantiles, shiftToFeatures } from './levels.ts';
import { applyFloor, changeBase } from './logarithm.ts';
import { applyBackground, applyControls } from './nanostring.ts';
import type { Prepared } from './prepared.ts';
import type { Recipe, Step, StepOf } from './recipe.ts';

const STEPS: { [Name in Step['step']]: (draft: Draft, step: StepOf<Name>) => unknown } = {
  keep: (draft, { rows }) => draft.keepRows(Uint32Array.from(rows)),
  floor: applyFloor,
  counts: applyCounts,
  controls: applyControls,
  background: applyBackground,
  stable: shiftToFeatures,
  calibration: applyCalibration,
  median: applyMedian,
  quantile: applyQuantiles,
};

/** Puts the rows in the recipe's order. A feature that is absent gets a row of missing values, past the dataset's. */
function align(draft: Draft, { kind, ids }: Recipe): void {
  const own = draft.dataset.ids;
  if (kind !== draft.description.kind) {
    throw new ProblemError({
      cause: `The preparation was learnt on ${kind} values, and these are ${draft.description.kind} values.`,
      remedy: 'Give values of the same kind.',
    });
  }
  const rowsOf = group(own.keys(), (row) => own[row]);
  let next = own.length;
  const rows = Uint32Array.from(ids, (id) => rowsOf.get(id)?.shift() ?? next++);
  if (next - own.length === ids.length) {
    throw new ProblemError({
      cause: `The matrix has none of the features that are needed, such as ${listed(ids.slice(0, 3).map(quoted))}.`,
    });
  }
  draft.core.addMissingRows(draft.values, next - own.length);
  draft.core.keepRows(draft.values, rows);
  draft.description.features = rows;
}

/** Features are matched by id, and come in the recipe's order. `samples` are columns of the dataset; all if unset. */
export async function apply(
  core: Core,
  study: Study,
  recipe: Recipe,
  task: Task = {},
  samples?: Uint32Array,
): Promise<Prepared> {
  const draft = await Draft.of(core, study, task, samples ? { samples } : {});
  return guarding(draft, async () => {
    align(draft, recipe);
    await changeBase(draft);
    for (const step of recipe.steps) await STEPS[step.step](draft, step as never);
    const { features } = draft.description;
    draft.keepRows(Uint32Array.from(features.keys()).filter((row) => (features[row] ?? 0) < draft.dataset.ids.length));
    draft.recipe = recipe;
    return draft;
  });
}
