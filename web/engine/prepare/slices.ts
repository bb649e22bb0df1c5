import type { Matrix, Slice } from '#core';
import type { Core } from '../base/core.ts';
import { checkpoint, type Task } from '../base/task.ts';

const CELLS_PER_SLICE = 1_000_000;
/** The core gathers this many columns at a time. */
const FEWEST = 8;

/** Runs long work on a matrix a slice at a time, with progress and cancel between the slices. */
export class Slicer {
  readonly #core: Core;
  readonly #matrix: Matrix;
  readonly #task: Task;

  constructor(core: Core, matrix: Matrix, task: Task) {
    this.#core = core;
    this.#matrix = matrix;
    this.#task = task;
  }

  rows<T>(label: string, work: (rows: Slice) => T): Promise<T[]> {
    const [rows, columns] = this.#size();
    return this.#run(label, rows, columns, work);
  }

  columns<T>(label: string, work: (columns: Slice) => T): Promise<T[]> {
    const [rows, columns] = this.#size();
    return this.#run(label, columns, rows, work);
  }

  #size(): [number, number] {
    return [this.#core.matrixRowCount(this.#matrix), this.#core.matrixColumnCount(this.#matrix)];
  }

  async #run<T>(label: string, total: number, cellsEach: number, work: (slice: Slice) => T): Promise<T[]> {
    const count = FEWEST * Math.ceil(CELLS_PER_SLICE / FEWEST / Math.max(cellsEach, 1));
    const results: T[] = [];
    for (let first = 0; first < total; first += count) {
      await checkpoint(this.#task, label, first / total);
      results.push(work({ first, count }));
    }
    return results;
  }
}

export function joined(parts: Float64Array[]): Float64Array {
  const whole = new Float64Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
