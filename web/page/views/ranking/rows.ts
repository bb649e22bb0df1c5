// Which rows the table shows, and in which order.

import type { Rule } from '../../../engine/analysis/answer.ts';
import { naturalOrder } from '../../../engine/base/text.ts';
import { ALIAS, EXACT, PART } from './search.ts';

export function allOf(...given: (Rule | false | undefined)[]): Rule | undefined {
  const rules = given.filter((rule) => !!rule);
  if (rules.length < 2) return rules[0];
  return {
    rule: rules.map(({ rule }) => rule).join(', '),
    includes: (row) => rules.every(({ includes }) => includes(row)),
  };
}

/** The rows that match, the best matches first and otherwise in the order given. */
export function bestFirst(rows: Uint32Array, how: Uint8Array): Uint32Array {
  const best = new Uint32Array(rows.length);
  let count = 0;
  for (const kind of [EXACT, ALIAS, PART])
    for (let i = 0; i < rows.length; i++) if (how[rows[i] ?? 0] === kind) best[count++] = rows[i] ?? 0;
  return best.slice(0, count);
}

/** Each name's place in alphabetical order, with blanks missing. */
function alphabeticalPlaces(names: string[]): Float64Array {
  const places = new Float64Array(names.length);
  const sorted = [...names.keys()].sort((a, b) => naturalOrder(names[a] ?? '', names[b] ?? ''));
  for (const [place, row] of sorted.entries()) places[row] = names[row] ? place : Number.NaN;
  return places;
}

const areNames = (cells: ArrayLike<number> | string[]): cells is string[] => typeof cells[0] === 'string';

/** Missing values come last in either direction, and ties keep the order of the file. */
export function sortedRows(cells: ArrayLike<number> | string[], descending: boolean): Uint32Array {
  const values = areNames(cells) ? alphabeticalPlaces(cells) : cells;
  const keys = new Float64Array(values.length);
  const rows = new Uint32Array(values.length);
  for (let row = 0; row < keys.length; row++) {
    const value = values[row] ?? Number.NaN;
    keys[row] = Number.isNaN(value)
      ? Number.POSITIVE_INFINITY
      : Math.min(descending ? -value : value, Number.MAX_VALUE);
    rows[row] = row;
  }
  return rows.sort((a, b) => (keys[a] ?? 0) - (keys[b] ?? 0) || a - b);
}

/** The order of a ranking is not that of the FDR, so a short list would otherwise miss features that differ. */
export function passingFirst(rows: Uint32Array, rule: Rule | undefined, count: number): number[] {
  const passing: number[] = [];
  for (let i = 0; rule && i < rows.length && passing.length < count; i++) {
    const row = rows[i] ?? 0;
    if (rule.includes(row)) passing.push(row);
  }
  const others = rows.subarray(0, count).filter((row) => !rule?.includes(row));
  return [...passing, ...others].slice(0, count);
}
