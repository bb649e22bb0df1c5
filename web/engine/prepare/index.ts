import { type Core, guarding } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import type { Study } from '../read/study.ts';
import { prepareCounts } from './counts.ts';
import { Draft } from './draft.ts';
import { excludeSamples, noticeEmptySamples } from './exclude.ts';
import { dropLowestExpressed, normaliseSamples } from './levels.ts';
import { changeBase, floorAndLog } from './logarithm.ts';
import { prepareNanoString } from './nanostring.ts';
import { DEFAULT_FLOOR, type Preparation, type Scope } from './preparation.ts';
import type { Prepared } from './prepared.ts';

async function toLog2(draft: Draft, preparation: Preparation, smallestGroup?: number): Promise<void> {
  const { kind, samples } = draft.description;
  await changeBase(draft);
  if (kind === 'linear') await floorAndLog(draft, preparation.floor);
  if (kind === 'nanostring') await prepareNanoString(draft, preparation);
  if (kind === 'counts') {
    await prepareCounts(draft, preparation.countFilter ? (smallestGroup ?? samples.length / 2) : undefined);
  }
  if (draft.dataset.scale === 'log2')
    draft.did('The values were already on the log2 scale, and were not logged again.');
  if (draft.dataset.scale === 'relative') draft.did('The values are z-scores or log ratios, and were not logged.');
  // Whole numbers may be taken for counts, so a floor can go unused without the user's knowing.
  if (preparation.floor !== DEFAULT_FLOOR && !draft.description.floored)
    draft.warn(`The floor of ${preparation.floor} was not applied. It is for values on the linear scale only.`);
}

/** Turns the values as read into the log2 values that the methods see, in place. */
export async function prepare(
  core: Core,
  study: Study,
  preparation: Preparation,
  task: Task = {},
  { smallestGroup, bystanders = [] }: Scope = {},
): Promise<Prepared> {
  const { dataset, pending } = study.description;
  if (!dataset) throw new ProblemError(pending ?? { cause: 'There is no expression matrix.' });
  const draft = new Draft(core, dataset, await study.takeValues(task), task);
  return guarding(draft, async () => {
    excludeSamples(draft, [...bystanders, ...preparation.excluded]);
    await toLog2(draft, preparation, smallestGroup);
    noticeEmptySamples(draft);
    await normaliseSamples(draft, preparation.normalise);
    dropLowestExpressed(draft, preparation.dropLowest);
    return draft;
  });
}
