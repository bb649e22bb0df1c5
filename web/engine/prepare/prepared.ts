import type { Matrix, ReferenceGene } from '#core';
import type { Finding } from '../base/finding.ts';
import { placesWhere } from '../base/mapped.ts';
import { keep } from '../base/memo.ts';
import { featureNamer } from '../base/named.ts';
import type { Dataset, ProbeClass, Scale } from '../read/study.ts';
import type { Preparation } from './preparation.ts';
import type { Recipe } from './recipe.ts';

export interface SampleFlag {
  /** A column of the prepared matrix. */
  column: number;
  /** A few words, fit to record as the reason for an exclusion. */
  summary: string;
  /** A whole sentence, with the numbers. */
  reason: string;
}

export interface LaneCheck {
  id: string;
  name: string;
  /** A lane passes between these. */
  low: number;
  high?: number;
  /** One for each column. */
  values: Float64Array;
}

/** The features that one filter left out. */
export interface Filtered {
  /** Rows of the dataset. */
  features: Uint32Array;
  reason: string;
  /** For each, the number of samples in which it is expressed. */
  seenIn?: Uint32Array | undefined;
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
  notices: Finding[];
  /** The notices that say what was done, without the advice and warnings: sentences for a methods paragraph. */
  steps: string[];
  /** Which route the values took. */
  kind: Scale | 'nanostring';
  /** Set when linear values were floored and logged: `raised` of `cells`, which is `share` of them. */
  floored?: { floor: number; raised: number; cells: number; share: number } | undefined;
  /** For sequencing counts, one for each column: the total after filtering, and the TMM factor. */
  libraries?: { totals: Float64Array; factors: Float64Array } | undefined;
  /** What was chosen for the settings that were left unset. */
  choices: Partial<Preparation>;
  /** What the sentence that describes the analysis must say, such as "quantile-normalised". */
  summary: string[];
  /** What normalising to stable features added to each column, which would otherwise hide a dim sample. */
  shifts?: Float64Array | undefined;
  filtered: Filtered[];
  laneChecks: LaneCheck[];
  /** The candidates for reference gene. `verdict` is geNorm's, and `used` follows the settings. */
  references?: (ReferenceGene & { row: number; id: string; used: boolean })[] | undefined;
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

/** The prepared rows whose symbol, or else whose id, matches. One search serves every preparation. */
export async function rowsNamed(
  dataset: Pick<Dataset, 'ids' | 'symbols'>,
  { description: { features } }: Prepared,
  pattern: RegExp,
): Promise<Uint32Array> {
  const matches = await keep(dataset.symbols ?? dataset.ids, [pattern.source], {}, () => {
    const [found, nameOf] = [new Uint8Array(dataset.ids.length), featureNamer(dataset)];
    for (let row = 0; row < found.length; row++) if (pattern.test(nameOf(row))) found[row] = 1;
    return found;
  });
  return new Uint32Array(placesWhere(features, (feature) => matches[feature]));
}
