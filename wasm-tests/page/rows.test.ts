import { expect, test } from 'vitest';
import { passingFirst, sortedRows } from '../../web/page/views/ranking/rows.ts';

test('a short list has the features that differ, and is then filled from the top', () => {
  const ranked = Uint32Array.of(7, 3, 5, 1, 0, 2);
  const rule = { rule: 'FDR ≤ 0.05', includes: (row) => row === 3 || row === 2 };
  expect(passingFirst(ranked, rule, 1)).toEqual([3]);
  expect(passingFirst(ranked, rule, 4)).toEqual([3, 2, 7, 5]);
  expect(passingFirst(ranked, undefined, 3)).toEqual([7, 3, 5]);
});

test('missing values come last in either direction, after infinite ones, and ties keep their order', () => {
  const values = [2, Number.NaN, Number.POSITIVE_INFINITY, 2, Number.NEGATIVE_INFINITY];
  expect([...sortedRows(values, false)]).toEqual([4, 0, 3, 2, 1]);
  expect([...sortedRows(values, true)]).toEqual([2, 0, 3, 4, 1]);
});

test('names sort as a reader would expect, with blanks last', () => {
  const names = ['CA10', '', 'ca9', 'ABCA1'];
  expect([...sortedRows(names, false)]).toEqual([3, 2, 0, 1]);
  expect([...sortedRows(names, true)]).toEqual([0, 2, 3, 1]);
});
