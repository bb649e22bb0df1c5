// Results here take seconds or minutes, so they outlast the view: the ranking table shows them too.
import { signal } from '@preact/signals';
import type { Task } from '../../../engine/base/task.ts';
import { type Job, keyOf, useJob } from '../../state/job.ts';

/** The last result of one calculation, for as long as the study and its settings stay as they were. */
export class Kept<T> {
  readonly #last = signal<{ study: string; request: string; value: T } | undefined>();

  get value(): T | undefined {
    const last = this.#last.value;
    return last?.study === keyOf('settings') ? last.value : undefined;
  }

  answers(request: string): boolean {
    return this.value !== undefined && this.#last.value?.request === request;
  }

  async obtain(request: string, work: () => Promise<T>): Promise<T> {
    if (this.value !== undefined && this.answers(request)) return this.value;
    const study = keyOf('settings');
    const value = await work();
    this.#last.value = { study, request, value };
    return value;
  }
}

/** A job whose result is kept. `request` is plain data that says what is asked. A `manual` job waits for `start`. */
export function useKept<T>(kept: Kept<T>, request: unknown, manual: boolean, work: (task: Task) => Promise<T>): Job<T> {
  const key = JSON.stringify(request);
  return useJob((task) => kept.obtain(key, () => work(task)), [key], { manual: manual && !kept.answers(key) });
}

export const isWaiting = (job: Job<unknown>): boolean =>
  job.value === undefined && !job.progress && !job.problem && !job.cancelled;
