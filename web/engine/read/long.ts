// Makes a matrix of measurements that are listed one by one, each with its feature and its sample.
import type { Matrix } from '#core';
import type { Core } from '../base/core.ts';
import type { SheetColumn } from '../plan/plan.ts';

/** Numbers names from 0, in the order in which they first come. */
export class Numbering {
  readonly #places = new Map<string, number>();

  of(name: string): number {
    const place = this.#places.get(name) ?? this.#places.size;
    this.#places.set(name, place);
    return place;
  }

  get names(): string[] {
    return [...this.#places.keys()];
  }
}

export class LongTable {
  readonly features = new Numbering();
  readonly samples = new Numbering();
  readonly #rows: number[] = [];
  readonly #columns: number[] = [];
  readonly #values: number[] = [];
  /** For each column of the sheet, what each sample has in it; null where its measurements disagree. */
  readonly #facts = new Map<string, Map<string, string | null>>();

  add(feature: string, sample: string, value: number): void {
    this.#rows.push(this.features.of(feature));
    this.#columns.push(this.samples.of(sample));
    this.#values.push(value);
  }

  describe(sample: string, name: string, fact: string | undefined): void {
    if (!fact) return;
    const facts = this.#facts.get(name) ?? new Map<string, string | null>();
    facts.set(sample, facts.has(sample) && facts.get(sample) !== fact ? null : fact);
    this.#facts.set(name, facts);
  }

  get size(): number {
    return this.#values.length;
  }

  /** The facts that are the same in all the measurements of each sample. */
  get sheet(): SheetColumn[] {
    const samples = this.samples.names;
    return [...this.#facts]
      .filter(([, facts]) => ![...facts.values()].includes(null))
      .map(([name, facts]) => ({ name, values: samples.map((sample) => facts.get(sample) ?? undefined) }));
  }

  /** Repeated measurements are averaged. The caller owns the matrix. */
  matrix(core: Core): Matrix {
    const shape = [this.features.names.length, this.samples.names.length] as const;
    core.requireWithinLimit(...shape);
    const [rows, columns] = [Uint32Array.from(this.#rows), Uint32Array.from(this.#columns)];
    return core.gatherCells(...shape, rows, columns, Float64Array.from(this.#values));
  }
}
