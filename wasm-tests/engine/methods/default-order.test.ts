import { expect, test } from 'vitest';
import { analyse } from '../../support/analyses.ts';
import { simulate } from '../../support/models.ts';

test.each([
  ['intensities', 'adaptive', (i) => 5 + (i % 7)],
  ['log ratios', 'modt', () => 0],
])('%s are ordered by %s', async (_, order, level) => {
  const rows = simulate(300, 8, 1, (i, _, normal) => level(i) + 0.4 * normal());
  expect((await analyse(rows, { group: 'AAAABBBB' })).description.order).toBe(order);
});
