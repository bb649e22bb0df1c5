interface Entry {
  value: unknown;
  users: number;
}

function release(entry: Entry): void {
  if (--entry.users === 0) (entry.value as { delete?: () => void } | undefined)?.delete?.();
}

/**
 * The results of a study's steps, by what went into them. A later study shares those that it asks for
 * again. A result with a `delete` method is deleted when the last study that has it is.
 */
export class Memo {
  readonly #entries = new Map<string, Entry>();
  #earlier: Map<string, Entry> | undefined;

  constructor(earlier?: Memo) {
    this.#earlier = earlier ? earlier.#entries : undefined;
  }

  async get<T>(inputs: unknown[], make: () => T | Promise<T>): Promise<T> {
    const key = JSON.stringify(inputs);
    let entry = this.#entries.get(key);
    if (!entry) {
      entry = this.#earlier?.get(key) ?? { value: await make(), users: 0 };
      entry.users++;
      this.#entries.set(key, entry);
    }
    return entry.value as T;
  }

  /** Lets go of the earlier study, so that a chain of them is not kept alive. */
  seal(): void {
    this.#earlier = undefined;
  }

  delete(): void {
    for (const entry of this.#entries.values()) release(entry);
    this.#entries.clear();
  }
}
