import { expect, test } from 'vitest';
import { editedSheet } from '../../../web/engine/sheet/edits.ts';
import { nearMisses } from '../../../web/engine/sheet/near-misses.ts';

const samples = ['s1', 's2', 's3', 's4'];
const slipsIn = (usual, odd) =>
  nearMisses(samples, [{ name: 'group', values: [usual, usual, usual, odd] }], []).map(
    ({ remedies }) => remedies[0].add['sheet.cells'],
  );

test.each([
  ['treated', 'traeted'],
  ['tumour', 'tumor'],
  ['Ctrl', 'Crtl'],
  ['normal kidney', 'normal kidny'],
  ['control', 'contro'],
])('%s is offered for %s', (value, odd) => {
  expect(slipsIn(value, odd)).toEqual([{ sample: 's4', column: 'group', value }]);
});

test.each([
  ['LumA', 'LumB'],
  ['groupA', 'groupB'],
  ['day 10', 'day 12'],
  ['stage III', 'stage IIIa'],
  ['male', 'female'],
  ['typical', 'atypical'],
  ['HER2+', 'HER2-'],
])('%s and %s are two levels', (value, odd) => {
  expect(slipsIn(value, odd)).toEqual([]);
});

test('edits leave the sheet as it was, and the last word on a cell holds', () => {
  const sheet = [{ name: 'group', values: ['a', 'a', 'b', 'b'] }];
  const cells = [
    ['s1', 'group', 'x'],
    ['S1', 'Group', 'b'],
    ['s4', 'group', ''],
    ['s2', 'age', '40'],
  ].map(([sample, column, value]) => ({ sample, column, value }));
  expect(editedSheet(samples, sheet, cells)).toEqual([
    { name: 'group', values: ['b', 'a', 'b', undefined] },
    { name: 'age', values: [undefined, '40', undefined, undefined] },
  ]);
  expect(sheet[0].values).toEqual(['a', 'a', 'b', 'b']);
});
