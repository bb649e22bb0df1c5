import type { Matrix } from '#core';
import type { Memo } from '../base/memo.ts';
import type { Task } from '../base/task.ts';
import type { MeteredSource } from '../files/bytes/chunks.ts';
import type { ListPlan, MatrixPlan, Plan, SheetColumn } from '../plan/plan.ts';
import type { SCALES } from '../plan/reading.ts';
import type { ArrayFiles } from './affy/chip.ts';

export type { SheetColumn };

/** `relative` is z-scores or log ratios. `ct` is qPCR cycles, of which one more means half as much. */
export type Scale = (typeof SCALES)[number];

/** Whether the values say how abundant a feature is. A ΔCt does not, and cannot be told from a Ct. */
export const hasIntensity = (scale: Scale): boolean => scale !== 'relative' && scale !== 'ct';

export type ProbeClass = 'endogenous' | 'housekeeping' | 'positive' | 'negative' | 'other control';

/** What the expression matrix holds, apart from its values. Plain data. */
export interface Dataset extends Pick<MatrixPlan, 'unit'> {
  name: string;
  /** As typed, duplicates and all. */
  ids: string[];
  samples: string[];
  scale: Scale;
  /** One for each id, empty where the annotation has none. */
  symbols?: string[] | undefined;
  /** Set when the symbols came from the built-in table, and not from the user. */
  symbolsBuiltIn?: boolean | undefined;
  /** One for each id, for NanoString data. The controls stay among the values as read. */
  probeClasses?: ProbeClass[] | undefined;
  /** Set when the values came from CEL files. */
  chipType?: string | undefined;
  /** What the instrument recorded of each lane or array, under its maker's names, such as "FovCounted". */
  attributes?: SheetColumn[] | undefined;
}

/** For each feature of the dataset: 1 true, 0 false, −1 unjudged. */
export type TruthLabels = Int32Array;

export interface MatchedList extends ListPlan {
  features: number;
  absent: string[];
}

/** All that the files say, beside the plan by which they were read. Plain data, so it can be posted to the page. */
export interface StudyDescription extends Plan {
  dataset?: Dataset | undefined;
  /** Joined to the dataset's samples, with one spelling for each level. */
  sheet: SheetColumn[];
  truth?: TruthLabels | undefined;
  lists: MatchedList[];
}

export interface Study {
  /** `dataset` is the same object as in the previous study when the matrix was not read again. */
  description: StudyDescription;
  /** Set when the values came from CEL files, and the same object for as long as those are the same. */
  arrays?: ArrayFiles | undefined;
  /** The user's gene sets, which are read when they are tested. */
  setFiles: MeteredSource[];
  /**
   * The values as read, in a matrix that the caller owns and may change: a copy, or for a very large
   * matrix the only one, in which case a later call reads the file again.
   */
  takeValues(task: Task): Promise<Matrix>;
  /** Holds what was read. @internal */
  memo: Memo;
  /** Frees what this study does not share with a later one. */
  delete(): void;
}
