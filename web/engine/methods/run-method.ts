// Runs a method on a model, in the way that its cost asks for.

import type { Matrix, MethodOptions, Model, Scores } from '#core';
import type { Core } from '../base/core.ts';
import { runSteps } from '../base/steps.ts';
import type { Task } from '../base/task.ts';
import { rankProducts } from './rank-products.ts';
import { methodInfo, SLOW_METHOD } from './table.ts';

export interface MethodInput {
  core: Core;
  model: Model;
  /** The matrix that `model` was fitted to. */
  values: Matrix;
  options: MethodOptions;
}

export async function scoreBy(id: string, { core, model, values, options }: MethodInput, task: Task): Promise<Scores> {
  if (id === SLOW_METHOD) return rankProducts(core, model, values, task);
  return runSteps(core, core.scoreInSteps(model, id, options), task, `Computing ${methodInfo(id)?.name}`);
}

/** The ranks alone, which spares a quick method its p-values and details. */
export async function rankBy(id: string, input: MethodInput, task: Task): Promise<Float64Array> {
  if (methodInfo(id)?.cost === 'quick') return input.core.rankMethod(input.model, id, input.options);
  return (await scoreBy(id, input, task)).rank;
}
