import { group } from 'd3-array';
import type { Core } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import type { InputFile } from '../files/input.ts';
import type { Use } from '../plan/reading.ts';
import { recogniseFiles } from './recognise.ts';
import { type Assigned, areOneSeries, assignUses } from './uses.ts';

/**
 * The files that are open after a drop. A new matrix starts a new study, but files of one sample each
 * add up. Any other file takes the place of the one that had its use.
 */
export async function mergeDrop(
  core: Core,
  current: InputFile[],
  added: InputFile[],
  task: Task,
): Promise<{ files: InputFile[]; newStudy: boolean }> {
  const old = assignUses(await recogniseFiles(core, current, task), {});
  const oldMatrices = old.filter((part) => part.use === 'matrix');
  const fresh = assignUses(await recogniseFiles(core, added, task), {}, oldMatrices);
  const refused = fresh.find((part) => part.kind === 'unreadable');
  if (refused?.problem && fresh.every((part) => part.use === 'unused'))
    throw new ProblemError({ ...refused.problem, file: refused.name });

  const newMatrices = fresh.filter((part) => part.use === 'matrix');
  const [first] = oldMatrices;
  const addsSamples = first && newMatrices.every((part) => areOneSeries(part, first));
  const newStudy = newMatrices.length > 0 && !addsSamples;
  if (newStudy && oldMatrices.length > 0) return { files: added, newStudy };

  const newUses = new Set<Use>(fresh.map((part) => part.use));
  const newNames = new Set(fresh.map((part) => part.name));
  const isReplaced = ({ use, name }: Assigned): boolean =>
    use === 'matrix' || use === 'sets' || use === 'unused' ? newNames.has(name) : newUses.has(use);
  const oldByFile = group(old, (part) => part.file.key);
  const kept = current.flatMap((file) => {
    const parts = oldByFile.get(file.key) ?? [];
    const replaced = parts.filter(isReplaced).map((part) => part.name);
    if (replaced.length === 0) return [file];
    const rest = parts.filter((part) => part.use !== 'unused' && !replaced.includes(part.name));
    return rest.length === 0 ? [] : [{ ...file, replaced: [...(file.replaced ?? []), ...replaced] }];
  });
  return { files: [...kept, ...added], newStudy };
}
