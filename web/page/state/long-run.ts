// Work that takes seconds or minutes. It goes on while the user is in another view, and its result stays.
import { signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import type { Task } from '../../engine/base/task.ts';
import { Attempt, type Follows, type Job, STARTING } from './job.ts';

/** Every long run, for the status bar. */
export const longRuns: LongRun<unknown>[] = [];

/** One calculation and its latest result. Make it once, in a module. */
export class LongRun<T> {
  /** How many components now show it. */
  readonly watchers = signal(0);
  readonly #follows: Follows;
  readonly #latest = signal<{ request: string; attempt: Attempt<T> } | undefined>();

  constructor(follows: Follows = 'results') {
    this.#follows = follows;
    longRuns.push(this);
  }

  /** The latest try, if it belongs to the open study as it now stands, and answers `request` where one is given. */
  attempt(request?: unknown): Attempt<T> | undefined {
    const latest = this.#latest.value;
    const answers = request === undefined || latest?.request === JSON.stringify(request);
    return answers && latest?.attempt.isCurrent ? latest.attempt : undefined;
  }

  /** For other views and the report. */
  get value(): T | undefined {
    return this.attempt()?.state.value.value;
  }

  start(request: unknown, work: (task: Task) => Promise<T>): void {
    this.#latest.peek()?.attempt.abandon();
    const attempt = new Attempt<T>(this.#follows);
    this.#latest.value = { request: JSON.stringify(request), attempt };
    attempt.begin(work);
  }
}

/** `request` is plain data that says what is asked. A `manual` run waits for `start`. */
export function useLongRun<T>(
  run: LongRun<T>,
  request: unknown,
  work: (task: Task) => Promise<T>,
  { manual = false } = {},
): Job<T> {
  const attempt = run.attempt(request);
  const start = (): void => run.start(request, work);
  useLayoutEffect(() => {
    if (!manual && !run.attempt(request)) start();
  });
  useLayoutEffect(() => {
    run.watchers.value++;
    return () => void run.watchers.value--;
  }, [run]);
  return { ...(attempt?.state.value ?? (manual ? {} : STARTING)), start, cancel: () => attempt?.cancel() };
}
