// What is kept of a data set once its matrix is gone.
import type { Evaluation } from '#core';
import type { Settings } from '../analysis/settings.ts';
import type { Core } from '../base/core.ts';
import type { Finding } from '../base/finding.ts';
import type { TruthLabels } from '../read/study.ts';
import type { SetFiles } from './folders.ts';
import type { SetLabels } from './labels.ts';

/** The longest top list that can be compared. */
export const MOST_TOP = 2000;

export const MEASURES = { auc: 'AUC', spa01: 'SPA at 0.01', spa05: 'SPA at 0.05', youden: 'Youden index' } as const;
export type Measure = keyof typeof MEASURES;

/** One method's results on one data set. The lists have an entry for each pair of groups. */
export interface MethodResult {
  /** The strongest features, in order, as rows of the data set. */
  tops: Uint32Array[];
  /** Empty when there is no truth list. */
  evaluations: Evaluation[];
  /** Kept only when there is a single pair. */
  ranks?: Float64Array | undefined;
}

export interface SetResults {
  ids: string[];
  truth?: TruthLabels | undefined;
  /** Tells these data and this design from others, whatever the files' names, formats and orders. */
  content: string;
  /** Each pair of groups, by name. */
  pairs: [string, string][];
  /** The groups and their sizes, in words. */
  comparison: string;
  /** Set when linear values were floored: the share of them that was raised, averaged over the pairs. */
  floored?: number | undefined;
  results: Map<string, MethodResult>;
  /** Why each other method that was wanted has no results. */
  obstacles: Map<string, string>;
  /** The methods that were left out only for the time that they would take. */
  postponed: string[];
  notices: Finding[];
}

export interface BenchSet extends SetFiles, SetResults {
  labels: SetLabels;
  settings: Settings;
}

export const evaluationsOf = (set: SetResults, method: string): Evaluation[] =>
  set.results.get(method)?.evaluations ?? [];

/** The mean over the pairs of groups; NaN where the method has no result. */
export function measureOf(core: Core, set: SetResults, method: string, measure: Measure): number {
  return core.meanOf(Float64Array.from(evaluationsOf(set, method), (evaluation) => evaluation[measure]));
}

/** How many features are true (1) or false (0); undefined with no truth list. */
export function countLabelled(truth: TruthLabels | undefined, label: 0 | 1): number | undefined {
  return truth?.filter((other) => other === label).length;
}
