// Charts as files, at the sizes that journals ask for.
import { changeDpiBlob } from 'changedpi';
import { ProblemError } from '../../engine/base/problem.ts';
import { checkpoint, nextTurn, type Task } from '../../engine/base/task.ts';
import { withoutControls } from '../../engine/base/text.ts';
import type { Chart } from './chart.ts';
import { type Look, standalone } from './standalone.ts';
import { boxOf, canvasContext } from './svg.ts';

/** At this scale the type of the axes is 7.5 points, whatever the figure's width. */
export const MM_IN_UNIT = (0.625 * 25.4) / 72;
export const COLUMN_WIDTHS = { one: 85, two: 180 };

/** The chart as it is printed, `width` millimetres across. */
export async function printed(
  chart: Chart,
  look: Look,
  width: number,
  task: Task,
  madeOf: 'vectors' | 'pixels',
): Promise<SVGSVGElement> {
  const svg = await standalone(chart, look, width / MM_IN_UNIT, task, madeOf);
  svg.setAttribute('width', `${width}mm`);
  svg.setAttribute('height', `${(boxOf(svg).height * MM_IN_UNIT).toFixed(2)}mm`);
  return svg;
}

const PIECE = 500_000;

/** Its labels stay editable text. A heat map's is ten megabytes, and is written in pieces. */
export async function svgFile(svg: SVGSVGElement, task: Task): Promise<Blob> {
  await nextTurn();
  const text = new XMLSerializer().serializeToString(svg);
  const pieces: Blob[] = [];
  for (let start = 0, end = 0; start < text.length; start = end) {
    await checkpoint(task, 'Writing the figure', start / text.length);
    end = text.indexOf('>', start + PIECE) + 1 || text.length;
    pieces.push(new Blob([withoutControls(text.slice(start, end))]));
  }
  return new Blob(pieces, { type: 'image/svg+xml' });
}

/** The file records its resolution, so that it is placed at the right size. */
export async function pngFile(svg: SVGSVGElement, dotsPerInch: number, task: Task): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(await svgFile(svg, task));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { width, height } = boxOf(svg);
  const scale = (MM_IN_UNIT * dotsPerInch) / 25.4;
  const context = canvasContext(Math.round(width * scale), Math.round(height * scale));
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  const png = await new Promise<Blob | null>((resolve) => context.canvas.toBlob(resolve));
  if (!png) throw new ProblemError({ cause: 'The image is too large.', remedy: 'Choose a lower resolution.' });
  return changeDpiBlob(png, dotsPerInch);
}
