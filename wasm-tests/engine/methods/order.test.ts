// Rounded values make many statistics equal but for their last bits, which follow the order of the sums.
import { range, shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { applies, core, design, score, simulate } from '../../support/models.ts';
import { expectClose } from '../../support/tables.ts';

const GROUPS = 'AAAABBBB';
const DESIGNS = { plain: {}, paired: { pair: '12341234' }, batch: { batch: '11221122' } };

describe.each([1, 2])('values with %i decimals and missing cells', (decimals) => {
  const rows = simulate(1500, 8, decimals, (i, _, normal) =>
    normal() > 1.4 ? Number.NaN : Number((6 + (i % 37) / 9 + 0.3 * normal()).toFixed(decimals)),
  );
  const shuffle = shuffler(randomLcg(decimals));
  const [features, columns] = [shuffle(range(rows.length)), shuffle(range(8))];
  const pick = (items) => columns.map((column) => items[column]);

  describe.each(Object.entries(DESIGNS))('%s', (_, terms) => {
    const moved = Object.fromEntries(Object.entries(terms).map(([name, labels]) => [name, pick(labels)]));
    const ids = core.methodTable().flatMap(({ id }) => (applies(id, rows, design(GROUPS, terms)) ? id : []));

    test.each(ids)('%s gives the same scores and ranks in any order', (id) => {
      const base = score(id, rows, design(GROUPS, terms));
      const shuffled = score(
        id,
        features.map((row) => pick(rows[row])),
        design(pick(GROUPS), moved),
      );
      expectClose(
        shuffled.score,
        features.map((row) => base.score[row]),
        1e-8,
      );
      expect(features.filter((row, at) => shuffled.rank[at] !== base.rank[row]).length).toBe(0);
    });
  });
});
