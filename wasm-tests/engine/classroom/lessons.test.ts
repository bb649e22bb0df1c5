import { join } from 'node:path';
import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { LESSONS } from '../../../web/engine/classroom/lessons.ts';
import { fragmentOf, isClassroomLink, parseLink } from '../../../web/engine/classroom/link.ts';
import { runTrial } from '../../../web/engine/classroom/trial.ts';
import { DEFAULT_SIMULATION, parseSimulation } from '../../../web/engine/simulate/settings.ts';
import { openCore } from '../../../web/node/core.ts';
import { openFiles } from '../../../web/node/files.ts';
import { root } from '../../support/needs.ts';

const core = await openCore();
const goldenSpike = await openFiles([join(root, 'public/golden-spike')]);

describe.each(LESSONS)('the lesson “$title”', ({ trials }) => {
  it('shows where its claim holds and where it fails', () => {
    expect(new Set(trials.map(({ verdict }) => verdict))).toEqual(new Set(['holds', 'fails']));
  });

  it.each(trials)('is borne out in “$title”, and not by a lucky seed', async (trial) => {
    const others = trial.data === 'goldenSpike' ? [] : range(2, 11).map((seed) => ({ ...trial.data, seed }));
    for (const data of [trial.data, ...others]) {
      const { finding, methods } = await runTrial(core, { ...trial, data }, goldenSpike);
      const figures = methods.map(({ id, evaluation }) => [id, evaluation[trial.measure]]);
      expect(finding ?? '', JSON.stringify([data.seed, figures])).toMatch(/\d\.\d%/);
      expect(finding).not.toContain('NaN');
    }
  });
});

it('finds that brightness alone scores 97% on Golden Spike', async () => {
  const { finding } = await runTrial(core, LESSONS[0].trials[1], goldenSpike);
  expect(finding).toContain('brightness alone scores 97.3%');
});

it('withholds a finding that the figures contradict', async () => {
  const [bright, , dim] = LESSONS[0].trials;
  expect((await runTrial(core, { ...bright, data: dim.data }, [])).finding).toBeUndefined();
});

describe('a link', () => {
  const follow = (fragment) => parseLink(fragment, ['wad', 'modt']);

  it.each([
    { lesson: 'variances' },
    { lesson: 'variances', trial: 0 },
    { simulation: DEFAULT_SIMULATION, logAxis: true, shuffle: 3, threshold: 'wad', called: 0 },
    { simulation: parseSimulation({ brightness: -0.3, noise: 'rma', seed: 0 }), methods: ['modt', 'wad'] },
  ])('carries %j', (link) => {
    expect(isClassroomLink(fragmentOf(link))).toBe(true);
    expect(follow(fragmentOf(link))).toEqual(link);
  });

  it('takes the defaults for what it leaves out', () => {
    expect(follow('#simulator&samples=3')).toEqual({ simulation: { ...DEFAULT_SIMULATION, samples: 3 } });
  });

  it.each([
    ['#lesson=planted', 'no such lesson'],
    ['#simulator&features=1e9', 'from 1,000 to 60,000'],
    ['#simulator&effect=', '"effect" must be a number'],
    ['#simulator&effect=planted', '"effect" must be a number'],
    ['#simulator&noise=planted', 'rma or mas5'],
    ['#simulator&methods=wad,planted', 'The methods are'],
    ['#simulator&planted=1', 'only settings are'],
  ])('refuses %s without repeating it', (fragment, cause) => {
    expect(() => follow(fragment)).toThrow(cause);
    expect(() => follow(fragment)).not.toThrow('planted');
  });
});
