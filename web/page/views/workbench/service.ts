import type { Core } from '../../../engine/base/core.ts';
import { archivesHoldManySets, readSets } from '../../../engine/evaluate/archives.ts';
import { curvesOf } from '../../../engine/evaluate/curves.ts';
import type { SetLabels } from '../../../engine/evaluate/labels.ts';
import type { TableOptions } from '../../../engine/evaluate/options.ts';
import { countLabelled, evaluationsOf } from '../../../engine/evaluate/set.ts';
import type { TableName } from '../../../engine/evaluate/table-list.ts';
import { workbenchTable } from '../../../engine/evaluate/tables.ts';
import { type SetInput, Workbench } from '../../../engine/evaluate/workbench.ts';
import type { InputFile } from '../../../engine/files/input.ts';
import { areSimulated } from '../../../engine/simulate/study.ts';
import { familiar } from '../../worker/blobs.ts';
import type { Context } from '../../worker/context.ts';

let workbench: Workbench | undefined;

function workbenchOn(core: Core): Workbench {
  workbench ??= new Workbench(core);
  return workbench;
}

export const holdsMany = ({ task }: Context, files: InputFile[]) => archivesHoldManySets(familiar(files), task);

export const split = ({ task }: Context, files: InputFile[]) => readSets(files, task);

export const add = ({ core, task }: Context, set: SetInput) => workbenchOn(core).add([set], task);

export function relabel({ core }: Context, name: string, labels: Partial<SetLabels>): void {
  workbenchOn(core).relabel(name, labels);
}

export function remove({ core }: Context, names: string[]): void {
  for (const name of names) workbenchOn(core).remove(name);
}

/** Everything about the sets but their results. With it the page can add them again to a new worker. */
export function overview({ core }: Context) {
  const { sets, failed } = workbenchOn(core);
  return {
    methods: core.methodTable().map(({ id, name }) => ({ id, name })),
    failed,
    sets: sets.map(({ ids, truth, results, ...set }) => ({
      ...set,
      features: ids.length,
      isSimulated: areSimulated(ids),
      positives: countLabelled(truth, 1),
      negatives: countLabelled(truth, 0),
      methods: [...results.keys()],
    })),
  };
}

export const table = ({ core, task }: Context, name: TableName, options: TableOptions) =>
  workbenchTable(workbenchOn(core), name, options, task);

/** The curves of a set's first pair of groups. */
export function setCurves({ core }: Context, name: string, methods: string[]) {
  const set = workbenchOn(core).sets.find((other) => other.name === name);
  return core.methodTable().flatMap(({ id, name }) => {
    const [evaluation] = set && methods.includes(id) ? evaluationsOf(set, id) : [];
    return evaluation ? [{ id, name, ...curvesOf(core, evaluation) }] : [];
  });
}
