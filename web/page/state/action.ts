import { signal } from '@preact/signals';
import type { Progress, Task } from '../../engine/base/task.ts';
import { problemOf } from '../worker/client.ts';
import { problem } from './study.ts';

export interface Activity {
  progress: Progress;
  cancel(): void;
}

/** The one-off actions in progress, for the status bar. */
export const activities = signal<ReadonlyMap<object, Activity>>(new Map());

/** Runs a one-off action, such as an export, with its progress and any problem shown by the page. */
export async function runAction<T>(label: string, work: (task: Task) => T | Promise<T>): Promise<T | undefined> {
  const controller = new AbortController();
  const onProgress = (progress: Progress): void => {
    activities.value = new Map(activities.peek()).set(controller, { progress, cancel: () => controller.abort() });
  };
  onProgress({ label, fraction: 0 });
  try {
    return await work({ signal: controller.signal, onProgress });
  } catch (error) {
    if (!controller.signal.aborted) problem.value = problemOf(error);
    return undefined;
  } finally {
    activities.value = new Map([...activities.peek()].filter(([key]) => key !== controller));
  }
}
