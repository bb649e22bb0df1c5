// Charts as files, at the sizes that journals ask for.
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

/** Its labels stay editable text. It takes the outlines out of `svg`: a heat map's are too long to go through a serialiser. */
export async function svgFile(svg: SVGSVGElement): Promise<Blob> {
  const outlines = Array.from(svg.getElementsByTagName('path'), (path) => {
    const outline = path.getAttribute('d') ?? '';
    path.removeAttribute('d');
    return ` d="${outline}"`;
  });
  await nextTurn();
  const around = withoutControls(new XMLSerializer().serializeToString(svg)).split(/(?<=<path)/);
  return new Blob(
    around.flatMap((text, i) => [text, outlines[i] ?? '']),
    { type: 'image/svg+xml' },
  );
}

const PIXELS_IN_BAND = 3e5;

/** A figure's pixels, as RGBA, in bands from the top. */
export interface Raster {
  width: number;
  height: number;
  bands: Blob[];
}

/** At print resolution a figure can be a hundred megabytes, so it is painted a band at a time. */
export async function rasterOf(svg: SVGSVGElement, dotsPerInch: number, task: Task): Promise<Raster> {
  const image = new Image();
  image.src = URL.createObjectURL(await svgFile(svg));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = (MM_IN_UNIT * dotsPerInch) / 25.4;
  const [width, height] = [Math.round(boxOf(svg).width * scale), Math.round(boxOf(svg).height * scale)];
  const rows = Math.ceil(PIXELS_IN_BAND / width);
  const context = canvasContext(width, rows, { willReadFrequently: true });
  const bands: Blob[] = [];
  for (let top = 0; top < height; top += rows) {
    await checkpoint(task, 'Painting the figure', top / height);
    context.clearRect(0, 0, width, rows);
    context.drawImage(image, 0, -top, width, height);
    bands.push(new Blob([context.getImageData(0, 0, width, rows).data]));
  }
  return { width, height, bands };
}
