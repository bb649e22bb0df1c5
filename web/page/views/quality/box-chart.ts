import { dot, gridY, line, ruleY, text } from '@observablehq/plot';
import { ascending, range } from 'd3-array';
import type { SampleBox } from '#core';
import type { Quality } from '../../../engine/quality/index.ts';
import type { Track } from '../../../engine/quality/tracks.ts';
import type { Chart } from '../../plot/chart.ts';
import { colouring } from '../../plot/colouring.ts';
import { formatFixed } from '../../plot/format.ts';
import {
  brief,
  briefAmong,
  describeSample,
  flaggedColumns,
  LABEL_SIZE,
  labelRoom,
  labelsFit,
  subsetNote,
} from '../../plot/sample-labels.ts';

const KINDS = {
  distributions: {
    title: 'Distributions',
    caption: 'Normalised samples have similar boxes.',
    label: 'log2 value',
  },
  relative: {
    title: 'Relative log expression',
    caption: 'A sound sample has a short box centred on 0; a degraded one is tall or off centre.',
    label: 'log2 value − feature’s median',
  },
};

/** Where each sample stands when those of one level are together. */
function placesBy(track: Track | undefined, count: number): number[] {
  const key = (sample: number) => track?.numbers?.[sample] ?? track?.levels.indexOf(track.labels[sample] ?? '');
  const keys = range(count).map(key);
  const places = new Array<number>(count);
  range(count)
    .sort((a, b) => ascending(keys[a], keys[b]) || a - b)
    .forEach((sample, place) => {
      places[sample] = place;
    });
  return places;
}

export function boxChart(
  quality: Quality,
  kind: keyof typeof KINDS,
  track: Track | undefined = quality.tracks[0],
): Chart {
  const { samples, [kind]: boxes } = quality;
  const { title, caption, label } = KINDS[kind];
  const places = placesBy(track, samples.length);
  const medians = boxes.map(({ median }) => median);
  const summary = (box?: SampleBox): string =>
    `median ${formatFixed(box?.median)}, quartiles ${formatFixed(box?.lowerQuartile)} to ${formatFixed(box?.upperQuartile)}`;
  return {
    title,
    caption: `${caption} Boxes span the quartiles, and whiskers 5% to 95%; a triangle marks a flagged sample.${subsetNote(quality)}`,
    points: {
      x: places,
      y: medians,
      describe: (sample) => [...describeSample(quality, sample), summary(boxes[sample])],
    },
    legend: (theme) => colouring(track, theme).legend,
    plot({ theme, width }) {
      const { colourOf } = colouring(track, theme);
      const room = (width - 70) / samples.length;
      const thickness = Math.min(28, room < 3 ? room : room * 0.72);
      const named = labelsFit(samples.length, width - 70);
      const marginBottom = named ? 22 + labelRoom(samples) : 28;
      // One broken line for each colour, not an element for each sample, keeps thousands of boxes quick.
      const strokes = (ends: (box: SampleBox, x: number) => [number, number][], stroke = colourOf) =>
        boxes.flatMap((box, sample) =>
          [...ends(box, places[sample] ?? 0), [Number.NaN, Number.NaN]].map(([x, y]) => ({
            x,
            y,
            stroke: stroke(sample),
          })),
        );
      const upright = (from: keyof SampleBox, to: keyof SampleBox) =>
        strokes((box, x) => [
          [x, box[from]],
          [x, box[to]],
        ]);
      const half = thickness / room / 2;
      const middles = strokes(
        ({ median }, x) => [
          [x - half, median],
          [x + half, median],
        ],
        () => theme.ink,
      );
      const style = { x: 'x', y: 'y', stroke: 'stroke', strokeLinecap: 'butt' };
      return {
        height: 240 + marginBottom,
        marginBottom,
        x: {
          domain: [-0.5, samples.length - 0.5],
          ticks: [],
          label: track ? `Samples, by ${brief(track.name)}` : 'Samples',
        },
        y: { label, insetTop: 12, insetBottom: 4 },
        color: { type: 'identity' },
        marks: [
          gridY({ stroke: theme.line, strokeOpacity: 0.5 }),
          text(named ? samples : [], {
            x: (_, sample) => places[sample],
            text: briefAmong(samples),
            frameAnchor: 'bottom',
            dy: 4,
            rotate: -90,
            textAnchor: 'end',
            lineAnchor: 'middle',
            fontSize: LABEL_SIZE,
          }),
          ruleY(kind === 'relative' ? [0] : [], { stroke: theme.muted }),
          line(upright('low', 'high'), {
            ...style,
            strokeWidth: Math.min(1, room),
            strokeOpacity: room < 3 ? 0.35 : 1,
          }),
          line(upright('lowerQuartile', 'upperQuartile'), { ...style, strokeWidth: thickness }),
          line(middles, { ...style, strokeWidth: 1.5 }),
          dot(flaggedColumns(quality), {
            x: (sample: number) => places[sample],
            frameAnchor: 'top',
            symbol: 'triangle',
            rotate: 180,
            r: 3.5,
            fill: theme.ink,
          }),
        ],
      };
    },
  };
}
