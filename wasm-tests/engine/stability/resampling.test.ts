import { mean, range, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { sampleInfluence } from '../../../web/engine/stability/influence.ts';
import { resampleStability } from '../../../web/engine/stability/resampling.ts';
import { analyse } from '../../support/analyses.ts';
import { core, design, score, simulate } from '../../support/models.ts';

const group = 'A'.repeat(8) + 'B'.repeat(8);
const patient = 'abcdefgh'.repeat(2);
const planted = (shift, extra = () => 0) =>
  simulate(500, 16, 1, (i, j, normal) => 8 + (i % 7) + 0.3 * normal() + (i < 20 && j >= 8 ? shift : 0) + extra(i, j));

test('strong features stay on top, under every method', async () => {
  const analysis = await analyse(planted(4), { group });
  const others = analysis.applicable.filter((id) => id !== 'w');
  const result = await resampleStability(analysis, { method: 'dfc', others, top: 20, resamples: 10 });
  expect([...result.inTop]).toEqual(range(500).map((i) => (i < 20 ? 1 : 0)));
  expect(Math.max(...result.rankHigh.slice(0, 20))).toBeLessThanOrEqual(20);
  expect(result.methods.map(({ id }) => id).sort()).toEqual(others.sort());
  for (const { id, halfToHalf } of result.methods) expect(halfToHalf.mean, id).toBeGreaterThan(0.9);
});

test('on noise, halves agree only by chance, even with strong pair effects', async () => {
  const analysis = await analyse(
    planted(0, (i, j) => Math.sin(i * (j % 8))),
    { group, patient },
  );
  const { method, chance, inTop } = await resampleStability(analysis, { method: 'modt', top: 50 });
  expect(method.resamples).toBe(70);
  expect(chance).toBe(0.1);
  expect(Math.abs(method.halfToHalf.mean - chance)).toBeLessThan(0.04);
  expect(sum(inTop)).toBeCloseTo(50, 9);
});

test('three against three is every two against two', async () => {
  const rows = simulate(300, 6, 2);
  const result = await resampleStability(await analyse(rows, { group: 'AAABBB' }), { method: 'samt', top: 30 });
  const ranks = ['.AA', 'A.A', 'AA.'].flatMap((a) =>
    ['.BB', 'B.B', 'BB.'].map((b) => score('samt', rows, design(a + b)).rank),
  );
  expect([...result.inTop]).toEqual(range(300).map((i) => mean(ranks, (rank) => Number(rank[i] <= 30))));
  expect(result.method.halfToHalf.mean).toBeNaN();
});

test('the seed alone decides the result', async () => {
  const run = async (seed) => resampleStability(await analyse(planted(0.3), { group }, { seed }), { resamples: 6 });
  expect(await run(5)).toEqual(await run(5));
  expect((await run(5)).inTop).not.toEqual((await run(6)).inTop);
});

test.each([
  ['s3', { group }],
  ['c', { group, patient }],
])('a spoiled %s moves the list most', async (name, sheet) => {
  const analysis = await analyse(
    planted(0.6, (i, j) => (j === 2 ? 3 * Math.sin(i * i) : 0)),
    sheet,
  );
  for (const method of ['dfc', 'wad']) {
    expect((await sampleInfluence(analysis, { method, top: 20 }))[0].name, method).toBe(name);
  }
});

test("rank products' short cut equals ranking without the sample", async () => {
  const rows = planted(0.3);
  const influences = await sampleInfluence(await analyse(rows, { group }), { method: 'rp', top: 20 });
  const [whole, without] = [group, `.${group.slice(1)}`].map((labels) => score('rp', rows, design(labels)).rank);
  expect(influences).toContainEqual({ name: 's1', samples: ['s1'], ...core.listChange(whole, without, 20) });
});

test('a sample that cannot be spared has no influence figure', async () => {
  const influences = await sampleInfluence(await analyse(simulate(300, 4, 1), { group: 'ABBB' }), { method: 'modt' });
  expect(influences.map(({ replaced }) => Number.isNaN(replaced))).toEqual([false, false, false, true]);
  expect(influences[3].name).toBe('s1');
});

test('a cancel stops the work and frees its memory', async () => {
  const analysis = await analyse(planted(1), { group });
  // The whole study's scores, and what its fit keeps of them, stay with the analysis.
  await resampleStability(analysis, { resamples: 2, others: ['rp', 'cat'] });
  const before = core.memoryUse().inUse;
  const controller = new AbortController();
  const task = { signal: controller.signal, onProgress: ({ fraction }) => fraction > 0 && controller.abort() };
  await expect(resampleStability(analysis, { resamples: 1000, others: ['rp', 'cat'] }, task)).rejects.toThrow(
    'aborted',
  );
  expect(core.memoryUse().inUse - before).toBeLessThan(2000);
});

test('what cannot be done is refused with its cause', async () => {
  const analysis = await analyse(simulate(300, 4, 1), { group: 'AABB' });
  await expect(resampleStability(analysis)).rejects.toThrow('too few samples to resample');
  await expect(resampleStability(analysis, { top: 300 })).rejects.toThrow('from 1 to 299');
  await expect(resampleStability(analysis, { resamples: 2.5 })).rejects.toThrow('whole number');
});
