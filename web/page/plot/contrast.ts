// The two pictures of a comparison: the volcano plot and the MA plot.

import { type PlotOptions, ruleX, ruleY } from '@observablehq/plot';
import type { Tested } from '../../engine/analysis/answer.ts';
import { featureNamer } from '../../engine/base/named.ts';
import { formatCount } from '../../engine/base/text.ts';
import { testName } from '../../engine/methods/table.ts';
import { signsOf } from '../../engine/model/questions.ts';
import { type Chart, MEAN_EXPRESSION } from './chart.ts';
import { denseScatter } from './dense.ts';
import { formatFixed, formatP } from './format.ts';
import { pointLabels } from './labels.ts';

/** Every column has one value for each feature. */
export interface Contrast {
  /** What the features on either side of zero are: "higher in tumour" and "lower". */
  signs: { plus: string; minus: string };
  name(row: number): string;
  log2fc: Float64Array;
  /** What `log2fc` is called. */
  effect: { name: string; heading: string };
  thresholds: { fdr: number; fold: number };
  /** What gives the p-values, as in a sentence. */
  test: string;
  /** From that test, where it applies. */
  fdr?: Float64Array | undefined;
  /** The features in colour, and the rule that chose them, such as "FDR ≤ 0.05". */
  highlight: { rule: string; includes(row: number): boolean };
  /** The features to name, the most important first. */
  labelled: ArrayLike<number>;
}

/** All of a contrast that its analysis decides. */
export const contrastOf = ({
  analysis,
  comparison,
  test,
}: Tested): Omit<Contrast, 'thresholds' | 'highlight' | 'labelled'> => ({
  signs: signsOf(comparison.asked),
  name: featureNamer(analysis),
  log2fc: analysis.log2fc,
  effect: analysis.effect,
  test: testName(analysis.test, comparison.asked.contrasts.length),
  fdr: test?.fdr,
});

/** −log10 p, which stays finite at 0. */
export const evidenceOf = (p = 1): number => -Math.log10(Math.max(p, Number.MIN_VALUE));

function scatter(
  { signs, name, log2fc, effect, fdr, highlight, labelled }: Contrast,
  x: Float64Array,
  y: Float64Array,
  axes: (line: string, dashed: object) => PlotOptions,
): Pick<Chart, 'plot' | 'legend' | 'points' | 'showsGroups'> {
  const side = new Int8Array(log2fc.length);
  let [above, below] = [0, 0];
  for (let row = 0; row < side.length; row++) {
    if (highlight.includes(row)) side[row] = Math.sign(log2fc[row] ?? 0);
    if (side[row] === 1) above++;
    if (side[row] === -1) below++;
  }
  const labels = Array.from(labelled, (row) => ({ x: x[row] ?? 0, y: y[row] ?? 0, text: name(row) }));
  return {
    showsGroups: true,
    plot(frame) {
      const { theme } = frame;
      const { marks = [], ...options } = axes(theme.line, { stroke: theme.faint, strokeDasharray: '3 3' });
      const radius = x.length > 2000 ? 1.4 : 2.4;
      const points = denseScatter(frame, x, y, [
        { colour: theme.faint, includes: (row) => side[row] === 0, radius, opacity: 0.45 },
        { colour: theme.a, includes: (row) => side[row] === -1, radius: radius + 0.4, opacity: 0.75 },
        { colour: theme.b, includes: (row) => side[row] === 1, radius: radius + 0.4, opacity: 0.75 },
      ]);
      return { inset: 6, ...options, marks: [...marks, points, pointLabels(labels, theme)] };
    },
    legend: (theme) => [
      `${highlight.rule}:`,
      { label: `${formatCount(above)} ${signs.plus}`, colour: theme.b },
      { label: `${formatCount(below)} ${signs.minus}`, colour: theme.a },
    ],
    points: {
      x,
      y,
      describe: (row) => [
        name(row),
        `${effect.heading} ${formatFixed(log2fc[row])}`,
        ...(fdr ? [`FDR ${formatP(fdr[row])}`] : []),
      ],
    },
  };
}

const foldLines = ({ thresholds: { fold } }: Contrast): number[] =>
  fold > 1 ? [-Math.log2(fold), Math.log2(fold)] : [];

export function volcanoChart(contrast: Contrast, p: Float64Array): Chart {
  const { fdr, thresholds } = contrast;
  const evidence = new Float64Array(p.length);
  let least = Number.POSITIVE_INFINITY;
  for (let row = 0; row < p.length; row++) {
    evidence[row] = evidenceOf(p[row]);
    if ((fdr?.[row] ?? 1) <= thresholds.fdr) least = Math.min(least, evidence[row] ?? least);
  }
  return {
    title: 'Volcano plot',
    caption: 'Further out, more change; higher, more evidence.',
    ...scatter(contrast, contrast.log2fc, evidence, (stroke, dashed) => ({
      x: { label: contrast.effect.name, tickSpacing: 50 },
      y: { label: `−log10 p (${contrast.test.replace(/^the /, '')})`, zero: true },
      marks: [
        ruleX([0], { stroke }),
        ruleX(foldLines(contrast), dashed),
        ruleY(Number.isFinite(least) ? [least] : [], dashed),
      ],
    })),
  };
}

export function maChart(contrast: Contrast, average: Float64Array): Chart {
  return {
    title: 'MA plot',
    caption: 'Change by brightness. Most should lie near zero.',
    ...scatter(contrast, average, contrast.log2fc, (stroke, dashed) => ({
      // A slope's ticks can be as long as −0.005.
      marginLeft: 66,
      x: { label: MEAN_EXPRESSION },
      y: { label: contrast.effect.name },
      marks: [ruleY([0], { stroke }), ruleY(foldLines(contrast), dashed)],
    })),
  };
}
