// Which features several lists share: a Venn diagram for up to three, and an UpSet plot beyond.
import { dot, link, type RenderFunction, rectY, ruleY, text } from '@observablehq/plot';
import { cross, max, range, ticks } from 'd3-array';
import { counted, formatCount, listed } from '../../../engine/base/text.ts';
import type { Region } from '../../../engine/comparisons/overlap.ts';
import type { Chart, Points } from '../../plot/chart.ts';
import { briefAmong } from '../../plot/sample-labels.ts';
import { svgElement, textWidth } from '../../plot/svg.ts';

const MOST_BARS = 30;
/** A comparison's name holds those of two groups. */
export const LONGEST_NAME = 36;

type Point = [x: number, y: number];

/** Circles of radius 1, and a place inside each region, by the indices of its lists. */
const VENNS: Record<number, { centres: Point[]; places: Record<string, Point> }> = {
  2: {
    centres: [
      [-0.55, 0],
      [0.55, 0],
    ],
    places: { 0: [-1, 0], 1: [1, 0], '0,1': [0, 0] },
  },
  3: {
    centres: [
      [-0.52, 0.45],
      [0.52, 0.45],
      [0, -0.45],
    ],
    places: {
      0: [-0.95, 0.7],
      1: [0.95, 0.7],
      2: [0, -0.98],
      '0,1': [0, 0.88],
      '0,2': [-0.63, -0.22],
      '1,2': [0.63, -0.22],
      '0,1,2': [0, 0.15],
    },
  },
};

export interface OverlapChart extends Chart {
  /** One for each of its points. */
  regions: Region[];
}

export function regionName({ lists }: Region, names: string[]): string {
  const held = listed(
    lists.map((list) => names[list] ?? ''),
    12,
  );
  return lists.length === names.length ? `In ${names.length > 2 ? 'all' : 'both'}` : `Only in ${held}`;
}

function pointsOf(
  regions: Region[],
  places: Point[],
  names: string[],
  indexAt: (x: number, y: number) => number,
): Points {
  const lines = regions.map((region) => [counted(region.rows.length, 'feature'), regionName(region, names)]);
  return {
    x: places.map(([x]) => x),
    y: places.map(([, y]) => y),
    describe: (index) => lines[index] ?? [],
    at: (x, y) => (regions[indexAt(x, y)] ? indexAt(x, y) : undefined),
  };
}

function venn(
  names: string[],
  found: Region[],
  { centres, places }: (typeof VENNS)[number],
): Omit<OverlapChart, 'title' | 'caption'> {
  const regions = Object.keys(places).map(
    (key) => found.find(({ lists }) => lists.join() === key) ?? { lists: key.split(',').map(Number), rows: [] },
  );
  const points = Object.values(places);
  const sizeOf = (list: number): number =>
    found.reduce((size, { lists, rows }) => size + (lists.includes(list) ? rows.length : 0), 0);
  // The first two colours mean groups A and B.
  const colourOf = (series: readonly string[], list: number): string => series[list + 2] ?? '';
  return {
    regions,
    points: pointsOf(regions, points, names, (x, y) =>
      Object.keys(places).indexOf(
        centres.flatMap(([across, up], list) => (Math.hypot(x - across, y - up) < 1 ? [list] : [])).join(),
      ),
    ),
    legend: ({ series }) =>
      names.map((name, list) => ({
        label: `${briefAmong(names, LONGEST_NAME)(name)} (${formatCount(sizeOf(list))})`,
        colour: colourOf(series, list),
      })),
    plot({ theme, width }) {
      const tall = centres.length > 2 ? 1.5 : 1.05;
      const unit = Math.min(100, width / 3.3);
      const circles: RenderFunction = (_, { x, y }) =>
        svgElement(
          'g',
          { 'fill-opacity': 0.18, 'stroke-width': 1.5 },
          ...centres.map(([across, up], list) => {
            const colour = colourOf(theme.series, list);
            return svgElement('circle', { cx: x?.(across), cy: y?.(up), r: unit, fill: colour, stroke: colour });
          }),
        );
      const counts = regions.map(({ rows }) => formatCount(rows.length));
      return {
        ...{ height: 2 * tall * unit, marginTop: 0, marginRight: 0, marginBottom: 0, marginLeft: 0 },
        x: { axis: null, domain: [-width / 2 / unit, width / 2 / unit] },
        y: { axis: null, domain: [-tall, tall] },
        marks: [circles, text(points, { text: counts, fontSize: 14, dy: -12 })],
      };
    },
  };
}

function upSet(names: string[], found: Region[]): Omit<OverlapChart, 'title' | 'caption'> {
  const regions = found.slice(0, MOST_BARS);
  const top = 1.12 * (max(regions, ({ rows }) => rows.length) ?? 1);
  const [bars, line] = [200, 17];
  // The grid of dots lies below zero on the bars' own scale.
  const depthOf = (list: number): number => (-(list + 0.9) * line * top) / bars;
  const labels = names.map(briefAmong(names, LONGEST_NAME));
  const columns = regions.map(({ lists, rows }, x) => ({ x, lists, size: rows.length }));
  const cells = cross(columns, range(names.length), ({ x, lists }, list) => ({
    x,
    y: depthOf(list),
    isIn: lists.includes(list),
  }));
  return {
    regions,
    points: pointsOf(
      regions,
      columns.map(({ x, size }) => [x, size]),
      names,
      (x) => Math.round(x),
    ),
    plot({ theme, width }) {
      const marginLeft = Math.max(54, 12 + (max(labels, (label) => textWidth(label)) ?? 0));
      const step = (width - marginLeft - 16) / Math.max(8, regions.length);
      const roomy = columns.filter(({ size }) => textWidth(formatCount(size), 10) < step);
      return {
        ...{ height: 20 + bars + line * (names.length + 0.5), marginBottom: 6, marginLeft },
        x: { axis: null, domain: [-0.6, Math.max(8, regions.length) - 0.4] },
        y: {
          label: 'Features',
          labelAnchor: 'top',
          domain: [depthOf(names.length - 0.4), top],
          ticks: ticks(0, top, 4).filter(Number.isInteger),
        },
        color: { type: 'identity' },
        marks: [
          rectY(columns, { x1: ({ x }) => x - 0.35, x2: ({ x }) => x + 0.35, y: 'size', fill: theme.accent }),
          ruleY([0], { stroke: theme.line }),
          text(roomy, { x: 'x', y: 'size', text: ({ size }) => formatCount(size), dy: -8, fontSize: 10 }),
          dot(cells, {
            x: 'x',
            y: 'y',
            r: Math.min(4.5, step / 2.4),
            fill: ({ isIn }) => (isIn ? theme.ink : theme.line),
          }),
          link(columns, { x: 'x', y1: ({ lists }) => depthOf(lists[0]), y2: ({ lists }) => depthOf(lists.at(-1)) }),
          text(labels, { y: (_, list) => depthOf(list), text: labels, frameAnchor: 'left', textAnchor: 'end', dx: -6 }),
        ],
      };
    },
  };
}

export function overlapChart(names: string[], regions: Region[], which: string): OverlapChart {
  const layout = VENNS[names.length];
  const cut = regions.length > MOST_BARS ? ` These are the ${MOST_BARS} largest of ${regions.length}.` : '';
  const how = layout ? '' : ` Each bar counts those in just the lists dotted below it.${cut}`;
  return {
    title: 'Overlap of the lists',
    caption: `The features that ${which}.${how} A feature missing from a list may only have missed its threshold.`,
    ...(layout ? venn(names, regions, layout) : upSet(names, regions)),
  };
}
