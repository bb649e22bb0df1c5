import { type Core, guarding } from '../base/core.ts';
import type { Task } from '../base/task.ts';
import type { Study } from '../read/study.ts';
import { calibrate } from './calibration.ts';
import { learnCounts } from './counts.ts';
import { Draft } from './draft.ts';
import { excludeSamples, keepListed, noticeEmptySamples } from './exclude.ts';
import { dropLowestExpressed, normaliseSamples } from './levels.ts';
import { changeBase, floorAndLog } from './logarithm.ts';
import { prepareNanoString } from './nanostring.ts';
import { DEFAULT_FLOOR, type Preparation, type Scope } from './preparation.ts';
import type { Prepared } from './prepared.ts';
import { subtractReferences } from './references.ts';

export { apply } from './apply.ts';

async function toLog2(draft: Draft, preparation: Preparation, scope: Scope): Promise<void> {
  const { kind, samples } = draft.description;
  await changeBase(draft);
  if (kind === 'linear') await floorAndLog(draft, preparation.floor);
  if (kind === 'nanostring') await prepareNanoString(draft, preparation);
  if (kind === 'counts') {
    const smallestGroup = preparation.countFilter ? (scope.smallestGroup ?? samples.length / 2) : undefined;
    await learnCounts(draft, { smallestGroup, pooledReference: scope.anonymous ?? false });
  }
  if (draft.dataset.scale === 'log2')
    draft.did('The values were already on the log2 scale, and were not logged again.');
  if (draft.dataset.scale === 'relative') draft.did('The values are z-scores or log ratios, and were not logged.');
  // Whole numbers may be taken for counts, so a floor can go unused without the user's knowing.
  if ((preparation.floor ?? DEFAULT_FLOOR) !== DEFAULT_FLOOR && !draft.description.floored)
    draft.warn(`The floor of ${preparation.floor} was not applied. It is for values on the linear scale only.`);
}

/**
 * Turns the values as read into the log2 values that the methods see, in place. Each step is learnt from the
 * samples and then applied to them; the result's `recipe` lets `apply` do the same to others.
 */
export async function learn(
  core: Core,
  study: Study,
  preparation: Preparation,
  task: Task = {},
  scope: Scope = {},
): Promise<Prepared> {
  const draft = await Draft.of(core, study, task, scope);
  return guarding(draft, async () => {
    draft.excluded = preparation.excluded;
    excludeSamples(draft, [...(scope.bystanders ?? []), ...preparation.excluded]);
    await toLog2(draft, preparation, scope);
    noticeEmptySamples(draft);
    if (!draft.counts && draft.description.kind !== 'nanostring') subtractReferences(draft, preparation);
    await normaliseSamples(draft, preparation);
    await calibrate(draft, preparation);
    keepListed(draft, preparation.featureList);
    dropLowestExpressed(draft, preparation.dropLowest);
    return draft;
  });
}
