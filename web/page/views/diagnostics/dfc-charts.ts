import * as Plot from '@observablehq/plot';
import { max, pairs } from 'd3-array';
import type { DensityMargin, JointDensity } from '#core';
import { countWhere } from '../../../engine/base/mapped.ts';
import { formatCount } from '../../../engine/base/text.ts';
import { type CurvePoint, type FoldThresholds, meansAlong, type VarianceMap } from '../../../engine/diagnostics/dfc.ts';
import { formatFixed } from '../../kit/index.ts';
import { type Chart, MEAN_EXPRESSION } from '../../plot/chart.ts';
import { denseScatter } from '../../plot/dense.ts';
import { ramp } from '../../plot/ramps.ts';
import type { Theme } from '../../plot/theme.ts';
import { featureName } from '../../state/selection.ts';

const DASH = '5 3';
/** The depth of a marginal histogram, as a share of the other axis' range. */
const MARGIN_DEPTH = 0.14;

const countOnes = (flags: Float64Array): string => formatCount(countWhere(flags, (flag) => flag === 1));

const curveMark = (curve: CurvePoint[], stroke: string, sign = 1, strokeDasharray?: string): Plot.Markish =>
  Plot.line(curve, { x: 'at', y: ({ value }) => sign * value, stroke, strokeWidth: 2, strokeDasharray, clip: true });

/** The histogram of one axis, standing just short of the other axis' lowest value. */
function bars({ edges }: DensityMargin, counts: Float64Array, tallest: number, other: DensityMargin) {
  const [low = 0, high = 0] = [other.edges[0], other.edges.at(-1)];
  const depth = MARGIN_DEPTH * (high - low);
  const base = low - 1.1 * depth;
  return pairs(edges).map(([from, to], i) => ({ from, to, base, tip: base + (depth * (counts[i] ?? 0)) / tallest }));
}

function marginMarks({ x, y }: JointDensity, which: 'count' | 'markedCount', fill: string): Plot.Markish {
  return [
    Plot.rect(bars(x, x[which], max(x.count) ?? 1, y), { x1: 'from', x2: 'to', y1: 'base', y2: 'tip', fill }),
    Plot.rect(bars(y, y[which], max(y.count) ?? 1, x), { y1: 'from', y2: 'to', x1: 'base', x2: 'tip', fill }),
  ];
}

const VARIANCE_AXES = { x: { label: MEAN_EXPRESSION }, y: { label: 'Total variance (log2)' } };

/** The accent colour, from faint to full. They are opaque, since a PDF would lose a colour's own transparency. */
const shadesOf = ({ surface, accent }: Theme): readonly string[] =>
  ramp([ramp([surface, accent])[3] ?? surface, accent]);

export function densityChart({ density, threshold }: VarianceMap): Chart {
  const { x, y, count } = density;
  const most = max(count) ?? 1;
  const cells = pairs(x.edges).flatMap(([x1, x2], i) =>
    pairs(y.edges).flatMap(([y1, y2], j) => {
      const features = count[i * y.count.length + j] ?? 0;
      return features > 0 ? [{ x1, x2, y1, y2, share: Math.sqrt(features / most) }] : [];
    }),
  );
  return {
    title: 'Variance against expression',
    caption:
      'Where the features lie, with a histogram on each axis. DFC’s threshold follows the variance of unchanged features. (After DFC Figure 1.)',
    legend: (theme) => [
      {
        label: 'Features (root scale)',
        ramp: shadesOf(theme),
        from: '1',
        to: formatCount(most),
      },
      { label: 'Threshold', colour: theme.ink, shape: 'line' },
      { label: 'Mean variance at each expression', colour: theme.b, shape: 'line' },
      { label: 'Mean expression at each variance', colour: theme.b, shape: 'line', dash: DASH },
    ],
    plot: ({ theme }) => ({
      ...VARIANCE_AXES,
      color: { type: 'quantize', domain: [0, 1], range: shadesOf(theme) },
      marks: [
        Plot.rect(cells, {
          x1: 'x1',
          x2: 'x2',
          y1: 'y1',
          y2: 'y2',
          fill: 'share',
          shapeRendering: 'crispEdges',
        }),
        marginMarks(density, 'count', theme.faint),
        curveMark(meansAlong(x), theme.b),
        Plot.line(meansAlong(y), { y: 'at', x: 'value', stroke: theme.b, strokeWidth: 2, strokeDasharray: DASH }),
        curveMark(threshold, theme.ink),
      ],
    }),
  };
}

export function nullChart({ mu, logVariance, isNull, threshold, density }: VarianceMap): Chart {
  return {
    title: 'Null features',
    caption:
      'DFC takes the features below the threshold to be unchanged, and learns from them how far a fold change strays by chance. (After DFC Figure 2.)',
    legend: (theme) => [
      { label: `Null (${countOnes(isNull)})`, colour: theme.a },
      { label: 'Others', colour: theme.faint },
      { label: 'Threshold', colour: theme.ink, shape: 'line' },
    ],
    points: {
      x: mu,
      y: logVariance,
      describe: (row) => [
        featureName(row),
        `Expression ${formatFixed(mu[row])}`,
        `log2 variance ${formatFixed(logVariance[row])}`,
      ],
    },
    plot: (frame) => ({
      ...VARIANCE_AXES,
      marks: [
        denseScatter(frame, mu, logVariance, [
          { colour: frame.theme.faint, includes: (row) => isNull[row] !== 1 },
          { colour: frame.theme.a, includes: (row) => isNull[row] === 1, opacity: 0.4 },
        ]),
        marginMarks(density, 'count', frame.theme.faint),
        marginMarks(density, 'markedCount', frame.theme.a),
        curveMark(threshold, frame.theme.ink),
      ],
    }),
  };
}

export function thresholdChart(thresholds: FoldThresholds, wholeRange: boolean): Chart {
  const { mu, effect, required, selected, significance, typical, alpha, beta } = thresholds;
  const reach = 1.2 * ((wholeRange ? thresholds.largest : thresholds.largestUsual) || 1);
  const shown = effect.map((value) => Math.max(-reach, Math.min(reach, value)));
  const edge = wholeRange ? '' : ' The few points beyond the axis lie on its edge.';
  return {
    title: 'Fold-change threshold',
    caption: `α sets the solid lines. To be selected, a feature must clear them by a margin that β and its own variance set.${edge}`,
    legend: (theme) => [
      { label: `Selected at α = ${alpha}, β = ${beta} (${countOnes(selected)})`, colour: theme.b },
      { label: 'Not selected', colour: theme.faint },
      { label: 'Threshold from α', colour: theme.ink, shape: 'line' },
      { label: 'With the mean margin from β', colour: theme.a, shape: 'line', dash: DASH },
    ],
    points: {
      x: mu,
      y: shown,
      describe: (row) => [
        featureName(row),
        `log2 fold change ${formatFixed(effect[row])}`,
        `Needed ±${formatFixed(required[row])}`,
      ],
    },
    plot: (frame) => ({
      x: { label: MEAN_EXPRESSION, inset: 6 },
      y: { label: 'log2 fold change', domain: [-reach, reach], inset: 6 },
      marks: [
        denseScatter(frame, mu, shown, [
          { colour: frame.theme.faint, includes: (row) => selected[row] !== 1 },
          { colour: frame.theme.b, includes: (row) => selected[row] === 1, opacity: 0.8 },
        ]),
        [1, -1].map((sign) => [
          curveMark(typical, frame.theme.a, sign, DASH),
          curveMark(significance, frame.theme.ink, sign),
        ]),
      ],
    }),
  };
}
