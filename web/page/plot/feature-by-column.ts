// One feature's values along a second column: as boxes for the cells of a factorial design, as courses over time, or
// as a scatter with its slope.
import { dot, line, type Markish, rect, ruleX, ruleY, type ScaleOptions } from '@observablehq/plot';
import { extent, flatGroup, mean, quantile } from 'd3-array';
import { measurement } from '../../engine/model/terms.ts';
import type { Chart } from './chart.ts';
import { groupColours } from './colouring.ts';
import { type FeatureValues, type SampleValue, scattered } from './feature.ts';
import { formatFixed } from './format.ts';
import { briefAmong } from './sample-labels.ts';

/** Its levels are in the order to draw them. Each sample has one of them as its `level`. */
export interface Axis {
  name: string;
  levels: string[];
}

type Point = SampleValue & { x: number };
type Colour = (point: { group: number }) => string | undefined;

function chartOf(
  feature: FeatureValues,
  caption: string,
  points: Point[],
  x: ScaleOptions,
  marks: (colour: Colour) => Markish[],
): Chart {
  const { name, groups, order, unit } = feature;
  return {
    title: name,
    caption,
    showsGroups: groups.length > 1,
    plot({ theme, width }) {
      const colours = groupColours(theme, groups);
      const colour: Colour = ({ group }) => colours.get(groups[group]);
      return {
        height: width > 520 ? 320 : 250,
        x,
        y: { label: unit, grid: true, nice: true, inset: 6, ticks: 6 },
        color: { type: 'identity' },
        marks: [
          ...marks(colour),
          dot(points, { x: 'x', y: 'value', fill: colour, fillOpacity: 0.8, r: points.length > 150 ? 2 : 3 }),
        ],
      };
    },
    legend: (theme) =>
      groups.length > 1
        ? order.map((group) => ({
            label: briefAmong(order)(group),
            colour: groupColours(theme, groups).get(group) ?? '',
          }))
        : [],
    points: {
      x: points.map((point) => point.x),
      y: points.map(({ value }) => value),
      describe: (i) => [points[i]?.sample ?? '', formatFixed(points[i]?.value)],
    },
  };
}

const present = ({ samples }: FeatureValues): SampleValue[] => samples.filter(({ value }) => !Number.isNaN(value));

function byLevel({ name, levels }: Axis): ScaleOptions {
  const labels = levels.map(briefAmong(levels));
  return {
    label: name,
    domain: [-0.5, levels.length - 0.5],
    ticks: [...levels.keys()],
    tickFormat: (index: number) => labels[index] ?? '',
  };
}

export function cellsChart(feature: FeatureValues, axis: Axis): Chart {
  const { groups, order } = feature;
  const room = 0.8 / groups.length;
  const cells = flatGroup(
    present(feature),
    ({ group }) => group,
    ({ level }) => level,
  ).map(([group, level, members]) => {
    const [least, low, middle, high, most] = [0, 0.25, 0.5, 0.75, 1].map((share) =>
      quantile(members, share, ({ value }) => value),
    );
    const x = axis.levels.indexOf(level ?? '') + (order.indexOf(groups[group] ?? '') + 0.5) * room - 0.4;
    return { group, members, x, left: x - 0.4 * room, right: x + 0.4 * room, least, low, middle, high, most };
  });
  const points = cells.flatMap(({ members, x }) =>
    members.map((sample, i) => ({ ...sample, x: x + 0.5 * room * scattered(i) })),
  );
  return chartOf(
    feature,
    'A dot is a sample; a box holds the middle half, and its bar is the median.',
    points,
    byLevel(axis),
    (colour) => [
      ruleX(cells, { x: 'x', y1: 'least', y2: 'most', stroke: colour }),
      rect(cells, { x1: 'left', x2: 'right', y1: 'low', y2: 'high', fill: colour, fillOpacity: 0.15, stroke: colour }),
      ruleY(cells, { y: 'middle', x1: 'left', x2: 'right', strokeWidth: 1.5 }),
    ],
  );
}

export function courseChart(feature: FeatureValues, axis: Axis): Chart {
  const areNumbers = !axis.levels.map(measurement).some(Number.isNaN);
  const points = present(feature)
    .map((sample) => ({
      ...sample,
      x: areNumbers ? measurement(sample.level) : axis.levels.indexOf(sample.level ?? ''),
    }))
    .sort((a, b) => a.x - b.x);
  const means = flatGroup(
    points,
    ({ group }) => group,
    ({ x }) => x,
  ).map(([group, x, members]) => ({ group, x, value: mean(members, ({ value }) => value) }));
  const followed = points.filter(({ pair }) => pair !== undefined);
  const caption = `A dot is a sample, and a thick line a group’s mean${followed.length > 0 ? '; thin lines follow subjects' : ''}.`;
  return chartOf(feature, caption, points, areNumbers ? { label: axis.name, inset: 10 } : byLevel(axis), (colour) => [
    line(followed, {
      x: 'x',
      y: 'value',
      z: ({ pair, group }) => `${group} ${pair}`,
      stroke: colour,
      strokeWidth: 0.7,
      strokeOpacity: 0.5,
    }),
    line(means, { x: 'x', y: 'value', z: 'group', stroke: colour, strokeWidth: 2.2 }),
  ]);
}

/** Each group's line passes through its means, with the model's slope. */
export function slopeChart(feature: FeatureValues, column: string, slope = Number.NaN): Chart {
  const points = present(feature).map((sample) => ({ ...sample, x: measurement(sample.level) }));
  const ends = flatGroup(points, ({ group }) => group).flatMap(([group, members]) => {
    const [across = 0, up = 0] = [mean(members, ({ x }) => x), mean(members, ({ value }) => value)];
    return extent(members, ({ x }) => x).map((x = 0) => ({ group, x, value: up + slope * (x - across) }));
  });
  return chartOf(
    feature,
    `A dot is a sample${Number.isNaN(slope) ? '' : '; the line has the model’s slope'}.`,
    points,
    { label: column, inset: 10 },
    (colour) => [line(ends, { x: 'x', y: 'value', z: 'group', stroke: colour, strokeWidth: 2 })],
  );
}
