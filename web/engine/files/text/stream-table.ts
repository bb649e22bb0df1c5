import type { Matrix, TableOptions, TableSummary } from '#core';
import { type Core, withHandles } from '../../base/core.ts';
import { unpackCells } from '../../base/packed-cells.ts';
import { checkpoint, type Task } from '../../base/task.ts';
import { MEGABYTE, type MeteredSource } from '../bytes/chunks.ts';
import { baseName } from '../input.ts';
import { atLine, DELIMITER_CODES, type Delimiter } from './text-file.ts';
import { refuseTooManyRows } from './too-many-rows.ts';

/** The core copies what it is fed, and this much stays in the processor's cache. */
const PIECE = MEGABYTE / 4;

/** Feeds a file through the core's reader. The caller owns `values`. */
export function streamTable(
  core: Core,
  source: MeteredSource,
  options: TableOptions,
  task: Task,
): Promise<{ summary: TableSummary; values: Matrix }> {
  return withHandles(async (own) => {
    const reader = own(core.openTable(options));
    const label = `Reading ${baseName(source.name)}`;
    let fraction = 0;
    let [counted, isFirst] = [false, true];
    const chunks = source.chunks((reached) => {
      fraction = reached;
    }, true);
    try {
      for await (const chunk of chunks) {
        for (let at = 0; at < chunk.length; at += PIECE) core.feedTable(reader, chunk.subarray(at, at + PIECE));
        const likelyCells = (core.tableLine(reader) * options.valueColumns.length) / fraction;
        if (!counted && likelyCells > core.mostCells()) {
          counted = true;
          await refuseTooManyRows(core, source, options, task);
        }
        if (isFirst && !counted && fraction < 1) core.makeRoom(likelyCells);
        isFirst = false;
        await checkpoint(task, label, fraction);
      }
    } catch (error) {
      throw atLine(error, core.tableLine(reader));
    }
    return { summary: core.finishTable(reader), values: core.takeTableValues(reader) };
  });
}

/** The cells of some columns of a table of text, however long it is. */
export async function streamColumns(
  core: Core,
  source: MeteredSource,
  place: { delimiter: Delimiter; firstLine: number; endMarker?: string | undefined },
  columns: number[],
  task: Task,
): Promise<string[][]> {
  const textColumns = Uint32Array.from(new Set(columns)).sort();
  const { firstLine, endMarker } = place;
  const shape = {
    delimiter: DELIMITER_CODES[place.delimiter],
    firstLine,
    endMarker,
    width: Math.max(...columns) + 1,
    ragged: true,
  };
  const options = { ...shape, decimalMark: 0, valueColumns: new Uint32Array(), textColumns, missing: [] };
  const { summary, values } = await streamTable(core, source, options, task);
  values.delete();
  return columns.map((column) => unpackCells(summary.texts[textColumns.indexOf(column)] ?? new Uint8Array()));
}
