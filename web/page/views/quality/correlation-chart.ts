import { quantile } from 'd3-array';
import type { Quality } from '../../../engine/quality/index.ts';
import type { Track } from '../../../engine/quality/tracks.ts';
import { formatFixed } from '../../plot/format.ts';
import { SEQUENTIAL } from '../../plot/ramps.ts';
import { subsetNote } from '../../plot/sample-labels.ts';
import { type GridChart, gridChart } from '../heatmap/grid-chart.ts';

const SAMPLED = 4999;

/** Leaves out the diagonal and the extremes, which would take up the whole scale. */
function colourLimits(values: Float64Array, count: number): [number, number] {
  const others: number[] = [];
  const step = Math.max(1, values.length / SAMPLED);
  for (let at = 0; at < values.length; at += step) {
    const cell = Math.floor(at);
    if (cell % (count + 1) !== 0) others.push(values[cell] ?? Number.NaN);
  }
  return [quantile(others, 0.005) ?? 0, quantile(others, 0.995) ?? 1];
}

export function correlationChart(quality: Quality, track: Track | undefined = quality.tracks[0]): GridChart {
  const { samples, correlations } = quality;
  const order = Array.from(correlations.order);
  const [low, high] = colourLimits(correlations.values, samples.length);
  return gridChart({
    title: 'Sample correlation',
    caption: `Like samples are placed together. A dark cross is a sample unlike all others.${subsetNote(quality)}`,
    values: correlations.values,
    rows: { title: 'Samples', names: samples, order },
    columns: { title: 'Samples', names: samples, order },
    tracks: track ? [track] : [],
    colours: { label: 'Pearson’s r', ramp: SEQUENTIAL, low, high, decimals: 3 },
    height: (width) => Math.min(width, 340),
    describe: (row, column, r) => [`${samples[row]} and ${samples[column]}`, `r = ${formatFixed(r, 4)}`],
  });
}
