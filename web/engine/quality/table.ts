import { group } from 'd3-array';
import type { Column, Table } from '../base/table.ts';
import type { Quality } from './index.ts';

/** Each flagged column, with its reasons as one text. */
export function reasonsByColumn({ flags }: Pick<Quality, 'flags'>): Map<number, string> {
  const byColumn = group(flags, ({ column }) => column);
  return new Map(Array.from(byColumn, ([column, own]) => [column, own.map(({ reason }) => reason).join(' ')]));
}

/** One row for each sample, with every measure of quality control. */
export function qualityTable(quality: Quality): Table {
  const { samples, distributions, relative, correlations, components, libraries, laneFactors } = quality;
  const reasons = reasonsByColumn(quality);
  const columns: [string, Column['values'] | undefined][] = [
    ['sample', samples],
    ['group', quality.tracks.find(({ role }) => role === 'group')?.labels],
    ['median', distributions.map((box) => box.median)],
    ['missing_share', distributions.map((box) => box.missingShare)],
    ['rle_median', relative.map((box) => box.median)],
    ['rle_iqr', relative.map((box) => box.upperQuartile - box.lowerQuartile)],
    ['best_correlation', correlations.nearest.map((nearest) => nearest[0])],
    ['library_size', libraries?.totals],
    ['tmm_factor', libraries?.factors],
    ['positive_factor', laneFactors?.positive],
    ['housekeeping_factor', laneFactors?.housekeeping],
    ...components.map(({ scores }, index): [string, Float64Array] => [`pc${index + 1}`, scores]),
    ['flag', samples.map((_, column) => reasons.get(column))],
    ['resembles', quality.resembles],
    ['sex', quality.sex],
    ['weight', quality.weights],
    ['detected', quality.contents?.detected],
    ['top_share', quality.contents?.topShare],
    ['mitochondrial_share', quality.contents?.mitochondrialShare],
    ['ribosomal_share', quality.contents?.ribosomalShare],
  ];
  return { columns: columns.flatMap(([name, values]) => (values ? [{ name, values }] : [])) };
}
