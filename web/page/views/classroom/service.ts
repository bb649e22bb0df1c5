import { zipSync } from 'fflate';
import type { CutOffs } from '#core';
import { runLeakTrial } from '../../../engine/classroom/leak.ts';
import { LESSONS } from '../../../engine/classroom/lessons.ts';
import { compareWithNull } from '../../../engine/classroom/shuffle.ts';
import { runSimulation, type SimulationRequest } from '../../../engine/classroom/simulation.ts';
import { runTrial, type TrialResult } from '../../../engine/classroom/trial.ts';
import { featureFacts } from '../../../engine/explain/index.ts';
import type { InputFile } from '../../../engine/files/input.ts';
import { isGeneral } from '../../../engine/methods/table.ts';
import type { Simulation } from '../../../engine/simulate/settings.ts';
import { folderOf, simulatedFiles, simulatedNote } from '../../../engine/simulate/study.ts';
import type { Context } from '../../worker/context.ts';

export const methodTable = ({ core }: Context) => core.methodTable().filter(isGeneral);

export const simulate = ({ core, task }: Context, request: SimulationRequest) => runSimulation(core, request, task);

export const files = ({ core, task }: Context, simulation: Simulation) => simulatedFiles(core, simulation, task);

export async function archive({ core, task }: Context, simulation: Simulation): Promise<Blob> {
  const members: Record<string, Uint8Array> = { 'README.txt': new TextEncoder().encode(simulatedNote(simulation)) };
  for (const { name, blob } of await simulatedFiles(core, simulation, task)) {
    members[name] = new Uint8Array(await blob.arrayBuffer());
  }
  return new Blob([zipSync({ [folderOf(simulation)]: members }, { level: 1 })], { type: 'application/zip' });
}

export function trial(
  { core, task }: Context,
  lesson: string,
  index: number,
  example: InputFile[],
): Promise<TrialResult> {
  const chosen = LESSONS.find(({ id }) => id === lesson)?.trials[index];
  if (!chosen) throw new Error(`The lesson ${lesson} has no trial ${index}`);
  return runTrial(core, chosen, example, task);
}

export const leak = ({ core, task }: Context, index: number, seed: number) => runLeakTrial(core, index, seed, task);

export const shuffle = ({ analysis, task }: Context, method: string, seed: number) =>
  compareWithNull(analysis, method, seed, task);

export async function cutOffs({ analysis, task }: Context, method: string, truth: Int32Array): Promise<CutOffs> {
  return analysis.core.cutOffs(await analysis.datasetRanks(method, task), truth);
}

export const facts = ({ analysis }: Context, row: number) => featureFacts(analysis, row);
