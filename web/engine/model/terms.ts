// A column of the sheet as a term of the design: pairs, categories or a measurement.

import { findNamed } from '../base/named.ts';
import { ProblemError } from '../base/problem.ts';
import { quoted } from '../base/text.ts';
import type { SheetColumn } from '../read/study.ts';
import { soundsLikeMeasurement, soundsLikeNuisance, topOfScale } from './column-names.ts';
import { levelsOf } from './levels.ts';
import type { ComparisonSettings } from './settings.ts';

export interface Term extends SheetColumn {
  kind: 'categorical' | 'numeric';
}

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

const isWord = (label: string | undefined): boolean => label !== undefined && Number.isNaN(measurement(label));

export function kindOf(column: SheetColumn, settings: ComparisonSettings): Term['kind'] {
  const isListed = (names: string[]): boolean => names.some((name) => findNamed([column], name));
  if (isListed(settings.categorical)) return 'categorical';
  const labels = levelsOf(column.values).map((level) => level.name);
  const numbers = labels.filter((label) => !isWord(label)).map(measurement);
  const areMeasured = 2 * numbers.length > labels.length && !looksLikeCodes(column.name, numbers, column.values.length);
  return isListed(settings.numeric) || areMeasured ? 'numeric' : 'categorical';
}

/** Refuses a column with a word among its numbers. */
export function numericTerm(column: SheetColumn, remedy: string): Term {
  const word = column.values.find(isWord);
  if (word === undefined) return { ...column, kind: 'numeric' };
  const holds = column.values.some((label) => !Number.isNaN(measurement(label)))
    ? 'numbers, but also'
    : 'no numbers, but';
  throw new ProblemError({ cause: `The column ${quoted(column.name)} holds ${holds} ${quoted(word)}.`, remedy });
}

/** The labels that are off a known scale, as a RIN of -999 or 72 is. One would decide the slope. */
export function offScale({ name, values }: SheetColumn): string[] {
  const most = topOfScale(name);
  const numbers = values.filter((label): label is string => !Number.isNaN(measurement(label)));
  const off = numbers.filter((label) => most && !(measurement(label) >= 0 && measurement(label) <= most));
  // Were many off it, the scale would be another, such as that of centred values.
  return 4 * off.length <= numbers.length ? off : [];
}

/** Where incomplete samples stay in, a word among numbers, such as "failed", is just a value that is not known. */
export function termOf(column: SheetColumn, settings: ComparisonSettings, keepIncomplete: boolean): Term {
  const kind = kindOf(column, settings);
  if (kind === 'categorical') return { ...column, kind };
  if (keepIncomplete) {
    const off = new Set<string | undefined>(offScale(column));
    return {
      ...column,
      kind,
      values: column.values.map((label) => (isWord(label) || off.has(label) ? undefined : label)),
    };
  }
  return numericTerm(column, 'Correct the sample sheet, or have the column read as categories.');
}
