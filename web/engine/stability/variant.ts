// Ranking the analysis' matrix under another design: with samples left out, or relabelled.
import type { Model } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import type { Own } from '../base/core.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { rankBy } from '../methods/run-method.ts';

/** Step `done` of `steps`, as a task that reports under `label` whatever its own work is called. */
export async function beginStep(task: Task, label: string, done: number, steps: number): Promise<Task> {
  const step: Task = { ...task, onProgress: () => task.onProgress?.({ label, fraction: done / steps }) };
  await checkpoint(step, label, 0);
  return step;
}

/** Undefined if the samples that remain cannot compare the groups. */
export function modelWithout({ core, model }: Analysis, columns: Uint32Array, own: Own): Model | undefined {
  const design = core.designWithout(model, columns);
  return design && own(core.refitModel(model, design));
}

/** Undefined if the method cannot apply to this model. */
export async function ranksUnder(
  analysis: Analysis,
  model: Model | undefined,
  method: string,
  task: Task,
): Promise<Float64Array | undefined> {
  await checkpoint(task, method, 0);
  if (!model || analysis.core.methodObstacle(model, method)) return undefined;
  return rankBy(method, analysis.methodInput(model), task);
}
