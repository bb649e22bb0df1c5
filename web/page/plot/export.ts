// Charts as files: always dark on white, with their title and legend.
import { withoutControls } from '../../engine/base/text.ts';
import type { Chart } from './chart.ts';
import { type Look, standalone } from './standalone.ts';
import { canvasContext } from './svg.ts';

const WIDTH = 640;
/** 2,560 pixels across: over 300 dots an inch at a journal's full page width. */
const PNG_SCALE = 4;

const serialise = (svg: SVGSVGElement): string => withoutControls(new XMLSerializer().serializeToString(svg));

/** The chart as the text of an SVG file, whose labels stay editable text. */
export const chartSvg = (chart: Chart, look: Look, width = WIDTH): string => serialise(standalone(chart, look, width));

export async function chartPng(chart: Chart, look: Look, width = WIDTH): Promise<Blob> {
  const svg = standalone(chart, look, width);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([serialise(svg)], { type: 'image/svg+xml' }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const context = canvasContext(width * PNG_SCALE, Math.ceil(svg.viewBox.baseVal.height * PNG_SCALE));
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  return new Promise((resolve, reject) =>
    context.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The image is too large')))),
  );
}
