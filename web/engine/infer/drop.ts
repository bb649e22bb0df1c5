import { group } from 'd3-array';
import type { Core } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import type { InputFile } from '../files/input.ts';
import type { Use } from '../plan/reading.ts';
import { recogniseFiles, samplesOf } from './recognise.ts';
import { type Assigned, areOneSeries, assignUses } from './uses.ts';

export interface Merged {
  files: InputFile[];
  newStudy: boolean;
  hasNewSheet: boolean;
  /** Set when a matrix of the same samples has taken the old one's place: its samples. */
  corrected?: string[] | undefined;
}

/** A corrected matrix may have gained or lost a few. */
function areSameSamples(some: string[], others: string[]): boolean {
  const known = new Set(some);
  const shared = others.filter((sample) => known.has(sample)).length;
  return shared > 1 && shared >= 0.7 * Math.max(some.length, others.length);
}

/**
 * The files that are open after a drop. A new matrix starts a new study, unless it has the same format and samples and no sheet
 * of its own, but files of one sample each add up. Any other file takes the place of the one that had its use.
 */
export async function mergeDrop(core: Core, current: InputFile[], added: InputFile[], task: Task): Promise<Merged> {
  const old = assignUses(await recogniseFiles(core, current, task), {});
  const oldMatrices = old.filter((part) => part.use === 'matrix');
  const fresh = assignUses(await recogniseFiles(core, added, task), {}, oldMatrices);
  const refused = fresh.find((part) => part.kind === 'unreadable');
  if (refused?.problem && fresh.every((part) => part.use === 'unused'))
    throw new ProblemError({ ...refused.problem, file: refused.name });

  const newMatrices = fresh.filter((part) => part.use === 'matrix');
  const [first] = oldMatrices;
  const addsSamples = first && newMatrices.every((part) => areOneSeries(part, first));
  const newUses = new Set<Use>(fresh.map((part) => part.use));
  const hasNewSheet = newUses.has('samples');
  const isNewMatrix = newMatrices.length > 0 && !addsSamples;
  const samples = newMatrices.flatMap(samplesOf);
  const isSameFormat = newMatrices[0]?.label === first?.label;
  const isCorrected =
    isNewMatrix && isSameFormat && !hasNewSheet && areSameSamples(oldMatrices.flatMap(samplesOf), samples);
  const newStudy = isNewMatrix && !isCorrected;
  if (newStudy && oldMatrices.length > 0) return { files: added, newStudy, hasNewSheet };

  const newNames = new Set(fresh.map((part) => part.name));
  const isReplaced = ({ use, name }: Assigned): boolean =>
    (use === 'matrix' && !isCorrected) || use === 'sets' || use === 'unused' ? newNames.has(name) : newUses.has(use);
  const oldByFile = group(old, (part) => part.file.key);
  const kept = current.flatMap((file) => {
    const parts = oldByFile.get(file.key) ?? [];
    const replaced = parts.filter(isReplaced).map((part) => part.name);
    if (replaced.length === 0) return [file];
    const rest = parts.filter((part) => part.use !== 'unused' && !replaced.includes(part.name));
    return rest.length === 0 ? [] : [{ ...file, replaced: [...(file.replaced ?? []), ...replaced] }];
  });
  return { files: [...kept, ...added], newStudy, hasNewSheet, corrected: isCorrected ? samples : undefined };
}
