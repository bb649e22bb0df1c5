import { mean, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { core, matrixOf } from '../../support/models.ts';
import { cohort, doubles, factorOf, outcomeOf, upTo } from '../../support/survival.ts';
import { expectClose } from '../../support/tables.ts';

const matrix = matrixOf(cohort.x);
const everyone = upTo(cohort.time.length);
const groups = outcomeOf(cohort.group);
const times = outcomeOf(cohort.event, cohort.time);

const fit = (outcome, options, values = matrix, columns = everyone) =>
  core.fitCandidates(values, outcome, columns, { alpha: 0.5, sizes: Uint32Array.of(1, 5, 20), ...options }, undefined);
const predictor = (model) => core.scoreColumns(matrix, model).map((score) => model.intercept + model.slope * score);
const centred = (values) => doubles(values).map((value) => value - mean(values));

test.each(cohort.nets)('the elastic net equals glmnet: $family, alpha $alpha', (expected) => {
  const { family, alpha, penalty } = expected;
  const [model] = fit(family === 'cox' ? times : groups, { model: 'net', alpha, penalty });
  const coefficients = new Float64Array(cohort.x.length);
  model.rows.forEach((row, k) => {
    coefficients[row] = (model.slope * model.weights[k]) / model.scales[k];
  });
  expectClose(coefficients, expected.coefficients, 1e-6);
  expectClose(predictor(model), family === 'cox' ? centred(expected.predictor) : expected.predictor, 1e-6);
});

test.each(cohort.centroids)('shrunken centroids equal pamr at a threshold of $threshold', (expected) => {
  const [model] = fit(groups, { model: 'nsc', penalty: expected.threshold });
  expect(model.rows).toHaveLength(expected.size);
  expectClose(predictor(model), expected.logOdds, 1e-8);
});

test('diagonal discriminant analysis is the log ratio of two normal densities', () => {
  const genes = cohort.x.map((values) => {
    const [a, b] = [0, 1].map((side) => mean(values.filter((_, i) => cohort.group[i] === side)));
    const variance = sum(values, (value, i) => (value - [a, b][cohort.group[i]]) ** 2) / (values.length - 2);
    return { values, a, b, variance, strength: (b - a) ** 2 / variance };
  });
  const best = genes.toSorted((one, other) => other.strength - one.strength).slice(0, 5);
  const prior = Math.log(mean(cohort.group) / (1 - mean(cohort.group)));
  const expected = cohort.group.map(
    (_, i) => prior + sum(best, (g) => ((g.values[i] - g.a) ** 2 - (g.values[i] - g.b) ** 2) / (2 * g.variance)),
  );
  expectClose(predictor(fit(groups, { model: 'dda' })[1]), expected, 1e-9);
});

describe.each(['panel', 'dda', 'nsc', 'net'])('%s', (model) => {
  test('learns nothing from the other columns, whatever their values and groups', () => {
    const seen = everyone.filter((i) => i % 3 !== 0);
    const changed = matrixOf(cohort.x.map((row) => row.map((value, i) => (i % 3 === 0 ? 50 - value : value))));
    const relabelled = outcomeOf(cohort.group.map((group, i) => (i % 3 === 0 ? 1 - group : group)));
    expect(fit(relabelled, { model }, changed, seen)).toEqual(fit(groups, { model }, matrix, seen));
  });

  test('takes a missing value for the mean, and keeps to the size', () => {
    const holed = cohort.x.map((row, g) => row.map((value, i) => ((g + i) % 9 === 0 ? Number.NaN : value)));
    const filled = holed.map((row) => row.map((value) => (Number.isNaN(value) ? mean(row) : value)));
    const [found, expected] = [holed, filled].map((rows) => fit(groups, { model }, matrixOf(rows)).at(-1));
    expect(found.rows).toEqual(expected.rows);
    expectClose(found.weights, expected.weights, 1e-8);
    expect(found.rows.length).toBeLessThanOrEqual(20);
    expect(found.rows.length).toBeGreaterThan(model === 'net' ? 15 : 19);
  });
});

test('folds hold each sample out once, keep patients whole and share out the events', () => {
  const folds = core.drawFolds(outcomeOf(cohort.event, cohort.time, cohort.patient), 5, 1, 0);
  expect(folds.flatMap((fold) => [...fold.heldOut]).sort((a, b) => a - b)).toEqual([...everyone]);
  for (const { training, heldOut } of folds) {
    expect(training.length + heldOut.length).toBe(everyone.length);
    const trained = new Set([...training].map((i) => cohort.patient[i]));
    expect(heldOut.some((i) => trained.has(cohort.patient[i]))).toBe(false);
  }
  const events = core.drawFolds(times, 5, 1, 0).map(({ heldOut }) => sum(heldOut, (i) => cohort.event[i]));
  expect(Math.max(...events) - Math.min(...events)).toBeLessThanOrEqual(1);
  expect(core.drawFolds(times, 5, 1, 0)).toEqual(core.drawFolds(times, 5, 1, 0));
  expect(core.drawFolds(times, 5, 1, 1)).not.toEqual(core.drawFolds(times, 5, 1, 0));
});

test('the adjusted odds ratio equals that of glm, and its variance is doubled for held-out scores', () => {
  const terms = [[factorOf('site', cohort.site)], [{ name: 'age', values: doubles(cohort.age) }]];
  const [locked, heldOut] = ['locked', 'held_out'].map((origin) =>
    core.adjustedRatio(groups, doubles(cohort.x[0]), origin, ...terms),
  );
  expectClose(
    [locked.logRatio, locked.error, heldOut.error / Math.SQRT2],
    [...cohort.logistic, cohort.logistic[1]],
    1e-7,
  );
});

test('a few samples that lie apart do not give a certain AUC or probability', () => {
  const outcome = outcomeOf([0, 0, 0, 1, 1, 1]);
  const scores = doubles([-3, -2, -1, 1, 2, 3]);
  const { value, low } = core.discrimination(outcome, [scores], 'held_out');
  expect(value).toBe(1);
  expect(low).toBeLessThan(0.5);
  expect(core.probabilities(core.riskScale(outcome, scores, undefined), scores)[3]).toBeLessThan(0.8);
});
