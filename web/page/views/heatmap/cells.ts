import { range } from 'd3-array';
import type { Frame } from '../../plot/chart.ts';
import { canvasImage } from '../../plot/dense.ts';
import { stepOf } from '../../plot/ramps.ts';
import { canvasContext, longPath, svgElement } from '../../plot/svg.ts';
import type { Box, Grid } from './grid.ts';

/** Each colour as one pixel of an ImageData. */
function pixelsOf(colours: readonly string[]): Uint32Array {
  const context = canvasContext(colours.length, 1);
  colours.forEach((colour, x) => {
    context.fillStyle = colour;
    context.fillRect(x, 0, 1, 1);
  });
  return new Uint32Array(context.getImageData(0, 0, colours.length, 1).data.buffer);
}

/** Cells that share a pixel are averaged, so that none is skipped. */
function binned({ values, rows, columns }: Grid, width: number, height: number): Float32Array {
  const [sums, counts] = [new Float32Array(width * height), new Float32Array(width * height)];
  const count = columns.order.length;
  const across = new Uint32Array(count);
  columns.order.forEach((column, place) => {
    across[column] = (place * width) / count;
  });
  rows.order.forEach((row, place) => {
    const start = width * Math.floor((place * height) / rows.order.length);
    for (let column = 0; column < count; column++) {
      const value = values[row * count + column] ?? Number.NaN;
      if (Number.isNaN(value)) continue;
      const bin = start + (across[column] ?? 0);
      sums[bin] = (sums[bin] ?? 0) + value;
      counts[bin] = (counts[bin] ?? 0) + 1;
    }
  });
  for (let bin = 0; bin < sums.length; bin++) sums[bin] = (sums[bin] ?? 0) / (counts[bin] ?? 0);
  return sums;
}

const cellsWithin = ({ columns, rows }: Grid, width: number, height: number): [number, number] => [
  Math.min(Math.ceil(width), columns.order.length),
  Math.min(Math.ceil(height), rows.order.length),
];

/** A file is written a path at a time. */
const MOST_CELLS_IN_PATH = 2000;

/** The cells as rectangles, a few paths to a colour, and no smaller than a unit of the drawing. */
function vectorCells(grid: Grid, box: Box, { theme }: Frame): SVGElement {
  const [across, down] = cellsWithin(grid, box.width, box.height);
  const { ramp, low, high } = grid.colours;
  const fills = [...ramp, theme.faint];
  const byFill = fills.map((): number[] => []);
  binned(grid, across, down).forEach((mean, cell) => {
    byFill[Number.isNaN(mean) ? ramp.length : stepOf(mean, low, high)]?.push(cell);
  });
  const [starts, ends] = [range(across).map((x) => `M${x} `), range(down).map((y) => `${y}h1v1h-1z`)];
  const outline = (cell: number): string => `${starts[cell % across]}${ends[Math.floor(cell / across)]}`;
  const paths = byFill.flatMap((cells, step) =>
    range(0, cells.length, MOST_CELLS_IN_PATH).map((first) =>
      longPath({ fill: fills[step] }, () =>
        cells
          .slice(first, first + MOST_CELLS_IN_PATH)
          .map(outline)
          .join(''),
      ),
    ),
  );
  const transform = `translate(${box.x},${box.y}) scale(${box.width / across},${box.height / down})`;
  return svgElement('g', { transform, 'shape-rendering': 'crispEdges' }, ...paths);
}

/** A pixel for each cell, or for several where there are more cells than this many pixels. */
function pixelCells(grid: Grid, width: number, height: number, { theme }: Frame): HTMLCanvasElement {
  const context = canvasContext(...cellsWithin(grid, width, height));
  const image = context.createImageData(context.canvas.width, context.canvas.height);
  const { ramp, low, high } = grid.colours;
  const palette = pixelsOf([...ramp, theme.faint]);
  const pixels = new Uint32Array(image.data.buffer);
  const means = binned(grid, image.width, image.height);
  for (let i = 0; i < pixels.length; i++) {
    const mean = means[i] ?? Number.NaN;
    pixels[i] = palette[Number.isNaN(mean) ? ramp.length : stepOf(mean, low, high)] ?? 0;
  }
  context.putImageData(image, 0, 0);
  return context.canvas;
}

export function drawCells(grid: Grid, box: Box, frame: Frame): SVGElement {
  if (frame.exporting === 'vectors') return vectorCells(grid, box, frame);
  if (frame.exporting) {
    const image = canvasImage(pixelCells(grid, box.width, box.height, frame), box, frame);
    return svgElement('g', { style: 'image-rendering:pixelated' }, image);
  }
  const full = canvasContext(Math.ceil(box.width * frame.pixelRatio), Math.ceil(box.height * frame.pixelRatio));
  const { width, height } = full.canvas;
  // Enlarged here, because the browser would blur the cells.
  full.imageSmoothingEnabled = false;
  full.drawImage(pixelCells(grid, width, height, frame), 0, 0, width, height);
  return canvasImage(full.canvas, box, frame);
}
