import { Session } from '../analysis/session.ts';
import { type PartialSettings, parseSettings, type Settings } from '../analysis/settings.ts';
import { type Core, withHandles } from '../base/core.ts';
import { type Problem, ProblemError } from '../base/problem.ts';
import { labelled, stepOf, type Task } from '../base/task.ts';
import { baseName } from '../files/input.ts';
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

type Source = SetFiles & Pick<Run, 'settings'>;

function fingerprint({ files, settings }: Source): string {
  return JSON.stringify([files.map(({ name, blob }) => [baseName(name), blob.size]).sort(), settings]);
}

/** A folder of CEL files is preprocessed as its name says, unless the settings say otherwise. */
function settingsFor({ preprocessing }: SetLabels, settings: PartialSettings = {}): Settings {
  const named = PREPROCESSING.find((name) => name === preprocessing.toLowerCase());
  return parseSettings({
    ...settings,
    reading: { ...settings.reading, preprocess: settings.reading?.preprocess ?? named },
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
      const name = this.#nameFor({ name: given.name, files, settings });
      const part = labelled(stepOf(task, done, sets.length), `Ranking ${name}`);
      try {
        const results = await withHandles((own) =>
          runSet(own(new Session(this.core)), { files, settings, methods }, part),
        );
        this.#sets.set(name, { ...results, name, files, settings, labels: this.#sets.get(name)?.labels ?? labels });
        this.#failed.delete(name);
      } catch (error) {
        if (!(error instanceof ProblemError)) throw error;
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

  /** The same folder again takes its own place, so that it does not count twice; a namesake gets a number. */
  #nameFor(set: Source): string {
    for (let copy = 1; ; copy++) {
      const name = copy === 1 ? set.name : `${set.name} (${copy})`;
      const holder = this.#sets.get(name);
      if (!holder || fingerprint(holder) === fingerprint(set)) return name;
    }
  }
}
