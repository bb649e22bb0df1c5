import { readdirSync, readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { arrayQualityTable, measureArrays } from '../../../web/engine/affy/quality.ts';
import { detectionTable, expressionTable } from '../../../web/engine/affy/tables.ts';
import { openCore } from '../../../web/node/core.ts';
import { CDF_WRITERS } from '../../support/affy/cdf.ts';
import { CEL_WRITERS } from '../../support/affy/cel.ts';
import { makeArray, makeChip } from '../../support/affy/chip.ts';
import { fixture } from '../../support/affy/fixture.ts';
import { madeFiles, sourceAt, sourceOf } from '../../support/affy/sources.ts';
import { hasShared, shared } from '../../support/needs.ts';
import { expectClose, numbers, readTsv } from '../../support/tables.ts';

const core = await openCore();
const chip = makeChip();
const RESULTS = ['rma', 'mas5', 'dfw', 'detection_p'];

const compute = (files, result) =>
  result === 'detection_p'
    ? detectionTable(core, files, { kind: 'p', excluded: [] })
    : expressionTable(core, files, { preprocess: result });
const cellsOf = ({ columns }) => columns.slice(1).flatMap(({ values }) => [...values]);

function expectTable({ columns: [ids, ...columns] }, rows, suffix = '') {
  expect(ids.values).toHaveLength(rows.length);
  expect(columns.map(({ name }) => name + suffix)).toEqual(rows.columns.slice(1));
  const byId = new Map(rows.map((row) => [row.id, row]));
  const ordered = ids.values.map((id) => byId.get(id));
  for (const { name, values } of columns) expectClose(values, numbers(ordered, name + suffix), 1e-10, 1e-6);
}

describe('a made-up chip', () => {
  test.each(RESULTS)('%s agrees with R', async (result) => {
    expectTable(await compute(madeFiles(chip), result), fixture(result));
  });

  test('calls follow the p-values', async () => {
    const expected = numbers(fixture('detection_p'), 'array2').map((p) => (p < 0.04 ? 'P' : p < 0.06 ? 'M' : 'A'));
    const { columns } = await detectionTable(core, madeFiles(chip), { kind: 'calls', excluded: [] });
    expect(new Set(expected).size).toBe(3);
    expect(Array.from(columns[2].values)).toEqual(expected);
  });

  test('quality measures agree with R', async () => {
    const rows = fixture('quality');
    const { columns } = arrayQualityTable(await measureArrays(core, madeFiles(chip)));
    for (const measure of rows.columns.slice(1)) {
      expectClose(columns.find(({ name }) => name === measure).values, numbers(rows, measure), 1e-9);
    }
  });

  test.each(['rma', 'mas5', 'detection_p'])('%s agrees with R on a chip that is not square', async (result) => {
    const files = madeFiles(makeChip({ columns: 120, rows: 62 }), { arrays: 3 });
    expectTable(await compute(files, result), fixture(`oblong_${result}`));
  });

  test.each(RESULTS)('%s is the same in every format, on a chip that is not square', async (result) => {
    const oblong = makeChip({ columns: 120, rows: 62 });
    const expected = await compute(madeFiles(oblong, { arrays: 3 }), result);
    for (const cel of Object.values(CEL_WRITERS)) {
      for (const cdf of Object.values(CDF_WRITERS)) {
        expect(await compute(madeFiles(oblong, { arrays: 3, cel, cdf }), result)).toEqual(expected);
      }
    }
  });

  test.each(['mas5', 'dfw', 'rma'])('%s does not depend on the order of the arrays', async (result) => {
    const files = madeFiles(chip);
    const [ids, ...backward] = (await compute({ ...files, cels: files.cels.toReversed() }, result)).columns;
    expectClose(cellsOf({ columns: [ids, ...backward.reverse()] }), cellsOf(await compute(files, result)), 1e-9);
  });

  test.each(RESULTS)('%s stays finite when cells read 0', async (result) => {
    const cels = [0, 1].map((index) => {
      const cells = makeArray(chip, index).map((value, cell) => (cell % 43 === 0 ? 0 : value));
      return sourceOf(`${index}.CEL`, CEL_WRITERS.binary(chip, cells));
    });
    expect(cellsOf(await compute({ ...madeFiles(chip, { arrays: 0 }), cels }, result)).every(Number.isFinite)).toBe(
      true,
    );
  });

  test('without mismatch probes, RMA is unchanged and MAS5 is refused', async () => {
    const files = madeFiles({ ...chip, hasMismatches: false });
    expectTable(await compute(files, 'rma'), fixture('rma'));
    await expect(compute(files, 'mas5')).rejects.toThrow(/mismatch probes.*RMA or DFW/);
    await expect(compute(files, 'detection_p')).rejects.toThrow(/mismatch probes/);
    const [first] = (await measureArrays(core, files)).arrays;
    expect(first.percentPresent).toBeNaN();
    expect(first.degradation.slope).toBeCloseTo(numbers(fixture('quality'), 'degradation_slope')[0], 8);
  });

  test('the difference image shows a blemish where it is, and only on its array', async () => {
    const inBlemish = (cell) => cell % chip.columns < 20 && cell < 10 * chip.columns;
    const blemished = makeArray(chip, 0).map((value, cell) => (inBlemish(cell) ? 4 * value : value));
    const files = madeFiles(chip);
    files.cels[0] = sourceOf('blemished.CEL', CEL_WRITERS.binary(chip, blemished));
    const { arrays } = await measureArrays(core, files);
    const shade = ({ image }) =>
      image.difference.reduce((sum, value, cell) => sum + (inBlemish(cell) ? value / 200 : 0), 0);
    expect(shade(arrays[0])).toBeGreaterThan(245);
    expect(Math.abs(shade(arrays[2]) - 128)).toBeLessThan(15);
  });
});

describe.skipIf(!hasShared())('real arrays', () => {
  const celsIn = (folder) =>
    readdirSync(shared('cel', folder))
      .filter((name) => name.endsWith('.CEL'))
      .map((name) => sourceAt(shared('cel', folder, name)));
  const focus = (folder) => ({
    cels: celsIn(`hgfocus/${folder}`),
    cdf: sourceOf('HG-Focus.CDF', unzipSync(readFileSync(shared('cel/hgfocus/HG-Focus.zip')))['HG-Focus.CDF']),
  });
  const test3 = (cel, cdf) => ({ cels: celsIn(`test3/${cel}`), cdf: sourceAt(shared('cel/test3', cdf, 'Test3.CDF')) });

  test.each(RESULTS)('%s of HG-Focus agrees with the reference', async (result) => {
    const name = result === 'detection_p' ? 'mas5_detection_p' : result;
    expectTable(await compute(focus('xda_v4'), result), readTsv(shared(`expected/hgfocus_${name}.tsv.gz`)), '.CEL');
  });

  test.each(RESULTS)('%s of Test3 is the same in every format', async (result) => {
    for (const cel of ['text_v3', 'xda_v4', 'calvin']) {
      expect(await compute(test3(cel, 'cdf_binary'), result)).toEqual(await compute(test3(cel, 'cdf_text'), result));
    }
    // The text files hold decimals, which the Calvin files round to 4-byte floats.
    const [text, calvin] = [
      await compute(test3('text_v3', 'cdf_text'), result),
      await compute(test3('calvin', 'cdf_text'), result),
    ];
    expectClose(cellsOf(calvin), cellsOf(text), 1e-4);
  });

  test('a binary CDF under any name is accepted when it fits the intensities', async () => {
    const files = test3('xda_v4', 'cdf_binary');
    expect(await compute({ ...files, cdf: { ...files.cdf, name: 'chip.cdf' } }, 'rma')).toEqual(
      await compute(files, 'rma'),
    );
  });
});
