import { changeDpiBlob } from 'changedpi';
import { ProblemError } from '../../engine/base/problem.ts';
import type { Table } from '../../engine/base/table.ts';
import { type TableFormat, tableFile } from '../../engine/export/file.ts';
import type { Raster } from '../plot/export.ts';
import type { Context } from '../worker/context.ts';

export const writeTable = ({ core, task }: Context, table: Table, format: TableFormat): Promise<Blob> =>
  tableFile(core, table, format, task);

/** The file records its resolution, so that it is placed at the right size. */
export async function writePng(_: Context, { width, height, bands }: Raster, dotsPerInch: number): Promise<Blob> {
  const canvas = new OffscreenCanvas(width, height);
  let png: Blob;
  try {
    let top = 0;
    for (const band of bands) {
      const pixels = new ImageData(new Uint8ClampedArray(await band.arrayBuffer()), width);
      canvas.getContext('2d', { willReadFrequently: true })?.putImageData(pixels, 0, top);
      top += pixels.height;
    }
    png = await canvas.convertToBlob();
  } catch {
    throw new ProblemError({ cause: 'The image is too large.', remedy: 'Choose a lower resolution.' });
  }
  return changeDpiBlob(png, dotsPerInch);
}
