import { Session } from '../analysis/session.ts';
import { type PartialSettings, parseSettings, type Settings } from '../analysis/settings.ts';
import { type Core, withHandles } from '../base/core.ts';
import { type Problem, ProblemError } from '../base/problem.ts';
import { labelled, stepOf, type Task } from '../base/task.ts';
import { quoted } from '../base/text.ts';
import { PREPROCESSING } from '../plan/reading.ts';
import type { SetFiles } from './folders.ts';
import { proposeLabels, type SetLabels } from './labels.ts';
import { type Run, runSet } from './run.ts';
import type { BenchSet } from './set.ts';

export interface FailedSet extends SetFiles {
  problem: Problem;
}

export interface SetInput extends SetFiles, Pick<Run, 'methods'> {
  /** Proposed from the name when unset. */
  labels?: SetLabels | undefined;
  settings?: PartialSettings | undefined;
}

/** A folder of CEL files is preprocessed as its name says, unless the settings say otherwise. */
function settingsFor({ preprocessing }: SetLabels, settings: PartialSettings = {}): Settings {
  const named = PREPROCESSING.find((name) => name === preprocessing.toLowerCase());
  return parseSettings({
    ...settings,
    reading: { ...settings.reading, preprocess: settings.reading?.preprocess ?? named },
    // The methods are compared as they were published.
    options: { ...settings.options, countConstant: settings.options?.countConstant ?? true },
  });
}

/** Many data sets, ranked by many methods. It holds one matrix at a time, and no WASM memory between calls. */
export class Workbench {
  readonly core: Core;
  readonly #sets = new Map<string, BenchSet>();
  readonly #failed = new Map<string, FailedSet>();

  constructor(core: Core) {
    this.core = core;
  }

  get sets(): BenchSet[] {
    return [...this.#sets.values()];
  }

  get failed(): FailedSet[] {
    return [...this.#failed.values()];
  }

  /** A set with a problem goes to `failed`, and a cancel keeps the sets that were finished. */
  async add(sets: readonly SetInput[], task: Task = {}): Promise<void> {
    for (const [done, { files, methods, ...given }] of sets.entries()) {
      const labels = given.labels ?? proposeLabels(given.name);
      const settings = settingsFor(labels, given.settings);
      const part = labelled(stepOf(task, done, sets.length), `Ranking ${given.name}`);
      try {
        const results = await withHandles((own) =>
          runSet(own(new Session(this.core)), { files, settings, methods }, part),
        );
        // The same data again take their own place, so that they do not count twice.
        const twin = this.sets.find(({ content }) => content === results.content);
        const name = twin?.name ?? this.#freeName(given.name);
        const text = `${quoted(given.name)} holds the same data, so the two count once.`;
        const notices = [
          ...results.notices,
          ...(twin && name !== given.name ? [{ level: 'warning', text } as const] : []),
        ];
        this.#sets.set(name, { ...results, notices, name, files, settings, labels: twin?.labels ?? labels });
        this.#failed.delete(given.name);
      } catch (error) {
        if (!(error instanceof ProblemError)) throw error;
        const name = this.#freeName(given.name);
        this.#failed.set(name, { name, files, problem: error.problem });
      }
    }
  }

  relabel(name: string, labels: Partial<SetLabels>): void {
    const set = this.#sets.get(name);
    if (set) set.labels = { ...set.labels, ...labels };
  }

  remove(name: string): void {
    this.#sets.delete(name);
    this.#failed.delete(name);
  }

  /** A namesake gets a number. */
  #freeName(wanted: string): string {
    let name = wanted;
    for (let copy = 2; this.#sets.has(name); copy++) name = `${wanted} (${copy})`;
    return name;
  }
}
