import { quantile } from 'd3-array';
import { counted } from '../../../engine/base/text.ts';
import type { HeatMap } from '../../../engine/quality/heat-map.ts';
import { formatFixed } from '../../plot/format.ts';
import { DIVERGING } from '../../plot/ramps.ts';
import { adjustmentNote, trackLines } from '../../plot/sample-labels.ts';
import { type GridChart, gridChart } from './grid-chart.ts';

const MOST_NAMED = 100;
const COLOURS = 'orange is above a feature’s mean, and blue below';
const Z_LIMIT = 2.5;

/** Whole halves of a log2 unit that hold nearly every value. */
function centredLimit(values: Float64Array): number {
  const stride = Math.ceil(values.length / 10_000);
  const sizes = Float64Array.from({ length: values.length / stride }, (_, i) => Math.abs(values[i * stride] ?? 0));
  return Math.max(0.5, Math.ceil(2 * (quantile(sizes, 0.98) ?? 0)) / 2);
}

export function heatMapChart(map: HeatMap): GridChart {
  const { features, samples, values, tracks, options } = map;
  const names = features.map(({ id, symbol }) => symbol || id);
  const limit = options.scale ? Z_LIMIT : centredLimit(values);
  const unit = options.scale ? 'z-score' : 'log2 from the mean';
  const rowHeight = Math.max(11, Math.min(24, 400 / features.length));
  return gridChart({
    title: 'Heat map',
    caption: options.list
      ? `${options.list.name}: ${counted(features.length, 'feature')}; ${COLOURS}. If they were chosen from these results, groups that cluster apart here are no further evidence.`
      : `The top ${counted(features.length, 'feature')} by ${map.method}; ${COLOURS}. They were chosen because they differ, so groups that cluster apart here are no further evidence.`,
    notes: adjustmentNote(map.nuisance, options.adjusted),
    values,
    rows: { title: 'Features', names, order: Array.from(map.featureTree.order), tree: map.featureTree },
    columns: { title: 'Samples', names: samples, order: map.sampleOrder, tree: map.sampleTree },
    tracks,
    colours: { label: unit, ramp: DIVERGING, low: -limit, high: limit, decimals: 1 },
    height: () => (features.length > MOST_NAMED ? 700 : Math.round(rowHeight * features.length)),
    describe: (row, column, value) => [
      `${names[row]} in ${samples[column]}`,
      `${unit}: ${formatFixed(value)}`,
      ...trackLines(tracks, column),
    ],
  });
}
