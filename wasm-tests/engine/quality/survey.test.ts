import { describe, expect, test } from 'vitest';
import { runSteps } from '../../../web/engine/base/steps.ts';
import { surveySamples } from '../../../web/engine/quality/survey.ts';
import { openCore } from '../../../web/node/core.ts';
import { fixture, preparedFrom, studyOf } from '../../support/preparing.ts';
import { expectClose } from '../../support/tables.ts';

const core = await openCore();
const surveyOf = async (rows, task) =>
  surveySamples(core, (await preparedFrom(core, studyOf(core, rows))).prepared, task);
const quantiles = (boxes) =>
  boxes.flatMap((box) => [box.low, box.lowerQuartile, box.median, box.upperQuartile, box.high]);

describe('the survey of samples', () => {
  test("boxes and correlations equal R's, with missing values", async () => {
    const { distributions, relative, correlations } = await surveyOf(fixture('holed'));
    expectClose(quantiles(distributions), fixture('holed_boxes').flat(), 1e-12);
    expectClose(quantiles(relative), fixture('holed_relative_boxes').flat(), 1e-12);
    expectClose(correlations.values, fixture('holed_correlation').flat(), 1e-12);
  });

  test.each(['values', 'wide'])('components equal prcomp: %s', async (name) => {
    const { components } = await surveyOf(fixture(name));
    fixture(`${name}_components`).forEach(([share, ...scores], index) => {
      const sign = Math.sign(Math.max(...scores) + Math.min(...scores));
      expectClose([components[index].varianceShare], [share], 1e-12);
      expectClose(
        components[index].scores,
        scores.map((score) => sign * score),
        1e-9,
      );
    });
  });

  test('correlations computed in several slices follow the samples when these are reversed', async () => {
    const wide = fixture('wide').map((row, index) => row.with(index, Number.NaN));
    const [forward, backward] = [await surveyOf(wide), await surveyOf(wide.map((row) => row.toReversed()))];
    expect(forward.correlations.values.every(Number.isFinite)).toBe(true);
    expectClose(backward.correlations.values.toReversed(), forward.correlations.values, 1e-13);
  });

  test('an empty sample and a constant one have no correlations, and spoil no others', async () => {
    const { correlations, components, distributions } = await surveyOf(
      fixture('values').map((row) => [...row, Number.NaN, 7.1]),
    );
    expect(correlations.nearest.map(({ length }) => length)).toEqual([...Array(9).fill(3), 0, 0]);
    expect(correlations.order).toHaveLength(11);
    expect(components[0].scores.every(Number.isFinite)).toBe(true);
    expect(distributions[9].missingShare).toBe(1);
  });

  test.each([1, 2, 3])('%i samples have one component fewer', async (samples) => {
    const { components } = await surveyOf(fixture('values').map((row) => row.slice(0, samples)));
    expect(components).toHaveLength(samples - 1);
  });

  test('it can be cancelled, and stops at a stated size', async () => {
    await expect(surveyOf(fixture('values'), { signal: AbortSignal.abort() })).rejects.toThrow('abort');
    await expect(surveyOf([Array(4001).fill(1)])).rejects.toThrow('stops at 4,000');
  });
});

describe.each(['complete', 'average', 'ward'])('%s linkage', (linkage) => {
  test('equals hclust, with missing values and with ties', async () => {
    const [scaled, tied] = ['holed', 'tied']
      .map(fixture)
      .map((rows) => core.matrixFromRows(rows.flat(), rows[0].length));
    core.standardiseRows(scaled, true);
    const trees = [
      core.clusterRows(scaled, linkage),
      core.clusterColumns(scaled, linkage),
      core.clusterRows(tied, linkage),
    ].map((steps) => runSteps(core, steps, {}, ''));
    const found = (await Promise.all(trees)).flatMap(({ left, right, height, order }) =>
      [...order].flatMap((item, i) => [left[i] ?? 0, right[i] ?? 0, height[i] ?? 0, item + 1]),
    );
    expectClose(found, fixture(`trees_${linkage}`).flat(), 1e-12);
    scaled.delete();
    tied.delete();
  });
});
