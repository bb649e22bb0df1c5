import type { Matrix, ValueProfile } from '#core';
import type { Core } from '../../base/core.ts';
import type { Notice } from '../../base/problem.ts';
import type { Task } from '../../base/task.ts';
import type { Layout } from '../../formats/layout.ts';
import type { ScaleHint } from '../../infer/hints.ts';
import type { TableReport } from '../../plan/plan.ts';
import type { Dataset, Scale, SheetColumn } from '../study.ts';
import { Values } from './values.ts';

/** All that the matrix files say besides the values. */
export interface Labels extends Omit<Dataset, 'scale'> {
  format: string;
  /** Set when the way that the values were made settles it. */
  scale?: Scale | undefined;
  holds?: Layout['holds'];
  hint?: ScaleHint | undefined;
  /** What the files say about the samples, as typed. */
  sheet: SheetColumn[];
  /** What a plain table says about its rows, which describes the samples should those prove to be in rows. */
  rowNotes?: (() => SheetColumn[]) | undefined;
  table?: TableReport | undefined;
  notices: Notice[];
}

/** Whoever receives this owns `values`. */
export type MadeMatrix = Labels & { values: Matrix };
export type MatrixMaker = (task: Task) => Promise<MadeMatrix>;

export interface ReadMatrix extends Labels {
  profile: ValueProfile;
  values: Values;
  delete(): void;
}

/** Runs `make`, and keeps it for when a large matrix is needed again. */
export async function keepMatrix(core: Core, make: MatrixMaker, task: Task): Promise<ReadMatrix> {
  const made = await make(task);
  const values = new Values(core, made.values, async (later) => (await make(later)).values);
  return { ...made, profile: core.profileValues(made.values), values, delete: () => values.delete() };
}
