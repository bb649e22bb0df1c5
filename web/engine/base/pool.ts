import { type Endpoint, type Remote, wrap } from 'comlink';
import type { Jobs } from './jobs.ts';
import { type Task, until } from './task.ts';

/** What a browser, or Node, must supply for work to use more than one core. */
export interface Threads {
  cores: number;
  /** Starts a worker that calls `serveJobs`. */
  start(onError: (error: Error) => void): { endpoint: Endpoint; stop(): void };
}

export interface Cost {
  /** On one core. */
  seconds: number;
  bytesPerWorker: number;
}

/** A worker takes some 30 ms to start, so it is given several times that much to do. */
const LEAST_SECONDS_EACH = 0.2;
const MOST_BYTES = 512 * 2 ** 20;

/** Plain workers, which live only as long as one piece of work, so that an idle pool holds no memory. */
export class Pool {
  readonly #threads: Threads | undefined;

  constructor(threads?: Threads) {
    this.#threads = threads;
  }

  /** How many cores this work should use. At 1, it is best done without the pool. */
  width({ seconds, bytesPerWorker }: Cost): number {
    const most = Math.min(this.#threads?.cores ?? 1, seconds / LEAST_SECONDS_EACH, MOST_BYTES / bytesPerWorker);
    return Math.max(1, Math.floor(most));
  }

  /**
   * Calls `step` for each of `width` workers, again and again until it gives false. A cancel or a failure stops
   * them all at once, and no step begins after it.
   */
  async run(width: number, task: Task, step: (jobs: Remote<Jobs>) => Promise<boolean>): Promise<void> {
    const threads = this.#threads;
    if (!threads) throw new Error('This core was loaded without threads');
    const ended = new AbortController();
    const { signal } = until(task, ended.signal);
    const stopped = new Promise((_, reject) => signal.addEventListener('abort', () => reject(signal.reason)));
    const work = async (): Promise<void> => {
      const { endpoint, stop } = threads.start((error) => ended.abort(error));
      signal.addEventListener('abort', stop);
      const jobs = wrap<Jobs>(endpoint);
      do signal.throwIfAborted();
      while (await step(jobs));
    };
    try {
      await Promise.race([stopped, Promise.all(Array.from({ length: width }, work))]);
    } finally {
      ended.abort();
    }
  }
}
