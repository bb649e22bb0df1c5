// The one place where results are remembered. A stage is any object that later results depend on: a dataset, a
// prepared matrix, a fit. A Memo holds stages and frees them; `keep` hangs further results on one.
import { type Task, until } from './task.ts';

interface Stage {
  key: string;
  ending: AbortController;
  kept: Map<string, { inputs: string; result: unknown }>;
}

const stages = new WeakMap<object, Stage>();
/** So that a restarted worker repeats no key that the page still holds. */
const RUN = Math.random().toString(36).slice(2, 8);
let stagesSeen = 0;

function stageOf(value: object): Stage {
  const stage = stages.get(value) ?? { key: `${RUN}:${++stagesSeen}`, ending: new AbortController(), kept: new Map() };
  stages.set(value, stage);
  return stage;
}

/** Changes when, and only when, the stage is computed anew. It stands for the stage among a later one's inputs. */
export const keyOf = (stage: object | undefined): string => (stage ? stageOf(stage).key : '');

/** The task, cancelled also when the stage is freed. Long work on its handles must run under this. */
export const during = (stage: object, task: Task): Task & { signal: AbortSignal } =>
  until(task, stageOf(stage).ending.signal);

/**
 * Plain data computed from a stage. The latest result of each name is kept until the stage is freed, and is
 * shared: copy its arrays, never transfer or change them.
 */
export async function keep<T>(
  stage: object,
  [name, ...rest]: [name: string, ...inputs: unknown[]],
  task: Task,
  make: (task: Task) => T | Promise<T>,
): Promise<T> {
  const [{ kept }, bound, inputs] = [stageOf(stage), during(stage, task), JSON.stringify(rest)];
  const known = kept.get(name);
  if (known?.inputs === inputs) return known.result as T;
  const result = await make(bound);
  kept.set(name, { inputs, result });
  return result;
}

function free(value: unknown): void {
  if (typeof value !== 'object' || !value) return;
  stages.get(value)?.ending.abort();
  stages.get(value)?.kept.clear();
  (value as { delete?: () => void }).delete?.();
}

/**
 * Holds stages by their inputs. A memo made from another shares with it every stage that both ask for, and a
 * stage is freed, by its `delete` method if it has one, when the last memo that holds it is deleted.
 */
export class Memo {
  readonly #shared: Map<string, { value: unknown; holders: Set<Memo> }>;

  constructor(relative?: Memo) {
    this.#shared = relative ? relative.#shared : new Map();
  }

  async get<T>(inputs: unknown[], make: () => T | Promise<T>): Promise<T> {
    const key = JSON.stringify(inputs);
    let entry = this.#shared.get(key);
    if (!entry) {
      const value = await make();
      // A relative may have made the same meanwhile.
      entry = this.#shared.get(key) ?? { value, holders: new Set() };
      if (entry.value !== value) free(value);
      this.#shared.set(key, entry);
    }
    entry.holders.add(this);
    return entry.value as T;
  }

  /** Later stages go first, since they may point into earlier ones. */
  delete(): void {
    for (const [key, { value, holders }] of [...this.#shared].reverse()) {
      if (!holders.delete(this) || holders.size > 0) continue;
      this.#shared.delete(key);
      free(value);
    }
  }
}
