import { mean, range } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';
import { afterAll, describe, expect, test } from 'vitest';
import { runSteps } from '../../../web/engine/base/steps.ts';
import { assessQuality, methodsText, openSession } from '../../../web/node/index.ts';
import { counts, logCpm, samples, sizes } from '../../support/counts.ts';
import { core, design, simulate } from '../../support/models.ts';
import { asInputs } from '../../support/small-study.ts';
import { expectClose, numbers } from '../../support/tables.ts';

const session = await openSession();
afterAll(() => session.delete());

const GROUPS = 'AAAAAAAABBBBBBBB';
const NAMES = range(16).map((j) => `S${j + 1}`);
const tsv = (rows) => rows.map((row) => row.join('\t')).join('\n');
const files = (rows, sheet = {}, ids = []) =>
  asInputs({
    'matrix.tsv': tsv([['id', ...NAMES], ...rows.map((row, i) => [ids[i] ?? `g${i}`, ...row])]),
    'samples.tsv': tsv([
      ['sample', 'group', ...Object.keys(sheet)],
      ...NAMES.map((name, j) => [name, GROUPS[j], ...Object.values(sheet).map((values) => values[j])]),
    ]),
  });
const qualityOf = async (...args) => assessQuality(session.core, await session.open(...args));

describe('quality weights', () => {
  const logs = logCpm();
  const cells = core.matrixRows(logs, 0, counts.length).map((value, at) => (at % 11 ? value : Number.NaN));
  test.each([
    ['logs', logs, design(GROUPS), undefined, 1e-8],
    ['paired', logs, design('AAAAABBBBBBCCCCC', { pair: '1234567812345678' }), undefined, 1e-8],
    ['holed', core.matrixFromRows(cells, 16), design(GROUPS), undefined, 1e-8],
    ['counts', logs, design(GROUPS), sizes, 1e-9],
    ['pairedCounts', logs, design(GROUPS, { pair: '1234567812345678' }), sizes, 1e-8],
  ])('are those of residual maximum likelihood in R: %s', async (name, matrix, terms, librarySizes, tolerance) => {
    const fit = core.fitDesign(matrix, terms, librarySizes);
    const { byColumn, wereHeldBack } = await runSteps(core, core.sampleWeights(fit), {}, '');
    expectClose(byColumn, numbers(samples, name), tolerance);
    expect(wereHeldBack).toBe(false);
    fit.delete();
  });

  const holed = counts.map((row, i) => row.map((count, j) => ((i + j * j) % 7 ? Math.log2(count + 1) : 'NA')));
  test.each([
    ['counts', counts, {}],
    ['counts', counts, { patient: [...'abcdefghabcdefgh'] }],
    ['log2', holed, {}],
  ])('follow the order of neither rows nor columns: %s, case %#', async (scale, rows, sheet) => {
    const settings = { reading: { scale }, comparison: { weights: 'samples' } };
    const weightsOf = async (inputs) => (await session.analyse(inputs, settings)).design.weights.slice();
    const turned = rows
      .map((row) => row.toReversed())
      .toSorted((a, b) => (parseFloat(a[0]) || 0) - (parseFloat(b[0]) || 0));
    const weights = await weightsOf(files(rows, sheet));
    expectClose((await weightsOf(files(turned, sheet))).reverse(), weights, 1e-9);
  });

  /** Groups that do not differ, in which each of `copies` is the sample before it, with `apart` of the usual noise. */
  function withCopies(kind, size, copies, apart = 0) {
    const noise = randomNormal.source(randomLcg(0.5))(0, 0.3);
    const written = (value, at) =>
      kind === 'counts' ? Math.round(2 ** value) : kind === 'gaps' && at % 29 === 0 ? 'NA' : value;
    const names = range(size).map((j) => `S${j}`);
    const rows = range(1000).map((i) => {
      const own = names.map(() => noise());
      for (const j of copies) own[j] = own[j - 1] + apart * own[j];
      return [`g${i}`, ...own.map((value, j) => written(8 + i / 200 + value, i * size + j))];
    });
    const groups = names.map((name, j) => [name, j < Math.min(size / 2, 6) ? 'A' : 'B']);
    const inputs = asInputs({
      'matrix.tsv': tsv([['id', ...names], ...rows]),
      'samples.tsv': tsv([['sample', 'group'], ...groups]),
    });
    const scale = kind === 'counts' ? kind : 'log2';
    return session.analyse(inputs, { reading: { scale }, comparison: { weights: 'samples' } });
  }

  test('say when they were held back', async () => {
    const { description, fitted } = await withCopies('logs', 6, [1]);
    expect(description.sentence).toContain('a one-step estimate of its quality');
    expect(fitted.weighting.finding.level).toBe('warning');
    expect((await withCopies('logs', 6, [])).fitted.weighting.finding.level).toBe('info');
  });

  test.each([
    ['logs', 6, 0],
    ['logs', 6, 0.3],
    ['gaps', 12, 0.1],
    ['gaps', 70, 0],
    ['counts', 12, 0],
  ])('invent no differences where a sample was copied: %s, %i samples, %f apart', async (kind, size, apart) => {
    const { fdr } = await (await withCopies(kind, size, [1], apart)).scores('modt');
    expect(fdr.filter((rate) => rate <= 0.05).length).toBeLessThan(30);
  });

  test.each([
    ['limma’s search would stop on its way to them', 12, [1]],
    ['they are most of the samples', 6, [1, 4]],
  ])('favour copies little where %s', async (_, size, copies) => {
    expect(Math.max(...(await withCopies('logs', size, copies)).design.weights)).toBeLessThan(1.8);
  });

  test('reach the quality table and the methods paragraph', async () => {
    const { weights } = await qualityOf(files(counts), {
      reading: { scale: 'counts' },
      comparison: { weights: 'samples' },
    });
    expect(weights.indexOf(Math.min(...weights))).toBe(0);
    expect(methodsText(session.opened.analysis).paragraph).toMatch(/each sample weighted by its quality \[\d\]/);
  });
});

