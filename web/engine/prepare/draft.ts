import { range } from 'd3-array';
import type { Matrix } from '#core';
import { type Core, guarding } from '../base/core.ts';
import type { Remedy } from '../base/finding.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { type Dataset, hasIntensity, type Study } from '../read/study.ts';
import type { Preparation, Scope } from './preparation.ts';
import type { Filtered, Prepared, PreparedDescription } from './prepared.ts';
import type { Recipe, Step } from './recipe.ts';
import { Slicer } from './slices.ts';

export function kindOf({ scale, probeClasses }: Dataset): PreparedDescription['kind'] {
  return scale !== 'ct' && probeClasses?.some((probe) => probe !== 'endogenous') ? 'nanostring' : scale;
}

/** A matrix being prepared. It keeps the description and the recipe in step with the values. */
export class Draft implements Prepared {
  readonly core: Core;
  readonly dataset: Dataset;
  readonly values: Matrix;
  readonly task: Task;
  readonly scope: Scope;
  /** The samples that the user excluded. */
  excluded: Preparation['excluded'] = [];
  readonly slices: Slicer;
  readonly description: PreparedDescription;
  counts: Prepared['counts'];
  recipe: Recipe;

  static async of(core: Core, study: Study, task: Task, scope: Scope): Promise<Draft> {
    const { dataset, pending } = study.description;
    if (!dataset) throw new ProblemError(pending ?? { cause: 'There is no expression matrix.' });
    const draft = new Draft(core, dataset, await study.takeValues(task), task, scope);
    const { samples } = scope;
    if (samples) await guarding(draft, () => draft.keepColumns(samples));
    return draft;
  }

  constructor(core: Core, dataset: Dataset, values: Matrix, task: Task, scope: Scope) {
    this.task = task;
    this.scope = scope;
    this.core = core;
    this.dataset = dataset;
    this.values = values;
    this.slices = new Slicer(core, values, task);
    this.description = {
      features: new Uint32Array(range(dataset.ids.length)),
      samples: new Uint32Array(range(dataset.samples.length)),
      hasIntensity: hasIntensity(dataset.scale),
      kind: kindOf(dataset),
      notices: [],
      steps: [],
      choices: {},
      summary: [],
      filtered: [],
      laneChecks: [],
      flags: [],
    };
    this.recipe = { kind: this.description.kind, ids: dataset.ids, steps: [] };
  }

  get rowCount(): number {
    return this.description.features.length;
  }

  /** The names of the columns that remain. */
  get sampleNames(): string[] {
    return Array.from(this.description.samples, (sample) => this.dataset.samples[sample] ?? '');
  }

  /** Codes for the dataset's samples, cut down to the columns that remain. */
  ofSamples(codes: number[] | undefined): Int32Array {
    return Int32Array.from(this.description.samples, (sample) => codes?.[sample] ?? -1);
  }

  get groups(): Int32Array {
    return this.ofSamples(this.scope.groups);
  }

  /** Records something that was done to the values, with the ways to undo it. */
  did(text: string, remedies?: Remedy[], kind?: string): void {
    this.description.steps.push(text);
    this.description.notices.push({ level: 'info', text, remedies, kind });
  }

  warn(text: string, remedies?: Remedy[], kind?: string): void {
    this.description.notices.push({ level: 'warning', text, remedies, kind });
  }

  /** Adds a step to the recipe, and gives it back to be applied. */
  learnt<S extends Step>(step: S): S {
    this.recipe.steps.push(step);
    return step;
  }

  keepRows(rows: Uint32Array): void {
    this.core.keepRows(this.values, rows);
    this.keptRows(rows);
  }

  /** Keeps these rows, and records why the rest left. `seenIn` has a value for every row. */
  filterRows(rows: Uint32Array, why: Omit<Filtered, 'features'>): void {
    this.recordFiltered(rows, why);
    this.keepRows(rows);
  }

  recordFiltered(rows: Uint32Array, { reason, seenIn }: Omit<Filtered, 'features'>): void {
    const isLeft = new Uint8Array(this.rowCount).fill(1);
    for (const row of rows) isLeft[row] = 0;
    const left = (all: Uint32Array): Uint32Array => all.filter((_, row) => isLeft[row]);
    this.description.filtered.push({
      features: left(this.description.features),
      reason,
      seenIn: seenIn && left(seenIn),
    });
  }

  /** Records that the core has kept only these rows. */
  keptRows(rows: Uint32Array): void {
    const { features } = this.description;
    this.description.features = rows.map((row) => features[row] ?? 0);
    this.learnt({ step: 'keep', rows: [...rows] });
  }

  keepColumns(columns: Uint32Array): void {
    const { samples } = this.description;
    this.core.keepColumns(this.values, columns);
    this.description.samples = columns.map((column) => samples[column] ?? 0);
  }

  delete(): void {
    this.values.delete();
  }
}
