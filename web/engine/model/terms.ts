// The sheet's other columns as terms of the design: pairs, batches and covariates.

import { findNamed } from '../base/named.ts';
import { ProblemError } from '../base/problem.ts';
import { quoted } from '../base/text.ts';
import type { SheetColumn } from '../read/study.ts';
import { type Labels, levelsOf } from './levels.ts';
import type { ComparisonSettings } from './settings.ts';

export interface Term extends SheetColumn {
  kind: 'categorical' | 'numeric';
}

/** A column that looks as if the design should allow for it. */
export interface Proposal {
  column: string;
  /** Unset when no model can allow for it. */
  use?: 'pair' | 'adjust';
  reason: string;
}

/** A test for any of these words in a column's name, be it written "seq_batch" or "SeqBatch". */
function naming(words: string): (name: string) => boolean {
  const pattern = new RegExp(`(?<![a-z])(${words})(s|id|no|number)?(?![a-z])`, 'i');
  return (name) => pattern.test(name) || pattern.test(name.replace(/([a-z])([A-Z])/g, '$1 $2'));
}

const namesPairs = naming('pair|patient|subject|donor|individual|participant|mouse|animal');
const namesBatches = naming(
  'batch|site|lab|centre|center|hospital|plate|run|lane|lot|kit|chip|slide|block|cartridge|code.?set|flow.?cell|' +
    'scanner|sequencer|instrument|date|operator|cohort',
);
const namesQuantity = naming('age|rin|dv.?200|bmi|weight|height|pmi|purity|percent|pct|concentration|yield|duration');
const namesBands = naming('group|band|class|category|cat|bin|code');

export const soundsLikeNuisance = (name: string): boolean => namesPairs(name) || namesBatches(name);

/** "block_age" and "patient weight" measure something about a block or a patient, and do not say which it is. */
export const soundsLikeMeasurement = (name: string): boolean => namesQuantity(name) && !namesBands(name);

/** A measurement as a sheet spells it, with a decimal point or comma, or as a percentage; NaN for anything else. */
export function measurement(label: string | undefined): number {
  const number = label?.match(/^([-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?)\s?%?$/i)?.[1];
  return number === undefined ? Number.NaN : Number(number.replace(',', '.'));
}

const COMPACT_DATE = /^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/;

/** Batches are often numbered 1, 2, 3 or dated 20240131; fitting those as a slope would be a silent error. */
function looksLikeCodes(name: string, numbers: number[], samples: number): boolean {
  if (soundsLikeMeasurement(name) || !numbers.every(Number.isInteger)) return false;
  const few = numbers.length <= Math.max(2, Math.min(10, samples / 3));
  const counting = Math.max(...numbers) - Math.min(...numbers) < numbers.length + 2;
  return soundsLikeNuisance(name) || (few && counting) || numbers.every((number) => COMPACT_DATE.test(`${number}`));
}

const NO_PARTNER = /^([-–—.?]+|none|no|unknown|unpaired|unmatched|single|n\.[ad]\.?)$/i;

/** The column as pairs. Samples that share only a mark for "no partner" are not each other's partners. */
export function pairsOf({ name, values }: SheetColumn): SheetColumn {
  return { name, values: values.map((value) => (NO_PARTNER.test(value ?? '') ? undefined : value)) };
}

export function termOf(column: SheetColumn, settings: ComparisonSettings): Term {
  const isListed = (names: string[]): boolean => names.some((name) => findNamed([column], name));
  if (isListed(settings.categorical)) return { ...column, kind: 'categorical' };
  const labels = levelsOf(column.values).map((level) => level.name);
  const words = labels.filter((label) => Number.isNaN(measurement(label)));
  const numbers = labels.map(measurement).filter((value) => !Number.isNaN(value));
  const numeric =
    isListed(settings.numeric) ||
    (numbers.length > words.length && !looksLikeCodes(column.name, numbers, column.values.length));
  if (numeric && words[0] !== undefined) {
    throw new ProblemError({
      cause: `The column ${quoted(column.name)} holds numbers, but also ${quoted(words[0])}.`,
      remedy: 'Correct the sample sheet, or have the column read as categories.',
    });
  }
  return { ...column, kind: numeric ? 'numeric' : 'categorical' };
}

/** For each level of the column, how many samples it has in A and in B. */
function crossTable(values: Labels, groups: Labels, a: string, b: string): { a: number; b: number }[] {
  const cells = new Map<string, { a: number; b: number }>();
  values.forEach((value, i) => {
    if (value === undefined || (groups[i] !== a && groups[i] !== b)) return;
    const cell = cells.get(value) ?? { a: 0, b: 0 };
    cell[groups[i] === a ? 'a' : 'b']++;
    cells.set(value, cell);
  });
  return [...cells.values()];
}

export function proposalFor(column: SheetColumn, groups: Labels, a: string, b: string): Proposal | undefined {
  if (soundsLikeMeasurement(column.name)) return undefined;
  const cells = crossTable(column.values, groups, a, b);
  const pairs = cells.filter((cell) => cell.a === 1 && cell.b === 1).length;
  const samples = groups.filter((group) => group === a || group === b).length;
  const isReplicateNumber = /^rep(licate)?s?$/i.test(column.name);
  const enough = namesPairs(column.name) ? 2 : Math.max(3, samples * 0.4);
  if (pairs >= enough && !isReplicateNumber && !namesBatches(column.name)) {
    const reason = `The column ${quoted(column.name)} looks like pairs: ${pairs} of its values have one sample in each group.`;
    return { column: column.name, use: 'pair', reason };
  }
  if (cells.length >= 2 && cells.length < samples && soundsLikeNuisance(column.name)) {
    const mixed = cells.some((cell) => cell.a > 0 && cell.b > 0);
    const remark = mixed ? `with ${cells.length} levels` : 'and none of its levels holds both groups';
    const reason = `The column ${quoted(column.name)} looks like batches, ${remark}.`;
    // A third group can link batches that share no other.
    if (mixed || levelsOf(groups).length > 2) return { column: column.name, use: 'adjust', reason };
    return {
      column: column.name,
      reason: `${reason} Its effect cannot be told from the difference between the groups.`,
    };
  }
  return undefined;
}
