import { dot, line, ruleY } from '@observablehq/plot';
import { group, mean } from 'd3-array';
import type { Chart } from './chart.ts';
import { formatFixed } from './format.ts';
import { textWidth } from './svg.ts';
import type { Theme } from './theme.ts';

export interface SampleValue {
  sample: string;
  /** An index into `groups`. */
  group: number;
  pair?: string | undefined;
  value: number;
}

export interface FeatureValues {
  name: string;
  /** A, then B, then any others. */
  groups: string[];
  samples: SampleValue[];
}

/** Spreads successive points evenly over (−0.5, 0.5), the same way every time. */
const scattered = (index: number): number => ((0.5 + index * 0.618034) % 1) - 0.5;

const groupColour = (theme: Theme, index: number): string => [theme.a, theme.b][index] ?? theme.faint;

export function featureChart({ name, groups, samples }: FeatureValues): Chart {
  const paired = samples.some(({ pair }) => pair !== undefined);
  const byGroup = group(
    samples.filter(({ value }) => !Number.isNaN(value)),
    (sample) => sample.group,
  );
  const points = [...byGroup.values()].flatMap((members) =>
    members.map((sample, i) => ({ ...sample, x: sample.group + scattered(i) * (paired ? 0.1 : 0.36) })),
  );
  const pairs = points.filter((point) => point.pair !== undefined && point.group < 2);
  const means = Array.from(byGroup, ([index, members]) => ({ index, value: mean(members, ({ value }) => value) }));
  const missing = samples.length - points.length;
  const notes = [paired && 'lines join pairs', missing > 0 && `${missing} missing`].filter(Boolean);
  return {
    title: name,
    caption: `${['A dot is a sample, a bar the mean', ...notes].join('; ')}.`,
    plot({ theme, width }) {
      const widest = Math.max(...groups.map((label) => textWidth(label)));
      const slanted = widest > (width - 70) / groups.length;
      return {
        // A few dots need no more height where the plot has a row to itself.
        ...(width > 520 && { height: 320 }),
        marginBottom: slanted ? Math.min(110, 44 + widest / 2) : 42,
        x: {
          label: 'Group',
          domain: [-0.5, groups.length - 0.5],
          ticks: groups.map((_, index) => index),
          tickFormat: (index: number) => groups[index] ?? '',
          tickRotate: slanted ? -30 : 0,
        },
        y: { label: 'log2 value', grid: true, nice: true, inset: 6, ticks: 6 },
        color: { type: 'identity' },
        marks: [
          line(pairs, { x: 'x', y: 'value', z: 'pair', stroke: theme.faint, strokeWidth: 0.8 }),
          dot(points, {
            x: 'x',
            y: 'value',
            fill: (point) => groupColour(theme, point.group),
            fillOpacity: 0.8,
            r: points.length > 150 ? 2 : 3.5,
          }),
          ruleY(means, { y: 'value', x1: (d) => d.index - 0.28, x2: (d) => d.index + 0.28, strokeWidth: 1.5 }),
        ],
      };
    },
    points: {
      x: points.map(({ x }) => x),
      y: points.map(({ value }) => value),
      describe: (i) => [points[i]?.sample ?? '', formatFixed(points[i]?.value)],
    },
  };
}
