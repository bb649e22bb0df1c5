import { mean } from 'd3-array';
import { tsvFormatRows, tsvParseRows } from 'd3-dsv';
import { describe, expect, test } from 'vitest';
import { Session } from '../../../web/engine/analysis/session.ts';
import { withHandles } from '../../../web/engine/base/core.ts';
import { DEFAULT_OPTIONS } from '../../../web/engine/evaluate/options.ts';
import { plainTable } from '../../../web/engine/evaluate/result-table.ts';
import { TABLE_NAMES } from '../../../web/engine/evaluate/table-list.ts';
import { workbenchTable } from '../../../web/engine/evaluate/tables.ts';
import { Workbench } from '../../../web/engine/evaluate/workbench.ts';
import { openCore } from '../../../web/node/core.ts';
import { benchSet, sixSets, unlogged } from '../../support/bench-sets.ts';
import { asInputs } from '../../support/small-study.ts';
import { expectClose } from '../../support/tables.ts';

const core = await openCore();
const methods = ['wad', 'ad', 'w', 'modt'];
const inputsOf = (sets) => Object.entries(sets).map(([name, texts]) => ({ name, files: asInputs(texts), methods }));

async function workbenchOf(sets) {
  const workbench = new Workbench(core);
  await workbench.add(inputsOf(sets));
  return workbench;
}

/** A table's columns by name. */
async function columns(workbench, name, options = {}) {
  const table = plainTable(await workbenchTable(workbench, name, { ...DEFAULT_OPTIONS, methods, ...options }));
  return Object.fromEntries(table.columns.map(({ name, values }) => [name, values]));
}

/** What `work` makes of a set that is opened on its own. */
const alone = (texts, work, settings = {}) =>
  withHandles(async (own) =>
    work(
      await own(new Session(core)).analyse(asInputs(texts), {
        ...settings,
        preparation: { normalise: 'none', floor: 1, ...settings.preparation },
      }),
    ),
  );
const aucAlone = (texts, method, settings) =>
  alone(texts, async (analysis) => (await analysis.evaluate(method)).auc, settings);

const topIds = (texts, method, count) =>
  alone(texts, async (analysis) => {
    const { rank } = await analysis.scores(method);
    return new Set(analysis.description.ids.filter((_, row) => rank[row] <= count));
  });

describe('six sets', async () => {
  const sets = sixSets();
  const workbench = await workbenchOf(sets);

  test.each(TABLE_NAMES)('give the table %s, with no empty column but those that they cannot fill', async (name) => {
    const table = Object.entries(await columns(workbench, name));
    const empty = table.filter(([, cells]) => cells.every((cell) => cell === undefined || Number.isNaN(cell)));
    expect(empty.map(([heading]) => heading)).toEqual(
      { sets: ['collection'], correlation: ['r_low', 'r_high'] }[name] ?? [],
    );
    expect(new Set(table.map(([, cells]) => cells.length)).size).toBe(1);
  });

  test('have the AUCs that each has alone, and their means by label', async () => {
    const aucs = [];
    for (const texts of Object.values(sets)) aucs.push(await aucAlone(texts, 'ad'));
    expect((await columns(workbench, 'by-set')).ad).toEqual(aucs);
    const means = await columns(workbench, 'means');
    expect(means.preprocessing).toEqual(['RMA', 'MAS5', 'all']);
    const ofKind = (kind) => mean(aucs.filter((_, i) => i % 2 === kind));
    expectClose(means.ad, [ofKind(0), ofKind(1), mean(aucs)], 1e-12);
    expectClose((await columns(workbench, 'means', { only: ['mas5'] })).ad, [ofKind(1), ofKind(1)], 1e-12);
  });

  test('are tested row against column', async () => {
    const { ad, w } = await columns(workbench, 'by-set');
    const matrix = await columns(workbench, 'tests');
    expect(matrix.w[methods.indexOf('ad')]).toBe(core.pairedTests(Float64Array.from(ad), Float64Array.from(w)).t);
    expect(matrix.w[methods.indexOf('ad')]).toBeLessThan(0.01);
  });

  test('are correlated study by study', async () => {
    const { ad } = await columns(workbench, 'by-set');
    const [rma, mas5] = [0, 1].map((kind) => Float64Array.from(ad.filter((_, i) => i % 2 === kind)));
    expectClose(
      (await columns(workbench, 'correlation', { methods: ['ad'] })).r,
      [core.logitCorrelation(mas5, rma).r],
      1e-12,
    );
  });

  test('are swept through the floors, if they are linear', async () => {
    const sweep = await columns(workbench, 'floors', { only: ['study3'], floors: [1, 50] });
    const cells = tsvParseRows(sets.study3_mas5['matrix.tsv'])
      .slice(1)
      .flatMap((row) => row.slice(1).map(Number));
    expect(sweep.set).toEqual(['study3_mas5', 'study3_mas5']);
    expectClose(
      sweep.replaced,
      [1, 50].map((floor) => mean(cells, (value) => Number(value < floor))),
      1e-12,
    );
    expect(sweep.ad[1]).toBe(await aucAlone(sets.study3_mas5, 'ad', { preparation: { floor: 50 } }));
    await expect(columns(workbench, 'floors', { only: ['RMA'] })).rejects.toThrow(/only to linear values/);
  });
});

