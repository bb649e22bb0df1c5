import type { Frame } from '../../plot/chart.ts';
import { canvasImage } from '../../plot/dense.ts';
import { stepOf } from '../../plot/ramps.ts';
import { canvasContext, svgElement } from '../../plot/svg.ts';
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

/** In a file the cells are rectangles, one path to a colour, and no smaller than a unit of the drawing. */
function vectorCells(grid: Grid, box: Box, { theme }: Frame): SVGElement {
  const across = Math.min(Math.ceil(box.width), grid.columns.order.length);
  const down = Math.min(Math.ceil(box.height), grid.rows.order.length);
  const { ramp, low, high } = grid.colours;
  const paths = new Map<string, string>();
  binned(grid, across, down).forEach((mean, i) => {
    const fill = ramp[stepOf(mean, low, high)] ?? theme.faint;
    paths.set(fill, `${paths.get(fill) ?? ''}M${i % across} ${Math.floor(i / across)}h1v1h-1z`);
  });
  const transform = `translate(${box.x},${box.y}) scale(${box.width / across},${box.height / down})`;
  const cells = Array.from(paths, ([fill, d]) => svgElement('path', { fill, d }));
  return svgElement('g', { transform, 'shape-rendering': 'crispEdges' }, ...cells);
}

export function drawCells(grid: Grid, box: Box, frame: Frame): SVGElement {
  if (frame.exporting) return vectorCells(grid, box, frame);
  const full = canvasContext(Math.ceil(box.width * frame.pixelRatio), Math.ceil(box.height * frame.pixelRatio));
  const small = canvasContext(
    Math.min(full.canvas.width, grid.columns.order.length),
    Math.min(full.canvas.height, grid.rows.order.length),
  );
  const image = small.createImageData(small.canvas.width, small.canvas.height);
  const { ramp, low, high } = grid.colours;
  const palette = pixelsOf([...ramp, frame.theme.faint]);
  const pixels = new Uint32Array(image.data.buffer);
  const means = binned(grid, image.width, image.height);
  for (let i = 0; i < pixels.length; i++) {
    const mean = means[i] ?? Number.NaN;
    pixels[i] = palette[Number.isNaN(mean) ? ramp.length : stepOf(mean, low, high)] ?? 0;
  }
  small.putImageData(image, 0, 0);
  // Enlarged here, because the browser would blur the cells.
  full.imageSmoothingEnabled = false;
  full.drawImage(small.canvas, 0, 0, full.canvas.width, full.canvas.height);
  return canvasImage(full.canvas, box, frame);
}
