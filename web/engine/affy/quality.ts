import type { ChipImage, Degradation } from '#core';
import { type Core, withHandles } from '../base/core.ts';
import { type Table, tableOf } from '../base/table.ts';
import { checkpoint, subtask, type Task } from '../base/task.ts';
import { type ArrayFiles, openChip } from '../read/affy/chip.ts';

/** The MAS5 measures are NaN for a chip without mismatch probes. */
export interface ArrayQuality {
  sample: string;
  scaleFactor: number;
  background: number;
  percentPresent: number;
  degradation: Degradation;
  image: ChipImage;
}

/** Plain data, so it can be posted to the page. */
export interface ChipQuality {
  hasMismatchProbes: boolean;
  arrays: ArrayQuality[];
}

/** Measures the raw arrays, so the result is the same under any preprocessing. */
export function measureArrays(core: Core, files: ArrayFiles, task: Task = {}): Promise<ChipQuality> {
  return withHandles(async (own) => {
    const { layout, size, samples, hasMismatchProbes, eachArray } = await openChip(
      core,
      files,
      own,
      subtask(task, 0, 0.05),
    );
    const mas5 = hasMismatchProbes ? own(core.newMas5(layout)) : undefined;
    const images = own(core.newChipImages(size));
    const measured: Omit<ArrayQuality, 'image'>[] = [];
    await eachArray(subtask(task, 0.05, 0.95), (cel, index) => {
      const signals = mas5 && core.mas5Signals(mas5, cel);
      measured.push({
        sample: samples[index] ?? '',
        scaleFactor: signals?.scaleFactor ?? Number.NaN,
        background: signals?.background ?? Number.NaN,
        percentPresent: mas5 ? core.detectProbeSets(layout, cel).percentPresent : Number.NaN,
        degradation: core.measureDegradation(layout, cel),
      });
      core.addChipImage(images, cel);
    });
    const arrays: ArrayQuality[] = [];
    for (const [index, array] of measured.entries()) {
      await checkpoint(subtask(task, 0.95, 1), 'Drawing the chips', index / measured.length);
      arrays.push({ ...array, image: core.drawChipImage(images, index) });
    }
    return { hasMismatchProbes, arrays };
  });
}

export function arrayQualityTable({ arrays }: ChipQuality, excluded: readonly string[] = []): Table {
  return tableOf(arrays, [
    ['sample', (array) => array.sample],
    ['scale_factor', (array) => array.scaleFactor],
    ['background', (array) => array.background],
    ['percent_present', (array) => array.percentPresent],
    ['degradation_slope', (array) => array.degradation.slope],
    ...(excluded.length > 0
      ? [['excluded', (array: ArrayQuality) => Number(excluded.includes(array.sample))] as const]
      : []),
  ]);
}
