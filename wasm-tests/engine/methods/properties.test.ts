import { mean, median, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { design, score, simulate } from '../../support/models.ts';
import { expectClose } from '../../support/tables.ts';

const GROUPS = 'AAAABBBB';
const rows = simulate(600, 8, 1);
const DESIGNS = {
  plain: {},
  paired: { pair: '12341234' },
  batch: { batch: '11121222' },
};
const tolerance = 1e-9;

// These hold for methods that learn only from the features that they can score.
describe.each(['samt', 'shrinkt', 'cat', 'dfc', 'rp'])('%s', (id) => {
  describe.each(Object.entries(DESIGNS))('%s', (_, terms) => {
    const base = score(id, rows, design(GROUPS, terms));

    test('a feature that cannot be scored says why, ranks last and spoils no other', () => {
      const NA = Number.NaN;
      const result = score(id, [...rows, [1, 2, 3, 4, NA, NA, NA, NA], Array(8).fill(NA)], design(GROUPS, terms));
      expectClose(result.score, [...base.score, NA, NA], tolerance);
      expect([...result.rank.slice(600)]).toEqual([601.5, 601.5]);
      expect([...result.reason].map((code) => result.reasons[code] !== '')).toEqual(
        [...result.score].map(Number.isNaN),
      );
    });

    test('a missing cell or a constant feature leaves every score defined', () => {
      const holed = rows.map((row, i) => (i % 10 ? row : row.with(i % 8, Number.NaN)));
      const result = score(id, [...holed, Array(8).fill(5)], design(GROUPS, terms)).score;
      expect(result.every(Number.isFinite)).toBe(true);
      if (id !== 'rp') expect(Math.abs(result[600])).toBe(0);
    });
  });

  test.each([
    ['pair', '12341234'],
    ['batch', '11121222'],
  ])('shifts between one %s and another change nothing', (term, labels) => {
    // These shifts average 0 over both groups, so that DFC's μ stays where it was.
    const centre = [...labels].reduce((total, label) => total + Number(label), 0) / 8;
    const shifted = rows.map((row, i) => row.map((value, j) => value + (labels[j] - centre) * ((i % 7) - 3)));
    const studyDesign = design(GROUPS, { [term]: labels });
    expectClose(score(id, shifted, studyDesign).score, score(id, rows, studyDesign).score, tolerance);
  });

  test('two against two is enough', () => {
    expect(score(id, rows, design('AA..BB..')).score.every(Number.isFinite)).toBe(true);
  });

  test('one batch is no batch', () => {
    expectClose(
      score(id, rows, design(GROUPS, { batch: '11111111' })).score,
      score(id, rows, design(GROUPS)).score,
      tolerance,
    );
  });
});

test.each(['samt', 'shrinkt', 'cat', 'rp'])('%s learns nothing from an unpaired sample', (id) => {
  const complete = score(id, rows, design('AAA.BBB.', { pair: '12341235' })).score;
  expectClose(score(id, rows, design(GROUPS, { pair: '12341235' })).score, complete, tolerance);
});

test.each(['samt', 'shrinkt', 'cat', 'dfc'])('%s allows for a covariate, and learns from a third group', (id) => {
  const covariate = [-3, 1, -2, -1, 3, -1, 2, 1];
  const aged = rows.map((row, i) => row.map((value, j) => value + covariate[j] * (i % 5)));
  const studyDesign = design(GROUPS, { covariate });
  expectClose(score(id, aged, studyDesign).score, score(id, rows, studyDesign).score, tolerance);
  expect(score(id, rows, design('AACCBBCC')).score[0]).not.toBeCloseTo(score(id, rows, design('AA..BB..')).score[0], 3);
  expect(() => score(id, rows, design('A...B...'))).toThrow('one sample in each group');
});

test('shrinkT on many pairs is close to shrinking the variances of the differences', () => {
  const pairs = 20;
  const values = simulate(500, 2 * pairs, 2, (i, _, normal) => (1 + (i % 3) / 4) * normal());
  const labels = Array.from({ length: 2 * pairs }, (_, j) => `p${j % pairs}`);
  const { lambda } = score(
    'shrinkt',
    values,
    design('A'.repeat(pairs) + 'B'.repeat(pairs), { pair: labels }),
  ).parameters;

  const squares = values.map((row) => {
    const differences = row.slice(pairs).map((value, j) => value - row[j]);
    return differences.map((difference) => (difference - mean(differences)) ** 2);
  });
  const variances = squares.map((row) => sum(row) / (pairs - 1));
  const noise = sum(squares, (row) => (pairs / (pairs - 1) ** 3) * sum(row, (square) => (square - mean(row)) ** 2));
  const target = median(variances);
  expect(lambda / (noise / sum(variances, (variance) => (variance - target) ** 2))).toBeCloseTo((pairs - 1) / pairs, 9);
});

test('CAT refuses more samples than it can take in a few seconds', () => {
  expect(() => score('cat', simulate(2, 1002, 1), design('AB'.repeat(501)))).toThrow('at most 1000 samples');
});
