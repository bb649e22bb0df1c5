import { mean, range, sum } from 'd3-array';
import { describe, expect, test, vi } from 'vitest';
import { openFor, predict } from '../../../web/engine/analysis/predict.ts';
import { Session } from '../../../web/engine/analysis/session.ts';
import { signatureOf } from '../../../web/engine/analysis/signature.ts';
import { LEAK_LESSON, runLeakTrial } from '../../../web/engine/classroom/leak.ts';
import { inputFile } from '../../../web/engine/files/input.ts';
import { readSignature, signatureText } from '../../../web/engine/signature/lock.ts';
import { cohortFiles, madeCohort } from '../../support/follow-up.ts';
import { core } from '../../support/models.ts';
import { expectClose } from '../../support/tables.ts';

const GROUPS = ['response', 'age'];
const inputs = (files) => Object.entries(files).map(([name, text]) => inputFile(name, new Blob([text])));
const session = new Session(core);

async function build(cohort, columns, settings = {}) {
  const comparison = columns?.includes('response') ? { group: 'response' } : {};
  return signatureOf(await session.analyse(inputs(cohortFiles(cohort, columns)), { comparison, ...settings }));
}

const applied = async (locked, cohort, columns, options) =>
  predict(core, await openFor(locked, session, inputs(cohortFiles(cohort, columns))), locked, options);

const only = ({ samples, rows }, j) => ({ samples: [samples[j]], rows: rows.map((row) => [row[0], row[j + 1]]) });
const kinds = (findings) => findings.map(({ kind }) => kind).filter(Boolean);

describe('cross-validation', () => {
  test.each([
    ['panel', undefined],
    ['net', undefined],
    ['panel', GROUPS],
    ['dda', GROUPS],
    ['nsc', GROUPS],
    ['net', GROUPS],
  ])('%s finds the features that matter, for %s', async (model, columns) => {
    const { assessment, features, cautions } = await build(madeCohort({ patients: 160 }), columns, {
      signature: { model, repeats: 1 },
    });
    expect(
      features
        .slice(0, 2)
        .map(({ id }) => id)
        .sort(),
    ).toEqual(['g0', 'g1']);
    expect(assessment.discrimination.low).toBeGreaterThan(0.5);
    expect(assessment.added).toMatchObject({ columns: ['age'], state: 'converged' });
    expect(cautions).toEqual([]);
  });

  test.each([
    ['times', undefined, {}],
    ['times, with features chosen by Cox regression', undefined, { select: 'cox', model: 'net' }],
    ['groups, with features chosen by a method', GROUPS, { select: 'modt', size: 5 }],
  ])('finds nothing in noise: %s', async (_, columns, options) => {
    const found = [];
    for (const seed of range(1, 17)) {
      const cohort = madeCohort({ patients: 40, features: 150, signal: 0, seed });
      found.push((await build(cohort, columns, { signature: { ...options, repeats: 1 } })).assessment.discrimination);
    }
    expect(Math.abs(mean(found, ({ value }) => value) - 0.5)).toBeLessThan(0.08);
    expect(found.filter(({ low }) => low > 0.5).length).toBeLessThanOrEqual(2);
  });

  test.each([
    ['that the sheet declares', ['patient', ...GROUPS]],
    ['that only their likeness shows', GROUPS],
  ])('keeps together the samples of a patient %s', async (_, columns) => {
    const { assessment, cautions } = await build(
      madeCohort({ patients: 30, features: 300, signal: 0, copies: 2 }),
      columns,
    );
    expect(assessment.patients).toBeLessThanOrEqual(columns.includes('patient') ? 30 : 40);
    expect(kinds(cautions)).toContain('chance');
  });

  test('lets no held-out sample shape the preparation: the others of its fold keep their scores', async () => {
    const settings = { preparation: { normalise: 'quantile', dropLowest: 0.3 }, signature: { repeats: 1 } };
    const scores = async (cell) => (await build(madeCohort({ cell }), undefined, settings)).assessment.scores;
    const [before, after] = [await scores(undefined), await scores((x, g, j) => (j === 0 ? 20 - x + (g % 2) : x))];
    expect(before.filter((score, j) => score === after[j])).toHaveLength(80 / 5 - 1);
  });

  test('draws new folds for each repeat, and gives the share of all folds that chose a feature', async () => {
    const { assessment, features } = await build(madeCohort(), GROUPS, { signature: { size: 5, repeats: 2 } });
    expect(assessment.curves[1]).not.toEqual(assessment.curves[0]);
    expect(sum(features, ({ chosen }) => chosen)).toBeCloseTo(5, 8);
  });

  test('points towards group B, with coefficients for each log2 unit', async () => {
    const strongest = async (cell) =>
      (
        await build(madeCohort({ cell }), GROUPS, {
          signature: { size: 2, repeats: 1 },
          preparation: { normalise: 'none' },
        })
      ).features[0];
    const [plain, halved] = [await strongest(undefined), await strongest((x) => x / 2)];
    expect(plain.coefficient).toBeGreaterThan(0);
    expect(halved.coefficient / plain.coefficient).toBeCloseTo(2, 1);
  });

  test.each([[{}], [{ select: 'modt' }]])(
    'tunes on held-out samples, so that noise looks like none: %o',
    async (options) => {
      const cohort = madeCohort({ patients: 40, features: 300, signal: 0 });
      const riskScale = vi.spyOn(core, 'riskScale');
      await build(cohort, GROUPS, { signature: { ...options, size: 10, repeats: 1 } });
      const areas = riskScale.mock.calls.map(
        ([outcome, scores]) => core.discrimination(outcome, [scores], 'held_out').value,
      );
      riskScale.mockRestore();
      expect(mean(areas)).toBeLessThan(0.7);
    },
  );

  test('says first that there are too few events, and refuses where nothing can be tested', async () => {
    expect((await build(madeCohort({ patients: 16 }))).cautions[0].kind).toBe('too-few');
    await expect(build(madeCohort({ patients: 5, signal: 0, seed: 3 }), GROUPS)).rejects.toThrow(
      'cannot be built and tested',
    );
    await expect(build(madeCohort(), undefined, { signature: { model: 'nsc' } })).rejects.toThrow('needs two groups');
  });
});

