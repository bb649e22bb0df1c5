import { expect, test } from 'vitest';
import { addRankSums, emptyRankSums, rankProducts } from '../../../web/engine/methods/rank-products.ts';
import { fitModel } from '../../../web/engine/model/fit.ts';
import { core, design, matrixOf, options, score, simulate } from '../../support/models.ts';
import { expectClose } from '../../support/tables.ts';

test('ties share a midrank, and a missing value sits its comparisons out', () => {
  const NA = Number.NaN;
  const rows = [
    [0, 3, 1],
    [0, 3, NA],
    [0, 1, 2],
    [NA, 1, 1],
  ];
  const { details } = score('rp', rows, design('ABB'));
  expectClose(details.up, [Math.sqrt(1.5 * 2), 1.5, Math.sqrt(3 * 1), NA], 4e-9);
  expectClose(details.down, [Math.sqrt(2.5 * 1), 2.5, Math.sqrt(1 * 2), NA], 4e-9);
  expect([...details.comparisons]).toEqual([2, 1, 2, 0]);
});

test('any chunks, in any order, give identical scores', async () => {
  const matrix = matrixOf(simulate(4000, 90, 1));
  const model = fitModel(core, matrix, design('AB'.repeat(45)));
  const whole = core.scoreMethod(model, 'rp', options());
  expect(await rankProducts(core, model, matrix, {})).toEqual(whole);

  const comparisons = core.rankProductComparisons(model);
  const total = emptyRankSums(4000);
  for (const part of [[2002], [14, 2002], [0, 14]])
    addRankSums(total, core.sumLogRanks(matrix, comparisons.slice(...part)));
  expect(core.scoreRankSums(total)).toEqual(whole);

  await expect(rankProducts(core, model, matrix, { signal: AbortSignal.abort() })).rejects.toThrow('aborted');
});

test('a design that direct comparisons cannot honour turns them off', () => {
  const rows = simulate(20, 8, 1);
  const pair = '12341234';
  expect(() => score('rp', rows, design('AAAABBBB', { covariate: [1, 5, 2, 7, 3, 4, 9, 1] }))).toThrow('"age"');
  expect(() => score('rp', rows, design('AAAABBBB', { pair, batch: '11222211' }))).toThrow('no sample of one group');
  expect(score('rp', rows, design('AAAABBBB', { pair, covariate: [...pair] })).score).toEqual(
    score('rp', rows, design('AAAABBBB', { pair })).score,
  );
});
