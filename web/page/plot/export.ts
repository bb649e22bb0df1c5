// Charts as files: always dark on white, with their title and legend.
import { withoutControls } from '../../engine/base/text.ts';
import { type Chart, drawChart, grow } from './chart.ts';
import { canvasContext, svgElement } from './svg.ts';
import { LIGHT } from './theme.ts';

const WIDTH = 640;
const MARGIN = 8;
/** 2,560 pixels across: over 300 dots an inch at a journal's full page width. */
const PNG_SCALE = 4;

function standalone(chart: Chart, width: number, pixelRatio: number): SVGSVGElement {
  const svg = drawChart(chart, { theme: LIGHT, width: width - MARGIN, pixelRatio, exporting: true });
  grow(svg, { top: 30, bottom: 6, left: MARGIN });
  const { x, y, height } = svg.viewBox.baseVal;
  const heading = { x: 12, y: y + 22, 'font-size': 14, 'font-weight': 'bold', 'text-anchor': 'start' };
  svg.prepend(
    svgElement('rect', { x, y, width, height, fill: LIGHT.surface }),
    svgElement('text', heading, chart.title),
  );
  return svg;
}

const serialise = (svg: SVGSVGElement): string => withoutControls(new XMLSerializer().serializeToString(svg));

/** The chart as the text of an SVG file, whose labels stay editable text. */
export const chartSvg = (chart: Chart, width = WIDTH): string => serialise(standalone(chart, width, 3));

export async function chartPng(chart: Chart, width = WIDTH): Promise<Blob> {
  const svg = standalone(chart, width, PNG_SCALE);
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([serialise(svg)], { type: 'image/svg+xml' }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const context = canvasContext(width * PNG_SCALE, Math.ceil(svg.viewBox.baseVal.height * PNG_SCALE));
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  return new Promise((resolve, reject) =>
    context.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The image is too large')))),
  );
}
