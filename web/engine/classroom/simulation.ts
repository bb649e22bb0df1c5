// Ranks a simulated study straight from the core, which is quick enough to follow a slider.

import type { CutOffs, Evaluation } from '#core';
import { parseSettings } from '../analysis/settings.ts';
import { type Core, withHandles } from '../base/core.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { rankBy } from '../methods/run-method.ts';
import { difference, fitModel } from '../model/fit.ts';
import type { Simulation } from '../simulate/settings.ts';
import { simulatedDesign } from '../simulate/study.ts';
import { type Shuffle, shuffledDesign } from './shuffle.ts';

export interface Judged {
  id: string;
  name: string;
  evaluation: Evaluation;
}

export interface SimulationRequest {
  simulation: Simulation;
  methods: readonly string[];
  /** The seed of a shuffle of the labels; unset for the true ones. */
  shuffle?: number | undefined;
}

/** Every column has one value for each feature. */
export interface SimulationRun {
  simulation: Simulation;
  shuffle: Shuffle | undefined;
  truth: Int32Array;
  average: Float64Array;
  /** Within the groups. */
  variance: Float64Array;
  log2fc: Float64Array;
  methods: (Judged & { cuts: CutOffs })[];
}

export function runSimulation(core: Core, request: SimulationRequest, task: Task = {}): Promise<SimulationRun> {
  const { simulation } = request;
  const { options } = parseSettings();
  const wanted = core.methodTable().filter(({ id }) => request.methods.includes(id));
  return withHandles(async (own) => {
    const values = own(core.simulateValues(simulation));
    const truth = core.simulatedTruth(simulation).labels;
    const design = simulatedDesign(simulation);
    const shuffled =
      request.shuffle === undefined ? undefined : shuffledDesign(core, design, difference(design), request.shuffle);
    const model = own(fitModel(core, values, shuffled?.design ?? design));

    const methods: SimulationRun['methods'] = [];
    for (const { id, name } of wanted) {
      await checkpoint(task, `Ranking by ${name}`, methods.length / wanted.length);
      const rank = await rankBy(id, { core, model, values, options }, task);
      methods.push({ id, name, evaluation: core.evaluateRanking(rank, truth), cuts: core.cutOffs(rank, truth) });
    }
    const { average, variance, estimate } = core.modelEffect(model);
    return { simulation, shuffle: shuffled?.shuffle, truth, average, variance, log2fc: estimate, methods };
  });
}
