import type { Core } from '../base/core.ts';
import { keep, keyOf, type Memo } from '../base/memo.ts';
import type { Task } from '../base/task.ts';
import type { Comparison } from '../model/comparison.ts';
import { learn } from '../prepare/index.ts';
import type { Preparation, Scope } from '../prepare/preparation.ts';
import type { Prepared } from '../prepare/prepared.ts';
import type { Study } from '../read/study.ts';
import { comparedGroups } from './resolve.ts';

/** Past this, there may be no room for the values twice. */
const MOST_CELLS = 50_000_000;

/** Whether normalisation was left to the data, which showed nothing. */
export const wasLeftAlone = ({ description }: Prepared, { normalise }: Preparation): boolean =>
  !normalise &&
  description.choices.normalise === 'none' &&
  description.kind !== 'counts' &&
  !description.references?.length &&
  !description.notices.some(({ kind }) => kind === 'normalisation');

/** The groups join the scope only if they show an offset, so that otherwise they can change at no cost. */
export async function prepareStage(
  { core, study, comparison }: { core: Core; study: Study; comparison: Comparison | undefined },
  preparation: Preparation,
  scope: Scope,
  stage: Memo['get'],
  task: Task,
): Promise<Prepared> {
  const within = (known: Scope): Promise<Prepared> =>
    stage(['prepared', keyOf(study.description.dataset), preparation, known], () =>
      learn(core, study, preparation, task, known),
    );
  const prepared = await within(scope);
  const { features, samples } = prepared.description;
  if (
    !comparison ||
    scope.groups ||
    !wasLeftAlone(prepared, preparation) ||
    features.length * samples.length > MOST_CELLS
  )
    return prepared;
  const groups = comparedGroups(comparison);
  const codes = Int32Array.from(samples, (sample) => groups[sample] ?? -1);
  const isOffset = await keep(prepared, ['offset', groups], {}, () => core.groupsAreOffset(prepared.values, codes));
  return isOffset ? within({ ...scope, groups }) : prepared;
}
