import type { Core } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import type { TableOptions } from './options.ts';
import { type BenchSet, measureOf } from './set.ts';

/** What a table is made from. */
export interface Query extends TableOptions {
  core: Core;
  sets: BenchSet[];
  focus: string;
}

export function queryOf(core: Core, all: readonly BenchSet[], options: TableOptions): Query {
  const bears = ({ name, labels }: BenchSet, label: string): boolean =>
    [name, ...Object.values(labels)].some((own) => own.toLowerCase() === label.toLowerCase());
  const sets = all.filter((set) => options.only.every((label) => bears(set, label)));
  const focus = options.methods.find((id) => id === options.focus) ?? options.methods[0];
  if (sets.length === 0)
    throw new ProblemError({ cause: 'No data set is chosen.', remedy: 'Add a set, or choose other labels.' });
  if (!focus) throw new ProblemError({ cause: 'No method is chosen.' });
  return { ...options, core, sets, focus };
}

/** The sets that have a truth list, of which there must be at least `fewest`. */
export function judgedSets({ sets }: Query, fewest: 1 | 2 = 1): BenchSet[] {
  const judged = sets.filter((set) => set.truth);
  if (judged.length >= fewest) return judged;
  throw new ProblemError({
    cause: `This needs ${fewest === 1 ? 'a data set' : 'two or more data sets'} with a truth list.`,
    remedy: 'A truth list is a file called true.txt in the folder of its set, with one id on each line.',
  });
}

/** One set's measure for each method. */
export function measuresOn({ core, methods, measure }: Query, set: BenchSet): Float64Array {
  return Float64Array.from(methods, (method) => measureOf(core, set, method, measure));
}

/** One method's measure on each of the sets. */
export function measuresOf({ core, measure }: Query, method: string, sets: readonly BenchSet[]): Float64Array {
  return Float64Array.from(sets, (set) => measureOf(core, set, method, measure));
}

/** The methods that the focus is set against. */
export function rivalsOf({ methods, focus }: Query): string[] {
  if (methods.length < 2) throw new ProblemError({ cause: 'This needs two or more methods.' });
  return methods.filter((method) => method !== focus);
}
