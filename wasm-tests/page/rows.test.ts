import { expect, test } from 'vitest';
import { passingFirst } from '../../web/page/views/ranking/rows.ts';

test('a short list has the features that differ, and is then filled from the top', () => {
  const ranked = Uint32Array.of(7, 3, 5, 1, 0, 2);
  const rule = { rule: 'FDR ≤ 0.05', includes: (row) => row === 3 || row === 2 };
  expect(passingFirst(ranked, rule, 1)).toEqual([3]);
  expect(passingFirst(ranked, rule, 4)).toEqual([3, 2, 7, 5]);
  expect(passingFirst(ranked, undefined, 3)).toEqual([7, 3, 5]);
});
