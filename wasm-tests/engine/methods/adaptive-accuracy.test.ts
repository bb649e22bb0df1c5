import { mean, pairs, range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { benchmarkSets } from '../../../bench/adaptive/cohort.ts';
import { Random } from '../../../bench/adaptive/random.ts';
import { replicationTasks } from '../../../bench/adaptive/replication.ts';
import { SCENARIOS, simulate } from '../../../bench/adaptive/simulate.ts';
import { judge, options, withModel } from '../../../bench/adaptive/trial.ts';
import { hasShared, shared } from '../../support/needs.ts';
import { core } from '../../support/r-studies.ts';

const trialOf = (scenario) => simulate(new Random(1), scenario);

async function gainOverModeratedT(name) {
  const results = await judge(core, trialOf(SCENARIOS[name]), ['adaptive', 'modt']);
  return results.get('adaptive').auc - results.get('modt').auc;
}

const scored = (scenario) =>
  withModel(core, trialOf(scenario), (model) => core.scoreMethod(model, 'adaptive', options));

async function learnt(scenario) {
  const { parameters } = await scored(scenario);
  return Object.fromEntries(parameters.map(({ name, value }) => [name, value]));
}

describe('adaptive on simulated data', () => {
  it.each(Object.keys(SCENARIOS))('is at most 3 points of AUC under the moderated t: %s', async (name) => {
    expect(await gainOverModeratedT(name)).toBeGreaterThan(-3);
  });

  it('beats the moderated t under shared noise', async () => {
    expect(await gainOverModeratedT('one poor sample')).toBeGreaterThan(2);
    expect(await gainOverModeratedT('a hidden, unbalanced batch')).toBeGreaterThan(1);
  });

  it('tells a few sharp changes from many mild ones, and from none', async () => {
    expect((await learnt({ chance: () => 0.02 })).sparsity).toBeGreaterThan(0.5);
    expect((await learnt({ chance: () => 1, effect: (random, sd) => sd * random.normal() })).sparsity).toBeLessThan(
      0.1,
    );
    expect((await learnt({ chance: () => 0 })).sparsity).toBeLessThan(0.1);
  });

  it.each([3, 12])('states the chance of a wrong direction fairly, with %i a side', async (perGroup) => {
    const truth = [];
    const effect = (random, sd) => {
      truth.push(sd * random.normal() * (random.uniform() < 0.1 ? 2 : 0.5));
      return truth.at(-1);
    };
    const { score, details } = await scored({ perGroup, chance: () => 1, effect });
    const stated = details.find(({ name }) => name === 'wrong_sign').values;
    for (const [from, to] of pairs([0, 0.05, 0.2, 0.35, 0.5])) {
      const rows = range(truth.length).filter((row) => stated[row] >= from && stated[row] < to);
      const seen = mean(rows, (row) => Number(score[row] * truth[row] < 0));
      const expected = mean(rows, (row) => stated[row]);
      expect(seen).toBeLessThan(expected + 0.02);
      // It allows for shared noise, of which there is none here.
      expect(seen).toBeGreaterThan(expected - 0.08);
    }
  });
});

describe.skipIf(!hasShared())('adaptive in real patients', () => {
  it('finds more of what replicates than rank products and the moderated t do', { timeout: 120_000 }, async () => {
    const all = [];
    for await (const { draws } of replicationTasks(core, shared(), 'design', 2)) {
      for (const draw of draws)
        all.push(await judge(core, { ...draw, labels: draw.truths.significant }, ['adaptive', 'rp', 'modt']));
    }
    const lead = (rival, measure) =>
      mean(all, (results) => results.get('adaptive')[measure] - results.get(rival)[measure]);
    for (const rival of ['rp', 'modt']) expect(Math.min(lead(rival, 'auc'), lead(rival, 'spa'))).toBeGreaterThan(1);
  });
});

describe.skipIf(!hasShared())('adaptive on the twelve benchmark sets', () => {
  it('meets its targets', { timeout: 120_000 }, async () => {
    const figures = [];
    for await (const [name, trial] of benchmarkSets(core, shared())) {
      const results = await judge(core, trial, ['adaptive', 'modt']);
      expect(results.get('adaptive').auc, name).toBeGreaterThan(results.get('modt').auc - 3);
      figures.push(results.get('adaptive'));
    }
    expect(figures).toHaveLength(12);
    expect(mean(figures, ({ auc }) => auc)).toBeGreaterThanOrEqual(93.7);
    expect(mean(figures, ({ spa }) => spa)).toBeGreaterThanOrEqual(70);
  });
});
