import { group } from 'd3-array';
import type { Chart, Frame } from '../../plot/chart.ts';
import { colourings } from '../../plot/colouring.ts';
import { formatFixed } from '../../plot/format.ts';
import { brief, briefAmong, LABEL_SIZE, labelRoom, labelsFit } from '../../plot/sample-labels.ts';
import { svgElement } from '../../plot/svg.ts';
import type { Theme } from '../../plot/theme.ts';
import { drawCells } from './cells.ts';
import { dendrogramPath } from './dendrogram.ts';
import type { Box, Grid } from './grid.ts';

const TREE = 56;
const BAR = 13;
const GAP = 3;
const TITLE = 22;
const WIDEST_CELL = 60;
const SMALLEST_TYPE = 6;

/** Its x and y scales count columns and rows in the order drawn. */
export interface GridChart extends Chart {
  grid: Grid;
}

function layOut({ rows, columns, tracks, height }: Grid, frameWidth: number) {
  const x = TITLE + (rows.tree ? TREE : 0);
  const y = 4 + (columns.tree ? TREE : 0) + BAR * tracks.length + GAP;
  const nameRows = labelsFit(rows.order.length, height(frameWidth));
  const right = Math.max(labelRoom(nameRows ? rows.names : []), ...tracks.map(({ name }) => 1.1 * labelRoom([name])));
  const width = Math.max(40, Math.min(frameWidth - x - right, WIDEST_CELL * columns.order.length));
  const columnType = Math.min(LABEL_SIZE, width / columns.order.length);
  const nameColumns = columnType >= SMALLEST_TYPE;
  const below = TITLE + (nameColumns ? labelRoom(columns.names, columnType) : 0);
  return { box: { x, y, width, height: height(width) }, nameRows, nameColumns, below };
}

const label = (name: string, attributes: Record<string, string | number>): SVGElement =>
  svgElement('text', { 'font-size': LABEL_SIZE, dy: '0.35em', 'text-anchor': 'start', ...attributes }, name);

function rowLabels({ rows: { order, names } }: Grid, { x, y, width, height }: Box): SVGElement[] {
  const short = briefAmong(names);
  return order.map((row, place) =>
    label(short(names[row] ?? ''), { x: x + width + 5, y: y + ((place + 0.5) * height) / order.length }),
  );
}

function columnLabels({ columns: { order, names } }: Grid, { x, y, width, height }: Box): SVGElement[] {
  const [short, size] = [briefAmong(names), Math.min(LABEL_SIZE, width / order.length)];
  return order.map((column, place) => {
    const transform = `translate(${x + ((place + 0.5) * width) / order.length},${y + height + 5}) rotate(-90)`;
    return label(short(names[column] ?? ''), { transform, 'font-size': size, 'text-anchor': 'end' });
  });
}

function bars({ tracks, columns: { order } }: Grid, box: Box, { theme, exporting }: Frame): SVGElement[] {
  // Smoothing thousands of edges is slow in print, where every cell has pixels of its own.
  const edges = exporting ? 'crispEdges' : undefined;
  const step = box.width / order.length;
  return colourings(tracks, theme).flatMap(({ colourOf }, index) => {
    const y = box.y - GAP - BAR * (tracks.length - index);
    const cell = (place: number): string =>
      `M${(box.x + place * step).toFixed(2)},${y}h${step.toFixed(2)}v${BAR - 2}h${-step.toFixed(2)}z`;
    const byColour = group(order.keys(), (place) => colourOf(order[place] ?? 0));
    return [
      ...Array.from(byColour, ([fill, places]) =>
        svgElement('path', { fill, d: places.map(cell).join(''), 'shape-rendering': edges }),
      ),
      label(brief(tracks[index]?.name ?? ''), { x: box.x + box.width + 5, y: y + BAR / 2 - 1, 'font-weight': 'bold' }),
    ];
  });
}

function trees({ rows, columns, tracks }: Grid, { x, y, width, height }: Box, theme: Theme): SVGElement[] {
  const foot = y - 2 * GAP - BAR * tracks.length;
  const reach = TREE - GAP;
  const paths = [
    rows.tree && dendrogramPath(rows.tree, (place, level) => [x - GAP - level * reach, y + place * height]),
    columns.tree && dendrogramPath(columns.tree, (place, level) => [x + place * width, foot - level * reach]),
  ];
  return paths.flatMap((d) =>
    d ? svgElement('path', { d, fill: 'none', stroke: theme.muted, 'stroke-width': 0.8 }) : [],
  );
}

function plot(grid: Grid, frame: Frame): ReturnType<Chart['plot']> {
  const { box, nameRows, nameColumns, below } = layOut(grid, frame.width);
  const draw = () =>
    svgElement(
      'g',
      {},
      drawCells(grid, box, frame),
      ...bars(grid, box, frame),
      ...trees(grid, box, frame.theme),
      ...(nameRows ? rowLabels(grid, box) : []),
      ...(nameColumns ? columnLabels(grid, box) : []),
    );
  return {
    height: box.y + box.height + below,
    marginTop: box.y,
    marginLeft: box.x,
    marginRight: frame.width - box.x - box.width,
    marginBottom: below,
    x: { domain: [0, grid.columns.order.length], ticks: [], label: grid.columns.title },
    y: { domain: [grid.rows.order.length, 0], ticks: [], label: grid.rows.title },
    marks: [draw],
  };
}

export function gridChart(grid: Grid): GridChart {
  const { label, ramp, low, high, decimals } = grid.colours;
  const hasGaps = grid.values.includes(Number.NaN);
  return {
    grid,
    showsGroups: true,
    title: grid.title,
    caption: grid.caption,
    plot: (frame) => plot(grid, frame),
    legend: (theme) => [
      { label, ramp, from: `≤ ${formatFixed(low, decimals)}`, to: `≥ ${formatFixed(high, decimals)}` },
      ...(hasGaps ? [{ label: 'missing', colour: theme.faint, shape: 'square' } as const] : []),
      ...colourings(grid.tracks, theme).flatMap(({ legend }) => legend),
      ...(grid.notes ?? []),
    ],
  };
}
