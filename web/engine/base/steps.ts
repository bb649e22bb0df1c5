import type { Steps } from '#core';
import type { Core } from './core.ts';
import { checkpoint, type Task } from './task.ts';

/** Runs stepwise work of the core to its end, and frees it. The task must end when any handle that it reads does. */
export async function runSteps<T>(core: Core, steps: Steps<T>, task: Task, label: string): Promise<T> {
  try {
    for (let done = core.advanceSteps(steps); done !== undefined; done = core.advanceSteps(steps)) {
      await checkpoint(task, label, done);
    }
    return core.finishSteps(steps) as T;
  } finally {
    steps.delete();
  }
}
