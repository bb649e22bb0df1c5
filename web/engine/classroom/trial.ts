import { Session } from '../analysis/session.ts';
import { type Core, withHandles } from '../base/core.ts';
import type { Task } from '../base/task.ts';
import type { InputFile } from '../files/input.ts';
import { parseSimulation } from '../simulate/settings.ts';
import type { Trial } from './lessons.ts';
import { type Judged, runSimulation } from './simulation.ts';

export interface TrialResult {
  methods: Judged[];
  /** Unset if the figures do not bear it out. */
  finding: string | undefined;
}

/** In a session of its own, so that a lesson never costs the user the study that is open. */
function judgeExample(core: Core, files: InputFile[], ids: string[], task: Task): Promise<Judged[]> {
  return withHandles(async (own) => {
    const analysis = await own(new Session(core)).analyse(files, {}, task);
    const methods: Judged[] = [];
    for (const id of ids) {
      methods.push({ id, name: analysis.method(id).name, evaluation: await analysis.evaluate(id, task) });
    }
    return methods;
  });
}

/** `example` is the Golden Spike study's files, for a trial that uses them. */
export async function runTrial(core: Core, trial: Trial, example: InputFile[], task: Task = {}): Promise<TrialResult> {
  const methods: Judged[] =
    trial.data === 'goldenSpike'
      ? await judgeExample(core, example, trial.methods, task)
      : (await runSimulation(core, { simulation: parseSimulation(trial.data), methods: trial.methods }, task)).methods;
  const figure = (method: string): number =>
    100 * (methods.find(({ id }) => id === method)?.evaluation[trial.measure] ?? Number.NaN);
  const finding = trial.isBorneOut(figure) ? trial.finding((method) => `${figure(method).toFixed(1)}%`) : undefined;
  return { methods, finding };
}
