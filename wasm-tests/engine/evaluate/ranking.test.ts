import { describe, expect, test } from 'vitest';
import { openCore } from '../../../web/node/core.ts';
import expected from '../../fixtures/evaluate/expected.json' with { type: 'json' };
import { expectClose } from '../../support/tables.ts';

const core = await openCore();

/** Relative even for the smallest p-values. */
function expectAsR(actual, fromR) {
  const names = Object.keys(fromR);
  expectClose(
    names.map((name) => actual[name]),
    Object.values(fromR),
    1e-9,
    1e-6,
  );
}

describe.each(expected.rankings)('a ranking with $name', (given) => {
  const [first, second] = [given.first, given.second].map((ranks) => Float64Array.from(ranks));
  const labels = Int32Array.from(given.labels);

  test('has pROC’s areas, interval and Youden index', () => {
    expectAsR(core.evaluateRanking(first, labels), given.measures);
  });

  test('has pROC’s DeLong test', () => {
    expectAsR(core.delongTest(first, second, labels), given.delong);
  });

  test('has pROC’s precision and recall', () => {
    const { recall, precision } = core.precisionRecall(first, labels);
    expectClose(recall, given.recall, 1e-9);
    expectClose(precision, given.precision, 1e-9);
  });
});

describe.each(expected.paired)('AUCs of $name', (given) => {
  const [first, second] = [given.first, given.second].map((aucs) => Float64Array.from(aucs));

  test('have the p-values of t.test and wilcox.test', () => {
    expectAsR(core.pairedTests(first, second), given.tests);
  });

  test('have the correlation of cor.test', () => {
    expectAsR(core.logitCorrelation(first, second), given.correlation);
  });
});

test('a truth list with no true or no false feature is refused in words', () => {
  const ranks = Float64Array.of(1, 2, 3);
  expect(() => core.evaluateRanking(ranks, Int32Array.of(0, 0, -1))).toThrow(/list of true features/);
  expect(() => core.evaluateRanking(ranks, Int32Array.of(1, 1, -1))).toThrow(/counts as false/);
});
