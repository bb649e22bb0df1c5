import { describe, expect, test } from 'vitest';
import { core } from '../../support/models.ts';
import { cohort, doubles, factorOf, followUp } from '../../support/survival.ts';
import { expectClose } from '../../support/tables.ts';

const age = { name: 'age', values: doubles(cohort.age) };
const TERMS = {
  plain: {},
  adjusted: { covariates: [age], factors: [factorOf('site', cohort.site)] },
  stratified: { covariates: [age], strata: factorOf('stage', cohort.stage) },
};

function fit(values, terms = {}, of = cohort) {
  const model = core.newCoxModel({ followUp: followUp(of), factors: [], covariates: [], ...terms });
  try {
    return { ...core.coxRatio(model, doubles(values)), hazardsP: core.checkHazards(model, doubles(values)).p };
  } finally {
    model.delete();
  }
}

describe('Cox regression', () => {
  test.each(Object.keys(TERMS))('equals coxph and cox.zph, with ties and missing values: %s', (name) => {
    cohort.cox[name].forEach((expected, row) => {
      const found = fit(cohort.holed[row], TERMS[name]);
      expectClose(
        Object.keys(expected).map((key) => found[key]),
        Object.values(expected),
        1e-7,
      );
    });
  });

  test('says why there is no estimate', () => {
    const distinct = { time: [1, 2, 3, 4, 5, 6], event: [1, 1, 0, 1, 1, 0] };
    expect(fit([9, 8, 7, 5, 4.9, 1], {}, distinct)).toMatchObject({ state: 'diverged', p: Number.NaN });
    expect(fit([0, 0, 1, 0, 0, 1], {}, distinct).state).toBe('diverged');
    expect(fit([0.1, 0.1, 0.1, 0.1, 0.1, 0.1], {}, distinct).state).toBe('aliased');
    expect(fit([null, null, 1, null, null, 2], {}, distinct).state).toBe('no_events');
    expect(fit(Array(6).fill(null), {}, distinct).state).toBe('no_events');
    const inMonths = cohort.age.map((years) => 12 * years + 1);
    expect(fit(inMonths, TERMS.adjusted).state).toBe('aliased');
  });

  test('a level without events, whose own coefficient is infinite, is as good as left out', () => {
    const spared = cohort.event.map((event, i) => !event && i % 2 === 0);
    const adjusted = fit(cohort.x[0], { factors: [factorOf('spared', spared)] });
    const without = fit(cohort.x[0].map((value, i) => (spared[i] ? null : value)));
    expectClose([adjusted.logRatio, adjusted.error], [without.logRatio, without.error], 1e-7);
  });

  test('a patient who was sampled twice counts once', () => {
    const twice = { time: [...cohort.time, ...cohort.time], event: [...cohort.event, ...cohort.event] };
    const values = [...cohort.x[0].map((value) => value + 0.5), ...cohort.x[0].map((value) => value - 0.5)];
    const subject = factorOf('patient', [...cohort.time.keys(), ...cohort.time.keys()]);
    expectClose([fit(values, { subject }, twice).z], [cohort.cox.plain[0].z], 1e-7);
  });
});

test.each(cohort.curves)('Kaplan–Meier curves and the log-rank test equal survfit and survdiff: %#', (expected) => {
  const count = expected.curves.length;
  const { group } = core.splitEvenly(doubles(expected.values), count);
  const { curves, logRank } = core.survivalByGroup(followUp(expected), group, count);
  expectClose([logRank.chiSquared, logRank.p], [expected.chiSquared, expected.p], 1e-9);
  curves.forEach((curve, k) => {
    const found = { ...curve, medians: [curve.median, curve.medianLow, curve.medianHigh] };
    for (const [key, values] of Object.entries(expected.curves[k])) expectClose(found[key], doubles(values), 1e-9);
  });
});

test('concordance and its error equal those of survival, by sample and by patient', () => {
  const { score, plain, clustered } = cohort.concordance;
  const found = (patient) =>
    Object.values(core.concordance(followUp(cohort), doubles(score), Uint32Array.from(patient)));
  expectClose(found([]), Object.values(plain), 1e-9);
  expectClose(found(cohort.patient), Object.values(clustered), 1e-9);
});