describe('hidden factors', () => {
  /** The first 60 features change, and half of all follow a batch that holds most of B. */
  const batch = [...'0000001101111111'].map(Number);
  const study = (seed, size = 1) =>
    files(
      simulate(600, 16, seed, (i, j, normal) =>
        (
          5 +
          i / 80 +
          (i < 60 && j > 7 ? (i % 4 < 2 ? 1 : -1) : 0) +
          (i % 2) * size * Math.sin(i) * 1.5 * batch[j] +
          0.3 * normal()
        ).toFixed(3),
      ),
    );

  async function outcome(comparison) {
    const runs = [];
    for (const seed of range(1, 11)) {
      const analysis = await session.analyse(study(seed), { comparison, preparation: { normalise: 'none' } });
      const { fdr } = await analysis.scores('modt');
      const called = range(600).filter((row) => fdr[row] < 0.05);
      runs.push({ wrong: called.filter((row) => row >= 60).length, all: called.length });
    }
    return {
      fdr: mean(runs, ({ wrong, all }) => wrong / Math.max(all, 1)),
      power: mean(runs, ({ wrong, all }) => (all - wrong) / 60),
    };
  }

  test.each([
    ['from all features', { hiddenFactors: 'auto' }],
    ['from controls', { controls: ['g5*'] }],
  ])('%s keep the FDR under a batch that the sheet omits', async (_, comparison) => {
    const controls = comparison.controls && range(500, 600).map((i) => `g${i}`);
    const { fdr, power } = await outcome({ ...comparison, controls });
    expect(fdr).toBeLessThan(0.075);
    expect(power).toBeGreaterThan(0.9);
  });

  test('are not found in the noise of patients who were each run several times', async () => {
    const patient = [...'1112223344455566'].map((id) => `P${id}`);
    const own = simulate(400, 16, 2, (_i, _j, normal) => 0.6 * normal());
    const rows = simulate(400, 16, 3, (i, j, normal) =>
      (5 + i / 80 + own[i][patient.indexOf(patient[j])] + 0.2 * normal()).toFixed(3),
    );
    const analysis = await session.analyse(files(rows, { patient }), { comparison: { hiddenFactors: 'auto' } });
    expect(analysis.design.subject.name).toBe('patient');
    expect(analysis.fitted.hidden.factors).toEqual([]);
  });

  test('are said to follow the groups of a small study, though that could be chance', async () => {
    const factor = [-1, 10, 7, -6, -12, 2];
    const rows = simulate(300, 16, 4, (i, j, normal) =>
      (8 + 0.1 * Math.sin(i) * (factor[j - 5] ?? 0) + 0.2 * normal()).toFixed(3),
    );
    const assigned = factor.map((_, k) => ({ sample: NAMES[k + 5], level: GROUPS[k + 5] }));
    const comparison = { assigned, controls: ['g1*'] };
    const { description } = await session.analyse(files(rows), { comparison, reading: { scale: 'log2' } });
    expect(description.notices.find(({ kind }) => kind === 'hidden-follows-groups').text).toMatch(/\(5\d(\.\d)?% of/);
  });

  test('are needed there', async () => expect((await outcome({})).fdr).toBeGreaterThan(0.15));

  test('are said to follow the groups, and are not found in noise', async () => {
    const kinds = async (inputs) =>
      (await session.analyse(inputs, { comparison: { hiddenFactors: 'auto' } })).description.notices.filter(
        ({ kind }) => kind?.startsWith('hidden'),
      );
    expect(await kinds(study(1))).toMatchObject([
      { kind: 'hidden-follows-groups', text: expect.stringContaining('more calls be false than the FDR says') },
      { kind: 'hidden' },
    ]);
    expect(await kinds(study(1, 0))).toMatchObject([
      { facts: { factors: 0 }, text: expect.stringContaining('can be missed') },
    ]);
  });
});

test('the column that drives the variation comes first, and a sample of the wrong sex is flagged', async () => {
  const [diet, sex] = ['xyxyxyxyxyxyxyxy', 'FFMMFFMMFFMMFFMM'];
  const rows = simulate(300, 16, 1, (i, j, normal) => {
    const isMale = (sex[j] === 'M') !== (j === 4);
    const own = i < 3 ? 4 * Number(isMale === i > 0) : (j % 2) * Math.sin(i);
    return (5 + i / 50 + own + 0.3 * normal()).toFixed(3);
  });
  const quality = await qualityOf(files(rows, { diet, sex }, ['XIST', 'RPS4Y1', 'DDX3Y']));
  expect(quality.drivers[0].name).toBe('diet');
  expect(quality.drivers[0].ofComponents[0]).toBeGreaterThan(0.95);
  expect(quality.drivers.find(({ name }) => name === 'group').ofAll).toBeLessThan(0.05);
  expect(quality.flags.filter(({ summary }) => summary.startsWith('sex')).map(({ column }) => column)).toEqual([4]);
  expect(session.opened.analysis.description.notices.find(({ kind }) => kind === 'sex').facts.samples).toEqual(['S5']);
});

test('a library’s contents are its counts’', async () => {
  const contents = await runSteps(
    core,
    core.libraryContents(logCpm(), sizes, Uint32Array.of(20, 21), new Uint32Array()),
    {},
    '',
  );
  const column = counts.map((row) => row[2]);
  const total = (values) => values.reduce((a, b) => a + b);
  expect(contents.detected[2]).toBe(column.filter(Boolean).length);
  expect(contents.topShare[2]).toBeCloseTo(total(column.toSorted((a, b) => b - a).slice(0, 50)) / total(column), 9);
  expect(contents.mitochondrialShare[2]).toBeCloseTo((column[20] + column[21]) / total(column), 9);
  expect(contents.ribosomalShare).toBeUndefined();
});
