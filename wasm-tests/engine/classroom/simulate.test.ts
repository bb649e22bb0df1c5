import { join } from 'node:path';
import { deviation, mean, median, quantile, range } from 'd3-array';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Session } from '../../../web/engine/analysis/session.ts';
import { runSimulation } from '../../../web/engine/classroom/simulation.ts';
import { isGeneral } from '../../../web/engine/methods/table.ts';
import { parseSimulation, RANGES } from '../../../web/engine/simulate/settings.ts';
import { simulatedFiles } from '../../../web/engine/simulate/study.ts';
import { openCore } from '../../../web/node/core.ts';
import { openFiles } from '../../../web/node/files.ts';
import { folderWith, foldrank } from '../../support/cli.ts';
import { hasShared, shared } from '../../support/needs.ts';

const core = await openCore();
const ALL = core
  .methodTable()
  .filter(isGeneral)
  .map(({ id }) => id);

const run = (given, methods = [], shuffle = undefined) =>
  runSimulation(core, { simulation: parseSimulation(given), methods, shuffle });
const auc = async (given, method, shuffle) => (await run(given, [method], shuffle)).methods[0].evaluation.auc;

function columns(given) {
  const matrix = core.simulateValues(parseSimulation({ features: 1000, ...given }));
  onTestFinished(() => matrix.delete());
  return range(core.matrixColumnCount(matrix)).map((column) => core.matrixColumn(matrix, column));
}

function analyse(files) {
  const session = new Session(core);
  onTestFinished(() => session.delete());
  return session.analyse(files);
}

describe('the simulator', () => {
  it('repeats a seed exactly, and no other', () => {
    expect(columns({ seed: 5 })).toEqual(columns({ seed: 5 }));
    expect(columns({ seed: 6 })[0]).not.toEqual(columns({ seed: 5 })[0]);
  });

  it('keeps the samples that it has when more are added', () => {
    const more = columns({ samples: 4 });
    expect(columns({ samples: 2 })).toEqual([more[0], more[1], more[4], more[5]]);
  });

  it('plants as many effects as asked, of the size asked, and none elsewhere', async () => {
    const given = { samples: 50, changed: 500, effect: 1, noise: 'rma', biological: 0 };
    const { log2fc } = await run(given);
    const { labels, effect } = core.simulatedTruth(parseSimulation(given));
    const planted = effect.filter((_, row) => labels[row]);
    expect(planted).toHaveLength(500);
    expect(effect.filter(Boolean)).toHaveLength(500);
    expect(mean(planted, Math.abs)).toBeCloseTo(1, 1);
    expect(Math.abs(mean(planted, Math.sign))).toBeLessThan(0.15);
    expect(deviation(log2fc, (found, row) => found - effect[row])).toBeLessThan(0.03);
  });

  it('leaves nothing to find when there is no effect', async () => {
    expect(await auc({ effect: 0, changed: 990, brightness: 0 }, 'modt')).toBeCloseTo(0.5, 1);
  });

  it('puts the true features among the dim, anywhere, or among the bright', async () => {
    expect(await auc({ brightness: -1 }, 'w')).toBeLessThan(0.02);
    expect(await auc({ brightness: 0, changed: 990 }, 'w')).toBeCloseTo(0.5, 1);
    expect(await auc({ brightness: 1 }, 'w')).toBeGreaterThan(0.98);
  });

  it.each(['rma', 'mas5'])('degrades %s data to be dimmer, noisier and less changed', async (noise) => {
    const [fresh, degraded] = await Promise.all([0, 1].map((degradation) => run({ noise, degradation, effect: 2 })));
    const change = ({ log2fc, truth }) =>
      mean(
        log2fc.filter((_, row) => truth[row]),
        Math.abs,
      );
    expect(mean(degraded.average)).toBeLessThan(mean(fresh.average) - 1);
    expect(median(degraded.variance)).toBeGreaterThan(2 * median(fresh.variance));
    expect(change(degraded) / change(fresh)).toBeCloseTo(0.5, 1);
  });

  it('loses its signal under shuffled labels, but for brightness, which ignores them', async () => {
    const given = { samples: 30, effect: 0.3, brightness: 0.5 };
    expect(await auc(given, 't')).toBeGreaterThan(0.9);
    expect(await auc(given, 't', 1)).toBeLessThan(0.65);
    expect(await auc(given, 'w', 1)).toBeCloseTo(await auc(given, 'w'), 6);
  });

  const corner = (end, noise) => ({
    ...Object.fromEntries(Object.entries(RANGES).map(([name, limits]) => [name, limits[end]])),
    features: 1000,
    noise,
  });
  const studies = [{ features: 2000 }, ...['min', 'max'].flatMap((end) => [corner(end, 'rma'), corner(end, 'mas5')])];
  it.each(studies)('writes files that give the live results exactly: %j', async (given) => {
    const analysis = await analyse(await simulatedFiles(core, parseSimulation(given)));
    const { methods } = await run(given, ALL);
    expect(analysis.description.sentence).toMatch(/^simulated B \(\d+\) against simulated A/);
    expect(methods).toHaveLength(ALL.length);
    for (const { id, evaluation } of methods) expect((await analysis.evaluate(id)).auc, id).toBe(evaluation.auc);
  });

  it('frees its memory', async () => {
    await run({}, ['modt', 'rp'], 1);
    const before = core.memoryUse().inUse;
    for (const seed of range(5)) await run({ seed }, ['modt', 'rp'], 1);
    expect(core.memoryUse().inUse - before).toBeLessThan(10_000);
  });

  it('refuses options that describe no study, in the core as well', () => {
    expect(() => parseSimulation({ samples: 2.5 })).toThrow('"samples" must be a whole number from 2 to 50');
    expect(() => core.simulateValues({ ...parseSimulation(), changed: 10_000 })).toThrow('fewer true features');
    expect(() => core.simulateValues({ ...parseSimulation(), features: 1e9 })).toThrow('too large');
    expect(() => core.simulateValues({ ...parseSimulation(), brightness: Number.NaN })).toThrow('from −1 to 1');
  });
});

