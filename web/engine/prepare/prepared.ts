import type { Matrix } from '#core';
import type { Notice } from '../base/problem.ts';
import type { ProbeClass, Scale } from '../read/study.ts';
import type { Recipe } from './recipe.ts';

export interface SampleFlag {
  /** A column of the prepared matrix. */
  column: number;
  /** A few words, fit to record as the reason for an exclusion. */
  summary: string;
  /** A whole sentence, with the numbers. */
  reason: string;
}

/** Plain data, so it can be posted to the page. */
export interface PreparedDescription {
  /** For each row of the prepared matrix, its row in the dataset. Results are indexed by prepared row. */
  features: Uint32Array;
  /** For each column of the prepared matrix, its column in the dataset. */
  samples: Uint32Array;
  /** False for z-scores, log ratios and Ct values. */
  hasIntensity: boolean;
  /** What was done, in order, with the numbers of cells and features it touched. */
  notices: Notice[];
  /** The notices that say what was done, without the advice and warnings: sentences for a methods paragraph. */
  steps: string[];
  /** Which route the values took. */
  kind: Scale | 'nanostring';
  /** Set when linear values were floored and logged: `raised` of `cells`, which is `share` of them. */
  floored?: { floor: number; raised: number; cells: number; share: number } | undefined;
  /** For sequencing counts, one for each column: the total after filtering, and the TMM factor. */
  libraries?: { totals: Float64Array; factors: Float64Array } | undefined;
  /** For NanoString counts: the scalings that were wanted, whether set or by default. */
  laneScaling?: { positiveControls: boolean; housekeeping: boolean } | undefined;
  /** For NanoString data, one for each column: the factors that were applied. */
  laneFactors?: { positive?: Float64Array; housekeeping?: Float64Array } | undefined;
  /** The control probes, which leave the matrix, with each column's value as it was read. */
  controls?: { id: string; probe: ProbeClass; values: Float64Array }[] | undefined;
  /** Columns whose preparation gave cause for concern. Quality control adds its own flags to these. */
  flags: SampleFlag[];
}

export interface Prepared {
  description: PreparedDescription;
  /** The log2 values that the methods see. */
  values: Matrix;
  /** For count data. With these, the core gets the counts back from `values`. */
  counts?: { librarySizes: Float64Array } | undefined;
  recipe: Recipe;
  delete(): void;
}
