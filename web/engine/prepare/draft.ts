import { range } from 'd3-array';
import type { Matrix } from '#core';
import type { Core } from '../base/core.ts';
import type { Task } from '../base/task.ts';
import { type Dataset, hasIntensity } from '../read/study.ts';
import type { Prepared, PreparedDescription } from './prepared.ts';
import { Slicer } from './slices.ts';

export function kindOf({ scale, probeClasses }: Dataset): PreparedDescription['kind'] {
  return probeClasses?.some((probe) => probe !== 'endogenous') ? 'nanostring' : scale;
}

/** A matrix being prepared. It keeps the description in step with the values. */
export class Draft implements Prepared {
  readonly core: Core;
  readonly dataset: Dataset;
  readonly values: Matrix;
  readonly slices: Slicer;
  readonly description: PreparedDescription;
  counts: Prepared['counts'];

  constructor(core: Core, dataset: Dataset, values: Matrix, task: Task) {
    this.core = core;
    this.dataset = dataset;
    this.values = values;
    this.slices = new Slicer(core, values, task);
    this.description = {
      features: Uint32Array.from(range(dataset.ids.length)),
      samples: Uint32Array.from(range(dataset.samples.length)),
      hasIntensity: hasIntensity(dataset.scale),
      kind: kindOf(dataset),
      notices: [],
      steps: [],
      flags: [],
    };
  }

  get rowCount(): number {
    return this.description.features.length;
  }

  /** The names of the columns that remain. */
  get sampleNames(): string[] {
    return Array.from(this.description.samples, (sample) => this.dataset.samples[sample] ?? '');
  }

  /** Records something that was done to the values. */
  did(text: string): void {
    this.description.steps.push(text);
    this.description.notices.push({ level: 'info', text });
  }

  warn(text: string): void {
    this.description.notices.push({ level: 'warning', text });
  }

  keepRows(rows: Uint32Array): void {
    const { features } = this.description;
    this.core.keepRows(this.values, rows);
    this.description.features = rows.map((row) => features[row] ?? 0);
  }

  delete(): void {
    this.values.delete();
  }
}
