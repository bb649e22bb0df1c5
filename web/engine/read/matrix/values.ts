import type { Matrix } from '#core';
import type { Core } from '../../base/core.ts';
import type { Task } from '../../base/task.ts';

/** Up to this size (128 MB) a spare copy costs less than reading the file again. */
const MOST_CELLS_COPIED = 16_000_000;

/** Owns a matrix as it was read, and knows how to read it again. */
export class Values {
  readonly #core: Core;
  readonly #read: (task: Task) => Promise<Matrix>;
  #matrix: Matrix | undefined;
  #deleted = false;

  constructor(core: Core, matrix: Matrix, read: (task: Task) => Promise<Matrix>) {
    this.#core = core;
    this.#matrix = matrix;
    this.#read = read;
  }

  /** A matrix that the caller owns: a copy, or the only one if it is large. */
  async take(task: Task): Promise<Matrix> {
    if (this.#deleted) throw new Error('The study was deleted');
    const matrix = this.#matrix;
    if (!matrix) return this.#read(task);
    const cells = this.#core.matrixRowCount(matrix) * this.#core.matrixColumnCount(matrix);
    if (cells <= MOST_CELLS_COPIED) return this.#core.cloneMatrix(matrix);
    this.#matrix = undefined;
    return matrix;
  }

  delete(): void {
    this.#matrix?.delete();
    this.#matrix = undefined;
    this.#deleted = true;
  }
}
