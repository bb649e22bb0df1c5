import { describe, expect, test } from 'vitest';
import { detail } from '../../../web/engine/methods/scores.ts';
import { counts, logCpm, results, sizes } from '../../support/counts.ts';
import { applies, core, design, options } from '../../support/models.ts';
import { expectClose, numbers } from '../../support/tables.ts';

const GROUPS = 'AAAAAAAABBBBBBBB';
const dose = {
  name: 'dose',
  values: Float64Array.from([1, 2, 3, 4, 5, 6, 7, 8, 8, 7, 6, 5, 4, 3, 2, 1], (x) => x / 2),
};
const QUESTIONS = {
  plain: [design(GROUPS), [-1, 1]],
  small: [design('AAA.....BBB.....'), [-1, 1]],
  paired: [design(GROUPS, { pair: '1234567812345678' }), [-1, 1]],
  slope: [{ ...design(GROUPS), trend: dose }, [0, 0, 1]],
  joint: [design('AAAAABBBBBBCCCCC'), [-1, 1, 0], [-1, 0, 1]],
};

function scored(id, [terms, ...contrasts], rows = counts) {
  const matrix = logCpm(rows);
  const fit = core.fitDesign(matrix, terms, sizes);
  const model = core.askQuestion(fit, { contrasts: contrasts.map((weights) => Float64Array.from(weights)) });
  try {
    return core.scoreMethod(model, id, options());
  } finally {
    for (const handle of [model, fit, matrix]) handle.delete();
  }
}

function shareAgreeing(found, column, agrees) {
  const expected = numbers(results, column);
  return (
    expected.filter((value, row) => Object.is(value, found[row]) || agrees(found[row], value)).length / expected.length
  );
}
const logsWithin = (share) => (ours, theirs) => Math.abs(Math.log(ours / theirs)) <= share * Math.abs(Math.log(theirs));
const near = (ours, theirs) => Math.abs(ours - theirs) < 0.01;

describe.each(['deseq2', 'qlf'])('%s', (id) => {
  test.each(Object.entries(QUESTIONS))(
    'has log p within a hundredth of R’s for 99 features in 100: %s',
    (name, question) => {
      expect(shareAgreeing(scored(id, question).p, `${name}.${id}`, logsWithin(0.01))).toBeGreaterThanOrEqual(0.99);
    },
  );

  test('changes sign with the groups, and follows the rows when they are reversed', () => {
    const { score } = scored(id, QUESTIONS.paired);
    const turned = scored(id, [QUESTIONS.paired[0], [1, -1]], counts.toReversed()).score;
    expectClose(
      turned.toReversed().map((value) => -value),
      score,
      1e-4,
    );
  });

  test('leaves a feature with no counts or a missing one unscored, and needs counts', () => {
    const { score, reason } = scored(id, QUESTIONS.plain, [
      Array(16).fill(0),
      counts[20].with(3, Number.NaN),
      ...counts,
    ]);
    expect([...reason.subarray(0, 3)].map(Boolean)).toEqual([true, true, false]);
    expect(score.subarray(2).every(Number.isFinite)).toBe(true);
    expect(applies(id, counts, design(GROUPS))).toBe(false);
  });
});

test('deseq2 replaces outliers among eight, withholds p among three, filters and shrinks as R does', () => {
  const [plain, small] = [scored('deseq2', QUESTIONS.plain), scored('deseq2', QUESTIONS.small)];
  expect(detail(plain, 'outlier').subarray(3, 12)).toContain(1);
  const withheld = numbers(results, 'small.deseq2').map(Number.isNaN);
  expect(withheld).toContain(true);
  expect(Array.from(small.p, Number.isNaN)).toEqual(withheld);
  // One discovery more or less can move the filter by one of its fifty steps.
  const rates = numbers(results, 'small.fdr');
  expect(rates.filter((rate, row) => Number.isNaN(rate) !== Number.isNaN(small.fdr[row])).length).toBeLessThanOrEqual(
    14,
  );
  expect(rates.filter(Number.isNaN).length).toBeGreaterThan(30);
  expect(rates.filter((rate, row) => Math.abs(rate - small.fdr[row]) > 0.02)).toEqual([]);
  expect(shareAgreeing(detail(small, 'shrunken'), 'small.shrunken', near)).toBeGreaterThanOrEqual(0.99);
});

test('qlf gives edgeR’s fold changes, which are finite where a group has no counts', () => {
  expect(shareAgreeing(detail(scored('qlf', QUESTIONS.plain), 'log2fc'), 'plain.log2fc', near)).toBe(1);
});
