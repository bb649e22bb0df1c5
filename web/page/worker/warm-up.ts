// A browser compiles code well only once it has run for a while. So that a user's first study does not pay for that,
// the worker ranks a simulated one while it has nothing else to do.
import { Session } from '../../engine/analysis/session.ts';
import { type Core, withHandles } from '../../engine/base/core.ts';
import type { Task } from '../../engine/base/task.ts';
import { DEFAULT_SIMULATION } from '../../engine/simulate/settings.ts';
import { simulatedFiles } from '../../engine/simulate/study.ts';

const STUDY = { ...DEFAULT_SIMULATION, features: 10_000, samples: 20 };

export const warmUp = (core: Core, task: Task): Promise<void> =>
  withHandles(async (own) => {
    const analysis = await own(new Session(core)).analyse(await simulatedFiles(core, STUDY, task), {}, task);
    for (const method of [analysis.description.test, analysis.description.order]) await analysis.scores(method, task);
  });
