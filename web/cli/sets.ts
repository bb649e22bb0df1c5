// What the commands that read many data sets share.

import type { Command } from 'commander';
import { ProblemError } from '../engine/base/problem.ts';
import { counted } from '../engine/base/text.ts';
import type { Workbench } from '../engine/evaluate/workbench.ts';
import { say, sayNotices } from './output.ts';
import { problemText } from './remedies.ts';

export interface SkipBadOption {
  skipBad?: boolean;
}

export const addSkipBadOption = (command: Command): Command =>
  command.option('--skip-bad', 'leave out a set that cannot be used, and go on');

/** Says what is wrong with each set. Leaving one out changes every mean, so that has to be asked for. */
export function reportSets(
  { sets, failed }: Workbench,
  { skipBad, needsTruth }: SkipBadOption & { needsTruth: boolean },
): void {
  for (const { name, notices, obstacles } of sets) {
    sayNotices(notices.map((notice) => ({ ...notice, text: `${name}: ${notice.text}` })));
    for (const [method, obstacle] of obstacles) say(`Warning: ${name}: ${method} is off. ${obstacle}`);
  }
  const unjudged = needsTruth ? sets.filter((set) => !set.truth) : [];
  const faults = [
    ...failed.map(({ name, problem }) => `${name}: ${problemText(problem)}`),
    ...unjudged.map(({ name }) => `${name}: There is no truth list. Put the ids of the true features in true.txt.`),
  ];
  for (const fault of faults) say(`${skipBad ? 'Warning: Left out' : 'Error:'} ${fault}`);
  if (faults.length === 0 || skipBad) return;
  throw new ProblemError({
    cause: `${counted(faults.length, 'data set')} of ${sets.length + failed.length} cannot be used.`,
    remedy: faults.length < sets.length + failed.length ? 'Add --skip-bad for a table of the others.' : undefined,
  });
}
