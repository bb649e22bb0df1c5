import type { Design } from '#core';
import type { Core } from '../base/core.ts';
import { type Problem, ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { weightNotices } from '../diagnostics/outliers.ts';
import type { InputFile } from '../import/input.ts';
import { readStudy } from '../import/read-study.ts';
import type { Dataset, Study } from '../import/study.ts';
import { type Comparison, resolveComparison } from '../model/comparison.ts';
import { designOf } from '../model/design.ts';
import { chooseGrouping, type Grouping } from '../model/grouping.ts';
import { prepare } from '../prepare/index.ts';
import type { Preparation } from '../prepare/preparation.ts';
import type { Prepared } from '../prepare/prepared.ts';
import { Analysis, type Fitted } from './analysis.ts';
import { type PartialSettings, parseSettings, type Settings } from './settings.ts';

/** As far as the files and settings lead. Either `analysis` is set, or `blocked` says why not. */
export interface Opened {
  settings: Settings;
  study: Study;
  /** The groups, with excluded samples taken out. Set even when they make no comparison. */
  grouping?: Grouping | undefined;
  comparison?: Comparison | undefined;
  /** Set even when there are no groups yet, so that quality control can run. */
  prepared?: Prepared | undefined;
  analysis?: Analysis | undefined;
  blocked?: Problem | undefined;
}

/** Runs one stage, turning its problem into the reason that `opened` goes no further. */
async function attempt<T>(opened: Opened, stage: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await stage();
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    opened.blocked = error.problem;
    return undefined;
  }
}

const excludedSamples = ({ preparation }: Settings): string[] => preparation.excluded.map(({ sample }) => sample);

function groupingOf(dataset: Dataset, study: Study, settings: Settings): Grouping {
  const grouping = chooseGrouping(dataset.samples, study.description.sheet, settings.comparison);
  const excluded = new Set<string | undefined>(excludedSamples(settings));
  return {
    ...grouping,
    labels: grouping.labels.map((label, i) => (excluded.has(dataset.samples[i]) ? undefined : label)),
  };
}

/** A library outside the model must not decide which features are tested, nor be TMM's reference. */
function withoutBystanders(preparation: Preparation, { samples }: Dataset, comparison: Comparison): Preparation {
  const { takesPart, grouping } = comparison;
  const known = new Set(preparation.excluded.map(({ sample }) => sample));
  const bystanders = samples.flatMap((sample, i) => {
    const reason = grouping.labels[i] === undefined ? 'no group' : 'no value in a column adjusted for';
    return takesPart[i] || known.has(sample) ? [] : [{ sample, reason }];
  });
  return { ...preparation, excluded: [...preparation.excluded, ...bystanders] };
}

/**
 * Takes files and settings to an analysis, and owns the WASM memory of each stage on the way. Opening
 * again recomputes only the stages whose inputs changed.
 */
export class Session {
  readonly core: Core;
  #opened: Opened | undefined;
  #prepared: { dataset: Dataset; key: string; value: Prepared } | undefined;
  #fitted: { key: string; value: Fitted; lifetime: AbortController } | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(core: Core) {
    this.core = core;
  }

  get opened(): Opened | undefined {
    return this.#opened;
  }

  /** Calls run in turn. A file that cannot be read throws, and leaves what was open as it was. */
  open(files: InputFile[], settings: PartialSettings = {}, task: Task = {}): Promise<Opened> {
    const result = this.#queue.then(() => this.#open(files, parseSettings(settings), task));
    this.#queue = result.catch(() => undefined);
    return result;
  }

  /** As `open`, but throws whatever stands in the way of an analysis. */
  async analyse(files: InputFile[], settings: PartialSettings = {}, task: Task = {}): Promise<Analysis> {
    const { analysis, blocked } = await this.open(files, settings, task);
    if (analysis) return analysis;
    throw blocked ? new ProblemError(blocked) : new Error('There is neither an analysis nor a reason');
  }

  delete(): void {
    this.#dropPrepared();
    this.#opened?.study.delete();
    this.#opened = undefined;
  }

  async #open(files: InputFile[], settings: Settings, task: Task): Promise<Opened> {
    task.signal?.throwIfAborted();
    // Raw arrays are normalised together, so an excluded one must stay out from the start.
    const reading = { ...settings.reading, excluded: excludedSamples(settings) };
    const study = await readStudy(this.core, files, reading, task, this.#opened?.study);
    this.#opened?.study.delete();
    const { dataset, sheet, pending } = study.description;
    const opened: Opened = { settings, study, blocked: pending };
    this.#opened = opened;
    if (pending || !dataset) {
      this.#dropPrepared();
      return opened;
    }

    const comparison = await attempt(opened, () => {
      opened.grouping = groupingOf(dataset, study, settings);
      return resolveComparison(opened.grouping, sheet, settings.comparison);
    });
    opened.comparison = comparison;
    const prepared = await attempt(opened, () => this.#prepare(opened, dataset, task));
    opened.prepared = prepared;
    if (!comparison || !prepared) return opened;

    opened.analysis = await attempt(opened, () => {
      const fitted = this.#fit(prepared, designOf(comparison, prepared.description.samples));
      return new Analysis({ core: this.core, study, dataset, settings, comparison, prepared, fitted });
    });
    opened.analysis?.description.notices.push(...(await weightNotices(opened.analysis)));
    return opened;
  }

  async #prepare({ study, settings, comparison }: Opened, dataset: Dataset, task: Task): Promise<Prepared> {
    // Only counts depend on the comparison, and only on the groups' size and on which samples take part.
    const smallestGroup =
      (comparison && dataset.scale === 'counts' && Math.min(comparison.a.count, comparison.b.count)) || undefined;
    const preparation =
      comparison && smallestGroup ? withoutBystanders(settings.preparation, dataset, comparison) : settings.preparation;
    const key = JSON.stringify([preparation, smallestGroup]);
    if (this.#prepared?.dataset !== dataset || this.#prepared.key !== key) {
      // Freed first: two large matrices may not fit side by side.
      this.#dropPrepared();
      this.#prepared = {
        dataset,
        key,
        value: await prepare(this.core, study, preparation, task, smallestGroup),
      };
    }
    return this.#prepared.value;
  }

  #fit({ values, counts }: Prepared, design: Design): Fitted {
    const key = JSON.stringify(design);
    if (this.#fitted?.key !== key) {
      this.#dropFitted();
      const model = counts
        ? this.core.fitCountModel(values, design, counts.librarySizes)
        : this.core.fitModel(values, design);
      const lifetime = new AbortController();
      this.#fitted = { key, lifetime, value: { design, model, scores: new Map(), lifetime: lifetime.signal } };
    }
    return this.#fitted.value;
  }

  #dropFitted(): void {
    this.#fitted?.lifetime.abort();
    this.#fitted?.value.model.delete();
    this.#fitted = undefined;
  }

  #dropPrepared(): void {
    this.#dropFitted();
    this.#prepared?.value.delete();
    this.#prepared = undefined;
  }
}
