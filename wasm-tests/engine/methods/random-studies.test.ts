// What must hold for every method, on seeded random studies and designs with ties and missing values.
import { ascending, mean, min, range, shuffler, sum, variance } from 'd3-array';
import { randomInt, randomLcg } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { isGeneral, METHODS } from '../../../web/engine/methods/table.ts';
import { applies, design, score, simulate } from '../../support/models.ts';
import { expectClose } from '../../support/tables.ts';

const TOLERANCE = 1e-9;

function randomStudy(seed) {
  const random = randomLcg(seed);
  const [between, shuffle] = [randomInt.source(random), shuffler(random)];
  const isPaired = seed % 4 === 0;
  const sizeOfA = between(3, 8)();
  const sizes = [sizeOfA, isPaired ? sizeOfA : between(3, 8)(), seed % 5 === 0 ? 3 : 0];
  const places = sizes.flatMap((size) => range(size));
  const groups = sizes.flatMap((size, group) => Array(size).fill('ABC'[group]));
  const terms = [
    { pair: places.map(String) },
    {},
    { batch: places.map((place) => String(place % 2)) },
    { covariate: places.map(() => between(30, 80)()) },
  ][seed % 4];
  const step = [0.25, 1 / 16, 2 ** -20][seed % 3];
  const missing = seed % 7 < 4 ? 0.08 : 0;
  const rows = simulate(between(260, 400)(), groups.length, seed, (feature, column, normal) => {
    const change = feature % 10 === 0 && groups[column] === 'B' ? 1.5 : 0;
    const value = 4 + (feature % 97) / 12 + change + (0.5 + (feature % 4) / 4) * normal();
    return random() < missing ? Number.NaN : step * Math.round(value / step);
  });
  rows[1] = rows[0];
  const [rowOrder, columnOrder] = [shuffle(range(rows.length)), shuffle(range(groups.length))];
  return { seed, rows, groups, terms, rowOrder, columnOrder };
}

const STUDIES = range(1, 25).map(randomStudy);
const inOrder = (items, order) => order.map((index) => items[index]);

describe.each(METHODS.filter(isGeneral))('$id', ({ id, direction }) => {
  const studies = STUDIES.filter(({ rows, groups, terms }) => applies(id, rows, design(groups, terms))).map(
    (study) => ({ ...study, base: score(id, study.rows, design(study.groups, study.terms)) }),
  );
  const holds = (name, check) =>
    test(name, () => {
      expect(studies.length).toBeGreaterThanOrEqual(4);
      for (const study of studies) expect(() => check(study), `study ${study.seed}`).not.toThrow();
    });

  holds('swapping the groups flips the sign, if there is one', ({ rows, groups, terms, base }) => {
    const sign = direction === 'magnitude' || direction === 'significance' ? -1 : 1;
    const swapped = score(id, rows, design(groups, { ...terms, a: 1, b: 0 })).score;
    expectClose(
      swapped,
      base.score.map((value) => sign * value),
      TOLERANCE,
    );
  });

  holds('the order of rows and columns is immaterial', ({ rows, groups, terms, base, rowOrder, columnOrder }) => {
    const move = (items) => inOrder(items, columnOrder);
    const moved = Object.fromEntries(Object.entries(terms).map(([name, labels]) => [name, move(labels)]));
    const shuffled = score(id, inOrder(rows, rowOrder).map(move), design(move(groups), moved)).score;
    expectClose(shuffled, inOrder(base.score, rowOrder), TOLERANCE);
  });

  holds('a feature with no values says why, ranks last and spoils no other', ({ rows, groups, terms, base }) => {
    const result = score(id, [...rows, groups.map(() => Number.NaN)], design(groups, terms));
    expectClose(result.score, [...base.score, Number.NaN], TOLERANCE);
    expect(result.rank.at(-1)).toBe(Math.max(...result.rank));
    expect(result.reasons[result.reason.at(-1)]).toMatch(/\.$/);
  });

  holds('nearly all features have a score, the rest a reason, and equal ones share a rank', ({ rows, base }) => {
    const unscored = Array.from(base.score, Number.isNaN);
    expect(Array.from(base.reason, Boolean)).toEqual(unscored);
    expect(unscored.filter(Boolean).length).toBeLessThan(rows.length / 10);
    expect(base.rank[1]).toBe(base.rank[0]);
    expect(sum(base.rank)).toBe((rows.length * (rows.length + 1)) / 2);
  });

  if (!studies[0].base.fdr) return;
  holds('the FDR is that of Benjamini and Hochberg', ({ base: { p, fdr } }) => {
    const sorted = Array.from(p)
      .filter((value) => value >= 0)
      .sort(ascending);
    const rateOf = (own) => min(sorted, (value, i) => (value >= own ? (value * sorted.length) / (i + 1) : undefined));
    expectClose(
      fdr,
      Array.from(p, (own) => rateOf(own) ?? Number.NaN),
      TOLERANCE,
      0,
    );
  });
});

const BY_HAND = {
  ad: (a, b) => mean(b) - mean(a),
  welch: (a, b) => BY_HAND.ad(a, b) / Math.sqrt(variance(a) / a.length + variance(b) / b.length),
  t(a, b) {
    const pooled = ((a.length - 1) * variance(a) + (b.length - 1) * variance(b)) / (a.length + b.length - 2);
    return BY_HAND.ad(a, b) / Math.sqrt(pooled * (1 / a.length + 1 / b.length));
  },
};

test.each(Object.entries(BY_HAND))('%s of two plain groups is the textbook’s, on the values present', (id, byHand) => {
  for (const { rows, groups } of STUDIES) {
    const present = (row, group) => row.filter((value, j) => groups[j] === group && !Number.isNaN(value));
    const sides = rows.map((row) => [present(row, 'A'), present(row, 'B')]);
    const usable = range(rows.length).filter((row) => sides[row].every((side) => variance(side) > 0));
    const found = score(id, rows, design(groups.map((group) => (group === 'C' ? '.' : group)))).score;
    expectClose(
      inOrder(found, usable),
      inOrder(sides, usable).map(([a, b]) => byHand(a, b)),
      TOLERANCE,
    );
  }
});
