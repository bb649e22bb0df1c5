import type { RenderFunction } from '@observablehq/plot';
import { cross, range } from 'd3-array';
import { brief } from './sample-labels.ts';
import { svgElement, textWidth } from './svg.ts';
import type { Theme } from './theme.ts';

export interface PointLabel {
  x: number;
  y: number;
  text: string;
}

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const SIZE = 11;
const LONGEST = 18;
/** How far a label may move from its point, across and in rows up or down, nearest first. */
const MOVES = cross([0, 24, 56], range(-9, 10)).sort(
  ([across, rows], [otherAcross, otherRows]) =>
    Math.hypot(across, rows * SIZE) - Math.hypot(otherAcross, otherRows * SIZE),
);

/** Labels side by side need a space, or they read as one. */
const SPACE = 4;

const overlap = (a: Box, b: Box): boolean =>
  a.left < b.right + SPACE && b.left < a.right + SPACE && a.top < b.bottom && b.top < a.bottom;

const around = (x: number, y: number, reach: number): Box => ({
  left: x - reach,
  top: y - reach,
  right: x + reach,
  bottom: y + reach,
});

function placesAround(x: number, y: number, width: number, ring: number): Box[] {
  return MOVES.flatMap(([across, shift]) => {
    const [gap, top] = [across + ring + (shift === 0 ? 6 : 9), y + shift * (SIZE + 1) - SIZE / 2];
    return [x + gap, x - gap - width].map((left) => ({ left, top, right: left + width, bottom: top + SIZE }));
  });
}

export interface LabelOptions {
  /** The radius of the ring round each named point. */
  ring?: number;
  shorten?(text: string): string;
  /** Other points, which a label covers only if it has no other place. */
  avoid?: readonly Omit<PointLabel, 'text'>[];
}

/** A mark that rings and names points, the first in the best places. A label that finds no free place is left out. */
export function pointLabels(
  labels: readonly PointLabel[],
  theme: Theme,
  { ring = 2.4, shorten = (text) => brief(text, LONGEST), avoid = [] }: LabelOptions = {},
): RenderFunction {
  return (_index, scales, _values, { width, height, marginLeft, marginBottom }) => {
    const points = labels
      .map(({ x, y, text }) => ({ x: scales.x?.(x), y: scales.y?.(y), text: shorten(text) }))
      .filter(({ x, y }) => Number.isFinite(x + y));
    const taken = points.map(({ x, y }) => around(x, y, ring));
    const others = avoid.map(({ x, y }) => around(scales.x?.(x), scales.y?.(y), ring / 2));
    const isFree = (box: Box): boolean =>
      box.left > marginLeft &&
      box.right < width &&
      box.top > 0 &&
      box.bottom < height - marginBottom &&
      !taken.some((other) => overlap(box, other));

    const group = svgElement('g', { 'font-size': SIZE, 'text-anchor': 'start', fill: theme.ink });
    for (const { x, y, text } of points) {
      const places = placesAround(x, y, textWidth(text, SIZE), ring);
      const box =
        places.find((place) => isFree(place) && !others.some((other) => overlap(place, other))) ?? places.find(isFree);
      if (!box) continue;
      taken.push(box);
      const [x2, y2] = [box.left > x ? box.left - 1 : box.right + 1, box.top + SIZE / 2];
      const start = ring / Math.hypot(x2 - x, y2 - y);
      const leader = { x1: x + start * (x2 - x), y1: y + start * (y2 - y), x2, y2 };
      const halo = { stroke: theme.surface, 'stroke-width': 3, 'stroke-linejoin': 'round', 'paint-order': 'stroke' };
      group.prepend(svgElement('line', { ...leader, stroke: theme.muted, 'stroke-width': 0.6 }));
      group.append(
        svgElement('circle', { cx: x, cy: y, r: ring, fill: 'none', stroke: theme.ink, 'stroke-width': 0.8 }),
      );
      group.append(svgElement('text', { x: box.left, y: box.bottom - 1.5, ...halo }, text));
    }
    return group;
  };
}
