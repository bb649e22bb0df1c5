// Runs a method on a model. Rank products take long, so they go in steps and on several cores; the rest are one call.

import type { Matrix, MethodOptions, Model, Scores } from '#core';
import type { Core } from '../base/core.ts';
import type { Task } from '../base/task.ts';
import { rankProducts } from './rank-products.ts';
import { SLOW_METHOD } from './table.ts';

export interface MethodInput {
  core: Core;
  model: Model;
  /** The matrix that `model` was fitted to. */
  values: Matrix;
  options: MethodOptions;
}

export async function scoreBy(id: string, { core, model, values, options }: MethodInput, task: Task): Promise<Scores> {
  return id === SLOW_METHOD ? rankProducts(core, model, values, task) : core.scoreMethod(model, id, options);
}

/** The ranks alone, which spares the p-values and the details. */
export async function rankBy(id: string, input: MethodInput, task: Task): Promise<Float64Array> {
  return id === SLOW_METHOD
    ? (await scoreBy(id, input, task)).rank
    : input.core.rankMethod(input.model, id, input.options);
}
