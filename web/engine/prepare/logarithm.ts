import { sum } from 'd3-array';
import { counted, formatCount, percent } from '../base/text.ts';
import type { Scale } from '../read/study.ts';
import type { Draft } from './draft.ts';
import { DEFAULT_FLOOR } from './preparation.ts';
import type { StepOf } from './recipe.ts';

/** Past this share of the cells, the floor is likely to be too high for the data's units. */
const MANY_RAISED = 0.5;

/** Gives the number of cells raised. */
export async function applyFloor({ core, values, slices }: Draft, { floor }: StepOf<'floor'>): Promise<number> {
  return sum(await slices.rows('Taking logarithms', (rows) => core.floorAndLog2(values, rows, floor)));
}

function naturalFloor({ core, values, dataset }: Draft): number {
  return dataset.chipType || dataset.unit === 'intensities'
    ? DEFAULT_FLOOR
    : core.naturalFloor(values, dataset.unit === 'abundances');
}

export async function floorAndLog(draft: Draft, given: number | undefined): Promise<void> {
  const floor = given ?? naturalFloor(draft);
  const { description } = draft;
  description.choices.floor = floor;
  const raised = await applyFloor(draft, draft.learnt({ step: 'floor', floor }));
  const cells = draft.rowCount * description.samples.length;
  const share = raised / cells;
  description.floored = { floor, raised, cells, share };
  draft.did(
    raised === 0
      ? `Linear values were log2-transformed; none was below the floor of ${floor}.`
      : `Linear values below ${floor} were raised to that floor (${formatCount(raised)} of ${counted(cells, 'cell')}, ${percent(share)}), and all were then log2-transformed.`,
  );
  // Zeros lie below every floor, so the one that was chosen from the values cannot be bettered.
  if (share > MANY_RAISED && given !== undefined) {
    draft.warn(`Most values lie below the floor of ${floor}, which erases their differences.`, [
      { label: 'Choose the floor from the values', set: { 'preparation.floor': undefined } },
    ]);
  }
}

const OTHER_BASES: Partial<Record<Scale, { factor: number; step: string }>> = {
  log10: { factor: Math.log2(10), step: 'Log10 values were converted to log2.' },
  ln: { factor: Math.LOG2E, step: 'Natural logarithms were converted to log2.' },
  ct: {
    factor: -1,
    step: 'Ct values were negated, which gives log2 expression at a doubling each cycle.',
  },
};

/** Converts to log2 any values that are logarithms to another base. */
export async function changeBase(draft: Draft): Promise<void> {
  const base = OTHER_BASES[draft.dataset.scale];
  if (!base) return;
  await draft.slices.rows('Converting to log2', (rows) => draft.core.multiplyRows(draft.values, rows, base.factor));
  draft.did(base.step);
}
