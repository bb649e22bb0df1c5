import type { Matrix, MultiArrayMethod } from '#core';
import { type Core, guarding, withHandles } from '../../base/core.ts';
import type { Finding } from '../../base/finding.ts';
import { ProblemError } from '../../base/problem.ts';
import { checkpoint, subtask, type Task } from '../../base/task.ts';
import { counted } from '../../base/text.ts';
import { type ArrayFiles, type Chip, openChip } from './chip.ts';
import { PREPROCESSINGS, type Preprocessing } from './preprocessings.ts';

export interface Recipe {
  preprocess: Preprocessing;
  /** Samples that must not shape the others' values. RMA and DFW leave their columns missing. */
  excluded?: readonly string[] | undefined;
}

export interface Arrays {
  ids: string[];
  samples: string[];
  /** Probe sets by arrays. The caller owns it. */
  values: Matrix;
  scale: 'log2' | 'linear';
  chipType: string;
  notices: Finding[];
}

const VALUES_PER_STEP = 10_000;
const READING_SHARE = 0.65;

function fillMas5(core: Core, chip: Chip, values: Matrix, task: Task): Promise<void> {
  return withHandles((own) => {
    const mas5 = own(core.newMas5(chip.layout));
    return chip.eachArray(task, (cel, index) =>
      core.setMatrixColumn(values, index, core.mas5Signals(mas5, cel).signals),
    );
  });
}

function fillTogether(
  core: Core,
  chip: Chip,
  method: MultiArrayMethod,
  excluded: readonly string[],
  values: Matrix,
  task: Task,
): Promise<void> {
  const used = chip.samples.map((sample) => !excluded.includes(sample));
  const count = used.filter(Boolean).length;
  if (count === 0) throw new ProblemError({ cause: 'Every array is excluded.', remedy: 'Restore some.' });
  return withHandles(async (own) => {
    const arrays = own(core.newRankedArrays(chip.layout, method, count));
    await chip.eachArray(subtask(task, 0, READING_SHARE), (cel, index) => {
      if (used[index]) core.addRankedArray(arrays, cel, index);
    });
    const summarising = subtask(task, READING_SHARE, 1);
    const step = Math.ceil(VALUES_PER_STEP / chip.samples.length);
    for (let done = 0; done < chip.ids.length; done += step) {
      await checkpoint(summarising, `Summarising probe sets by ${PREPROCESSINGS[method].name}`, done / chip.ids.length);
      core.summariseNextProbeSets(arrays, values, step);
    }
  });
}

function expression(core: Core, chip: Chip, { preprocess, excluded = [] }: Recipe, task: Task): Promise<Matrix> {
  // MAS5 fills the matrix by columns; the others append its rows.
  const values = core.newMatrix(preprocess === 'mas5' ? chip.ids.length : 0, chip.samples.length);
  return guarding(values, async () => {
    if (preprocess === 'mas5') await fillMas5(core, chip, values, task);
    else await fillTogether(core, chip, preprocess, excluded, values, task);
    return values;
  });
}

/** Turns CEL files into an expression matrix. */
export function readArrays(core: Core, request: ArrayFiles & Recipe, task: Task = {}): Promise<Arrays> {
  return withHandles(async (own) => {
    const chip = await openChip(core, request, own, subtask(task, 0, 0.05));
    const { ids, samples, chipType } = chip;
    const { name, steps } = PREPROCESSINGS[request.preprocess];
    const text = `${name} made ${counted(ids.length, 'probe set')} from the ${chipType} arrays, by ${steps}.`;
    return {
      ids,
      samples,
      values: await expression(core, chip, request, subtask(task, 0.05, 1)),
      scale: request.preprocess === 'mas5' ? 'linear' : 'log2',
      chipType,
      notices: [{ level: 'info', text, isStep: true }, ...chip.notices],
    };
  });
}
