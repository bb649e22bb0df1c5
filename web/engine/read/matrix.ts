// The matrix that a plan describes, kept by all that went into it.
import { index } from 'd3-array';
import type { Matrix, ValueProfile } from '#core';
import type { Core } from '../base/core.ts';
import type { Memo } from '../base/memo.ts';
import type { Task } from '../base/task.ts';
import type { Part } from '../files/bytes/parts.ts';
import type { MatrixPlan } from '../plan/plan.ts';
import type { Use } from '../plan/reading.ts';
import { type Job, readFiles } from './join.ts';
import { distinctSamples, type Expression } from './table.ts';

/** How a format reads its files, where following their layouts is not enough. */
export interface Reader {
  /** As the user is shown it. No two formats have the same. */
  name: string;
  read?(job: Job): Promise<Expression>;
  /** The uses of the other files that `read` is given. */
  needs?: Use[];
}

/** What reading works with. */
export interface Context<File extends Part = Part & { use: Use }> {
  core: Core;
  parts: File[];
  formats: readonly Reader[];
  memo: Memo;
  task: Task;
}

export interface KeptMatrix extends Omit<Expression, 'values'> {
  profile: ValueProfile;
  /** A matrix that the caller owns: a copy, or the only one if it is large. */
  take(task: Task): Promise<Matrix>;
  delete(): void;
}

/** Up to this size (128 MB) a spare copy costs less than reading the file again. */
const MOST_CELLS_COPIED = 16_000_000;

/** Runs `make`, and keeps it for when a large matrix is needed again. */
export function keepMatrix(
  { core, memo, task }: Context,
  inputs: unknown[],
  make: (task: Task) => Promise<Expression>,
) {
  return memo.get(inputs, async (): Promise<KeptMatrix> => {
    const { values, ...labels } = await make(task);
    const held = [values];
    const isLarge = labels.ids.length * labels.samples.length > MOST_CELLS_COPIED;
    return {
      ...labels,
      profile: core.profileValues(values),
      take: async (later) => (isLarge ? (held.pop() ?? (await make(later)).values) : core.cloneMatrix(values)),
      delete: () => held.pop()?.delete(),
    };
  });
}

export function partWith({ parts }: Context, key: string): Context['parts'][number] {
  const part = parts.find((other) => other.key === key);
  if (part) return part;
  throw new Error(`The plan names a file that is not there: ${key}`);
}

/** The values as they are written. */
export function readMatrix(context: Context, { format, files: planned, options }: MatrixPlan): Promise<KeptMatrix> {
  const { core, parts, formats } = context;
  const byKey = index(parts, ({ key }) => key);
  const files = planned.map(({ key, layout }) => ({ ...(byKey.get(key) ?? partWith(context, key)), layout }));
  const { read = readFiles, needs = [] } = formats.find(({ name }) => name === format) ?? {};
  const beside = parts.filter(({ use }) => needs.includes(use));
  return keepMatrix(context, ['matrix', format, planned, options, beside.map(({ key }) => key)], async (task) =>
    distinctSamples(await read({ core, task, files, options, beside })),
  );
}