test('overlap counts shared ids, whatever the order of the rows, and needs no truth', async () => {
  const { 'true.txt': _, ...logged } = benchSet();
  const linear = { ...logged, 'matrix.tsv': benchSet({ edit: (rows) => unlogged(rows).reverse() })['matrix.tsv'] };
  const workbench = await workbenchOf({ liver_rma: logged, liver_mas5: linear });
  const top = await topIds(logged, 'modt', 50);
  expect((await columns(workbench, 'overlap', { top: 50, only: ['RMA'] })).modt[0]).toBe(
    top.intersection(await topIds(logged, 'wad', 50)).size,
  );
  expect((await columns(workbench, 'consistency')).modt[1]).toBe(
    top.intersection(await topIds(linear, 'modt', 50)).size,
  );
  await expect(columns(workbench, 'summary')).rejects.toThrow(/truth list/);
});

test('a set of many groups gives the mean over its pairs, each fitted without the other groups', async () => {
  const texts = benchSet({ pairs: 6, groups: ['x', 'y', 'z'] });
  const aucs = [];
  for (const left of [2, 1, 0]) {
    const kept = (_, i) => i === 0 || (i - 1) % 3 !== left;
    const matrix = tsvFormatRows(tsvParseRows(texts['matrix.tsv']).map((row) => row.filter(kept)));
    const samples = tsvFormatRows(tsvParseRows(texts['samples.tsv']).filter(kept));
    aucs.push(await aucAlone({ ...texts, 'matrix.tsv': matrix, 'samples.tsv': samples }, 'modt'));
  }
  const workbench = await workbenchOf({ three: texts });
  expect((await columns(workbench, 'pairs')).modt).toEqual(aucs);
  const results = await columns(workbench, 'results', { methods: ['modt'] });
  expectClose([...results.auc, ...results.auc_low], [mean(aucs), Number.NaN], 1e-12);
});

test('a bad set costs no other, and no WASM memory is kept', async () => {
  const good = benchSet();
  const sets = { bad: { ...good, 'matrix.tsv': `${good['matrix.tsv']}\nshort\t1` }, good };
  await workbenchOf(sets);
  const before = core.memoryUse().inUse;
  const workbench = await workbenchOf(sets);
  expect(workbench.sets.map(({ name }) => name)).toEqual(['good']);
  expect(workbench.failed).toMatchObject([{ name: 'bad', problem: { line: 402 } }]);
  expect(core.memoryUse().inUse).toBe(before);
});

test('a method that lacks a set is not ranked against those that have them all', async () => {
  const workbench = await workbenchOf({ usual: benchSet(), single: benchSet({ pairs: 1 }) });
  expect(workbench.sets[1].obstacles.has('modt')).toBe(true);
  expect((await columns(workbench, 'means')).modt.at(-1)).toBeNaN();
  const summary = await columns(workbench, 'summary');
  expect([summary.method, summary.sets, summary.rank].map((column) => column.at(-1))).toEqual(['modt', 1, Number.NaN]);
});

test('the same set again keeps its place and labels, and a namesake gets a number', async () => {
  const workbench = await workbenchOf({ liver: benchSet() });
  workbench.relabel('liver', { collection: 'mine' });
  await workbench.add([...inputsOf({ liver: benchSet() }), ...inputsOf({ liver: benchSet({ pairs: 3 }) })]);
  expect(workbench.sets.map(({ name, labels }) => [name, labels.collection])).toEqual([
    ['liver', 'mine'],
    ['liver (2)', ''],
  ]);
});

test('the same data under another name, and in another order, count once', async () => {
  const inputs = inputsOf({ liver: benchSet(), copy: benchSet() });
  const matrix = inputs[1].files.find(({ name }) => name.includes('matrix'));
  const [header, ...rows] = (await matrix.blob.text()).trim().split('\n');
  matrix.blob = new Blob([[header, ...rows.reverse()].join('\n')]);
  const workbench = new Workbench(core);
  await workbench.add(inputs);
  expect(workbench.sets.map(({ name }) => name)).toEqual(['liver']);
  expect(workbench.sets[0].notices.at(-1).text).toContain('"copy" holds the same data');
});

test('a set is warned once of an outlier that distorts the weights', async () => {
  const withOutlier = (rows) => [...rows, ['odd', ...rows[0].slice(1).map((value) => value / 100 - 20)]];
  const workbench = new Workbench(core);
  const files = asInputs(benchSet({ edit: withOutlier }));
  await workbench.add([{ name: 'liver', files, methods, settings: { reading: { scale: 'log2' } } }]);
  expect(workbench.sets[0].notices.filter(({ text }) => text.includes('"odd"'))).toHaveLength(1);
});