/** The median level and standard deviation in each fifth of the features, from the dimmest to the brightest. */
function noiseCurve({ average, variance }) {
  const edges = range(6).map((fifth) => quantile(average, fifth / 5));
  return range(5).map((fifth) => {
    const within = (values) =>
      values.filter((_, row) => average[row] >= edges[fifth] && average[row] <= edges[fifth + 1]);
    return { level: median(within(average)), sd: Math.sqrt(median(within(variance))) };
  });
}

describe.skipIf(!hasShared())('the simulated noise', () => {
  it.each(['rma', 'mas5'])('follows the mean–variance curve of real %s arrays', async (noise) => {
    const { model } = await analyse(await openFiles([shared('benchmark', `u133a_${noise}_3v3`)]));
    const real = noiseCurve(core.modelEffect(model));
    for (const [fifth, { level, sd }] of noiseCurve(await run({ noise, samples: 3, biological: 0 })).entries()) {
      expect(Math.abs(level - real[fifth].level)).toBeLessThan(0.3);
      expect(Math.abs(sd / real[fifth].sd - 1)).toBeLessThan(0.2);
    }
  });
});

describe('foldrank simulate', () => {
  it('writes replicates that foldrank benchmark judges as the simulator does', async () => {
    const folder = folderWith();
    const { status, stderr } = foldrank(
      ['simulate', 'sims', '--features', '1000', '--brightness', '-0.5', '--replicates', '2'],
      folder,
    );
    expect([status, stderr]).toEqual([0, expect.stringContaining('simulated data')]);
    const { rows } = foldrank(['benchmark', join(folder, 'sims'), '--methods', 'modt']);
    expect(rows.map((row) => [row.set, Number(row.auc)])).toEqual([
      ['simulated-seed-1', await auc({ features: 1000, brightness: -0.5, seed: 1 }, 'modt')],
      ['simulated-seed-2', await auc({ features: 1000, brightness: -0.5, seed: 2 }, 'modt')],
    ]);
  });

  it.each([
    [['.'], 'not empty'],
    [['new', '--noise', 'dfw'], 'must be rma or mas5'],
    [['new', '--degradation', '2'], 'from 0 to 1'],
    [['new', '--replicates', '0'], 'from 1 to 100'],
  ])('refuses %j', (args, cause) => {
    const { status, stderr } = foldrank(['simulate', ...args], folderWith({ 'samples.tsv': 'a real sheet' }));
    expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
  });
});
