import { expect, test } from 'vitest';
import { answerTo, testedBy } from '../../../web/engine/analysis/answer.ts';
import { analyse } from '../../support/analyses.ts';
import { simulate } from '../../support/models.ts';

test('a threshold of fold change holds alike for what rises and what falls', async () => {
  const changes = [3, -3, 1, -1];
  const rows = simulate(200, 12, 1, (i, j, normal) => 9 - (i % 5) + 0.1 * normal() + (j < 6 ? 0 : (changes[i] ?? 0)));
  const tested = await testedBy(await analyse(rows, { group: 'AAAAAABBBBBB' }), {});
  expect(answerTo(tested, { fdr: 0.001, fold: 1 })).toMatchObject({ higher: [0, 2], lower: [1, 3] });
  expect(answerTo(tested, { fdr: 0.001, fold: 4 })).toMatchObject({ higher: [0], lower: [1] });
});