describe('a locked signature', () => {
  const counts = (x, _, j) => Math.round(2 ** x * (1 + (j % 3)));

  test.each([
    ['log2 values', undefined, {}],
    ['quantile normalisation', undefined, { preparation: { normalise: 'quantile' } }],
    ['counts', counts, { reading: { scale: 'counts' } }],
  ])('scores one patient as in a batch, names no sample, and is validated: %s', async (_, cell, settings) => {
    const { locked } = await build(madeCohort({ cell }), undefined, { ...settings, signature: { repeats: 1 } });
    const text = signatureText(locked);
    expect(text).not.toMatch(/S\d/);
    const read = await readSignature(inputFile('signature.json', new Blob([text])));
    const others = madeCohort({ seed: 2, cell });
    const batch = await applied(read, others);
    expect(batch.validation.discrimination.low).toBeGreaterThan(0.55);
    expect(batch.notices).toEqual([]);
    const own = await applied(read, madeCohort({ cell }));
    expect(own.validation).toBeUndefined();
    expect(own.cautions[0].text).toContain('built from them');
    const alone = await applied(read, only(others, 7), ['age']);
    expectClose([...alone.scores, ...alone.probabilities], [batch.scores[7], batch.probabilities[7]], 1e-12);
  });

  test('names missing features and another platform, which standardising serves', async () => {
    const { locked } = await build(madeCohort(), GROUPS, { signature: { size: 6, repeats: 1 } });
    const same = madeCohort({ seed: 2 });
    const lacking = await applied(locked, { ...same, rows: same.rows.slice(1) }, GROUPS);
    expect(lacking.notices[0]).toMatchObject({ kind: 'missing-features', facts: { missing: ['g0'] } });

    const other = madeCohort({ seed: 2, cell: (x, g) => x * (0.6 + (g % 3) / 4) + ((g * 5) % 4) });
    const plain = await applied(locked, other, GROUPS);
    expect(kinds(plain.notices)).toEqual(['other-platform']);
    expect(plain.probabilities.every(Number.isNaN)).toBe(true);
    const [found, expected] = [
      await applied(locked, other, GROUPS, { standardise: true }),
      await applied(locked, same, GROUPS, { standardise: true }),
    ];
    expectClose(found.scores, expected.scores, 0.01);

    await expect(applied(locked, madeCohort({ cell: (x) => 2 ** x }), GROUPS)).rejects.toThrow('on another scale');
    await expect(applied(locked, only(same, 0), ['age'], { standardise: true })).rejects.toThrow('at least 8 samples');
  });

  test('is refused when damaged', async () => {
    const text = signatureText((await build(madeCohort(), undefined, { signature: { repeats: 1 } })).locked);
    const read = (changed) => readSignature(inputFile('signature.json', new Blob([changed])));
    await expect(read(text.slice(0, -40))).rejects.toThrow('cut short');
    await expect(read(text.replace('"weight":0.', '"weight":1.'))).rejects.toThrow('changed since it was locked');
    await expect(read(text.replace('"scale"', '"scal"'))).rejects.toThrow('features.0');
    await expect(read(text.replace('"version": 1', '"version": 2'))).rejects.toThrow('newer foldrank');
    await expect(read('id\tvalue\n')).rejects.toThrow('not a signature');
    expect(await read(JSON.stringify(JSON.parse(text), null, 4).replaceAll('\n', '\r\n'))).toEqual(await read(text));
  });
});

test('the lesson finds a perfect classifier in noise only by leaking, and a real one honestly', async () => {
  const [leaky, honest, real] = await Promise.all(LEAK_LESSON.trials.map((_, index) => runLeakTrial(core, index, 1)));
  expect(leaky.discrimination.value).toBeGreaterThan(0.99);
  expect(leaky.inNewSamples).toBeLessThan(0.6);
  expect(honest.discrimination.low).toBeLessThan(0.5);
  expect(honest.discrimination.high).toBeGreaterThan(0.5);
  expect(real.discrimination.low).toBeGreaterThan(0.5);
});
