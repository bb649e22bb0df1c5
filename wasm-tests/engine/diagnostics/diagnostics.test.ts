import { readdirSync } from 'node:fs';
import { sum } from 'd3-array';
import { describe, expect, onTestFinished, test } from 'vitest';
import { weightNotices } from '../../../web/engine/analysis/outliers.ts';
import { delongTests, studyFloorSweep } from '../../../web/engine/diagnostics/comparisons.ts';
import { foldThresholds, varianceMap } from '../../../web/engine/diagnostics/dfc.ts';
import { openFiles, openSession } from '../../../web/node/index.ts';
import { benchSet, unlogged } from '../../support/bench-sets.ts';
import { hasShared, shared } from '../../support/needs.ts';
import { asInputs } from '../../support/small-study.ts';

async function analyse(files, settings = {}) {
  const session = await openSession();
  onTestFinished(() => session.delete());
  return session.analyse(files, settings);
}

const withRowAt = (level) =>
  asInputs(benchSet({ edit: (rows) => [...rows, ['odd', ...rows[0].slice(1).map((value) => level + value / 100)]] }));

test('a far outlier of mean expression is named, with what it does to WAD', async () => {
  const scale = { reading: { scale: 'log2' } };
  expect(await weightNotices(await analyse(withRowAt(-20), scale))).toMatchObject([
    { text: expect.stringMatching(/"odd".*below.*more like AD/) },
  ]);
  expect(await weightNotices(await analyse(withRowAt(28), scale))).toMatchObject([
    { text: expect.stringMatching(/"odd".*above.*keep their order/) },
  ]);
  expect(await weightNotices(await analyse(withRowAt(13), scale))).toEqual([]);
});

describe.skipIf(!hasShared())('ordinary data', () => {
  test.each(['benchmark', 'cohorts'])('in %s raises no notice about the weights', async (parent) => {
    for (const name of readdirSync(shared(parent))) {
      expect(await weightNotices(await analyse(await openFiles([shared(parent, name)]))), name).toEqual([]);
    }
  });
});

test('DFC selects exactly the features beyond the threshold that is shown, which α and β move', async () => {
  const files = asInputs(benchSet());
  const usual = await foldThresholds(await analyse(files));
  expect(Array.from(usual.selected)).toEqual(
    Array.from(usual.effect, (effect, row) => Number(Math.abs(effect) > usual.required[row])),
  );
  const lax = await foldThresholds(await analyse(files, { options: { dfc: { alpha: 0.5, beta: 0.5 } } }));
  expect(sum(lax.selected)).toBeGreaterThan(sum(usual.selected));
});

test('the variance map counts every feature, and marks the null ones', async () => {
  const { density, isNull, threshold } = await varianceMap(await analyse(asInputs(benchSet())));
  expect([sum(density.count), sum(density.x.markedCount)]).toEqual([400, sum(isNull)]);
  expect([threshold[0].at, threshold.at(-1).at]).toEqual([density.x.edges[0], density.x.edges.at(-1)]);
});

test('the floor sweep and DeLong’s test agree with the open analysis, and leave it usable', async () => {
  const files = asInputs(benchSet({ pairs: 6, groups: ['x', 'y', 'z'], edit: unlogged }));
  const analysis = await analyse(files, { preparation: { floor: 1 } });
  const cells = ({ columns }, name) => columns.find((column) => column.name === name).values;
  const sweep = await studyFloorSweep(analysis, files, ['modt'], [1, 100]);
  const [modt, ad] = [await analysis.evaluate('modt'), await analysis.evaluate('ad')];
  expect(cells(sweep, 'modt')[0]).toBe(modt.auc);
  expect(cells(sweep, 'modt')[1]).not.toBe(modt.auc);
  expect(cells(await delongTests(analysis, 'modt', ['modt', 'ad']), 'difference')[0]).toBeCloseTo(
    modt.auc - ad.auc,
    12,
  );
});
