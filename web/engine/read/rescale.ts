// Scales on which values are written, but not analysed.
import type { Matrix } from '#core';
import type { Core } from '../base/core.ts';
import type { Task } from '../base/task.ts';
import type { WrittenScale } from '../plan/reading.ts';
import type { KeptMatrix } from './matrix.ts';
import type { Scale } from './study.ts';
import type { Expression } from './table.ts';

interface Conversion {
  scale: Scale;
  step: string;
  convert(core: Core, values: Matrix): void;
}

const ratios = (name: string, base: number): Conversion => ({
  scale: 'relative',
  step: `${name} ratios were converted to log2 ratios.`,
  convert: (core, values) => core.multiplyRows(values, { first: 0, count: core.mostCells() }, Math.log2(base)),
});

const CONVERSIONS: Record<Exclude<WrittenScale, Scale>, Conversion> = {
  'log10-ratios': ratios('Log10', 10),
  'ln-ratios': ratios('Natural-log', Math.E),
  'log2-counts': {
    scale: 'counts',
    step: 'The values were log2(count + 1), and were turned back into counts.',
    convert: (core, values) => core.unlogCounts(values),
  },
};

export const conversionOf = (scale: WrittenScale): Conversion | undefined =>
  CONVERSIONS[scale as keyof typeof CONVERSIONS];

export const converted =
  (core: Core, matrix: Omit<KeptMatrix, 'delete'>, { convert }: Conversion) =>
  async (task: Task): Promise<Expression> => {
    const values = await matrix.take(task);
    convert(core, values);
    return { ...matrix, values };
  };
