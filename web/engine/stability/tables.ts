import { type Table, tableOf } from '../base/table.ts';
import { type FeatureNames, nameColumns } from '../export/tables.ts';
import { strongestFirst } from '../methods/scores.ts';
import type { Influence } from './influence.ts';
import type { PermutationFdr } from './permutation.ts';
import type { Stability } from './resampling.ts';

export const featureStabilityTable = (names: FeatureNames, stability: Stability): Table => ({
  columns: [
    ...nameColumns(names),
    { name: `${stability.method.id}_rank`, values: stability.rank },
    { name: 'in_top', values: stability.inTop },
    { name: 'rank_low', values: stability.rankLow },
    { name: 'rank_median', values: stability.rankMedian },
    { name: 'rank_high', values: stability.rankHigh },
  ],
  order: strongestFirst(stability.rank),
});

export const reproducibilityTable = ({ methods }: Stability): Table =>
  tableOf(methods, [
    ['method', (row) => row.id],
    ['resamples', (row) => row.resamples],
    ['half_to_half', (row) => row.halfToHalf.mean],
    ['half_to_half_low', (row) => row.halfToHalf.low],
    ['half_to_half_high', (row) => row.halfToHalf.high],
    ['retained', (row) => row.retained.mean],
    ['retained_low', (row) => row.retained.low],
    ['retained_high', (row) => row.retained.high],
  ]);

export const influenceTable = (influences: readonly Influence[]): Table =>
  tableOf(influences, [
    ['left_out', (row) => row.name],
    ['samples', (row) => row.samples.join(', ')],
    ['replaced', (row) => row.replaced],
    ['rank_shift', (row) => row.rankShift],
  ]);

/** Sorted by the first of the methods. */
export const permutationTable = (names: FeatureNames, results: readonly PermutationFdr[]): Table => ({
  columns: [
    ...nameColumns(names),
    ...results.flatMap(({ method, rank, fdr }) => [
      { name: `${method}_rank`, values: rank },
      { name: `${method}_fdr`, values: fdr },
    ]),
  ],
  order: results[0] && strongestFirst(results[0].rank),
});
