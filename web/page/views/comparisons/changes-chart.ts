import { line, ruleX, ruleY } from '@observablehq/plot';
import { extent, sort } from 'd3-array';
import { countWhere, placesWhere } from '../../../engine/base/mapped.ts';
import { formatCount } from '../../../engine/base/text.ts';
import type { Compared } from '../../../engine/comparisons/summary.ts';
import type { Chart } from '../../plot/chart.ts';
import { denseScatter } from '../../plot/dense.ts';
import { formatFixed } from '../../plot/format.ts';
import { pointLabels } from '../../plot/labels.ts';
import { briefAmong } from '../../plot/sample-labels.ts';
import type { Theme } from '../../plot/theme.ts';
import { LONGEST_NAME } from './overlap-chart.ts';

export type Changes = Compared & { label: string; values: Float64Array };

const LABELS = 8;

/** One comparison's fold changes against another's. */
export function changesChart(across: Changes, up: Changes, nameOf: (row: number) => string): Chart {
  const [x, y] = [across.values, up.values];
  const kinds = new Uint8Array(x.length);
  for (const [bit, { higher, lower }] of [across, up].entries())
    for (const row of [...higher, ...lower]) kinds[row] = (kinds[row] ?? 0) + 2 ** bit;
  const short = briefAmong([across.name, up.name], LONGEST_NAME);
  const layers = ({ faint, series }: Theme) => [
    { colour: faint, name: 'neither' },
    ...[`only ${short(across.name)}`, `only ${short(up.name)}`, 'both'].map((name, i) => ({
      name,
      colour: series[i + 2] ?? faint,
    })),
  ];
  const furthest = sort(placesWhere(kinds, Boolean), (row) => -Math.hypot(x[row] ?? 0, y[row] ?? 0));
  const labels = furthest.slice(0, LABELS).map((row) => ({ x: x[row] ?? 0, y: y[row] ?? 0, text: nameOf(row) }));
  const [[left = 0, right = 0], [low = 0, high = 0]] = [extent(x), extent(y)];
  const diagonal = [Math.max(left, low), Math.min(right, high)].map((end) => [end, end]);
  return {
    title: 'One comparison against another',
    caption:
      'On the dashed line, a feature changes alike in both. Comparisons that share samples share their noise too.',
    plot: (frame) => ({
      inset: 6,
      x: { label: across.label },
      y: { label: up.label },
      marks: [
        ruleX([0], { stroke: frame.theme.line }),
        ruleY([0], { stroke: frame.theme.line }),
        line(diagonal, { stroke: frame.theme.faint, strokeDasharray: '3 3' }),
        denseScatter(
          frame,
          x,
          y,
          layers(frame.theme).map(({ colour }, kind) => ({
            colour,
            includes: (row) => kinds[row] === kind,
            radius: x.length > 2000 ? 1.5 : 2.6,
          })),
        ),
        pointLabels(labels, frame.theme),
      ],
    }),
    legend: (theme) => [
      'Differs in:',
      ...layers(theme).map(({ name, colour }, kind) => ({
        colour,
        label: `${name} (${formatCount(countWhere(kinds, (other) => other === kind))})`,
      })),
    ],
    points: {
      x,
      y,
      describe: (row) => [nameOf(row), `${across.name}: ${formatFixed(x[row])}`, `${up.name}: ${formatFixed(y[row])}`],
    },
  };
}
