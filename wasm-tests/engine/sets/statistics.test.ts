import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { mean, range, shuffler, sum } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { runSteps } from '../../../web/engine/base/steps.ts';
import { difference } from '../../../web/engine/model/fit.ts';
import { sharedCore } from '../../../web/node/core.ts';
import { geneSets } from '../../support/gene-sets.ts';
import { expectClose } from '../../support/tables.ts';

const core = await sharedCore();
const fixture = JSON.parse(gunzipSync(readFileSync(new URL('../../fixtures/sets/expected.json.gz', import.meta.url))));
const { samples } = fixture;
const sets = geneSets(fixture.sets, 300);
const run = (steps) => runSteps(core, steps, {}, '');

function factor(labels) {
  const levels = [...new Set(labels)].sort().map(String);
  return { name: 'factor', levels, codes: Int32Array.from(labels, (label) => levels.indexOf(String(label))) };
}

function modelOf(values, parts = {}, question = undefined, sizes = undefined) {
  const design = { group: factor(samples.group), batches: [], covariates: [], ...parts };
  const matrix = core.matrixFromRows(Float64Array.from(values), design.group.codes.length);
  if (sizes) core.logCpm(matrix, { first: 0, count: 300 }, sizes);
  return core.askQuestion(core.fitDesign(matrix, design, sizes), question ?? difference(design));
}

const age = { name: 'age', values: Float64Array.from(samples.age) };
const MODELS = {
  plain: () => modelOf(fixture.values),
  paired: () => modelOf(fixture.values, { pair: factor(samples.patient) }),
  adjusted: () => modelOf(fixture.values, { batches: [factor(samples.batch)], covariates: [age] }),
  weighted: () => modelOf(fixture.values, { weights: Float64Array.from(samples.weight) }),
  subjects: () => modelOf(fixture.values, { subject: factor(samples.subject), correlation: 0.4 }),
  three: () => modelOf(fixture.values, { group: factor(samples.three) }),
  trend: () => modelOf(fixture.values, { trend: age }, { contrasts: [Float64Array.of(0, 0, 1)] }),
  counts: () =>
    modelOf(fixture.counts, { pair: factor(samples.patient) }, undefined, Float64Array.from(fixture.librarySizes)),
};

const RUNS = {
  camera: (model) => core.camera(model, sets, 0.01),
  estimated: (model) => core.camera(model, sets, undefined),
  fry: (model) => core.fry(model, sets),
};

describe.each(Object.entries(fixture.expected))('under the %s design', (design, expected) => {
  test.each(Object.keys(expected))('%s agrees with limma', async (name) => {
    const { p, statistic } = await run(RUNS[name](MODELS[design]()));
    expect(Array.from(statistic, Math.sign)).toEqual(expected[name].map(Math.sign));
    const errors = expected[name].map((signed, set) => Math.log(p[set] / Math.abs(signed)));
    expectClose(
      errors,
      errors.map(() => 0),
      1e-6,
    );
  });
});

test('sample scores agree with GSVA, ties included', async () => {
  const scores = await run(core.sampleScores(core.matrixFromRows(Float64Array.from(fixture.values), 12), sets));
  expectClose(core.matrixRows(scores, 0, fixture.sets.length), fixture.scores, 1e-10);
});

test.each(fixture.tails)('$hits of $drawn genes among $marked of $all agrees with phyper', (tail) => {
  const { hits, marked, all, drawn, p } = tail;
  const set = geneSets([range(marked - hits, marked - hits + drawn)], all);
  const listed = Float64Array.from(range(all), (gene) => -Number(gene < marked));
  const { pUp, pDown } = core.overRepresentation(set, listed);
  expect(pUp[0]).toBe(1);
  expectClose(pDown, [p], 1e-10, 0);
});

describe('the default test', () => {
  const checked = async (model, own = sets) => core.checkedCamera(model, own, await run(core.setScatter(model, own)));

  test('is the larger of camera and a t-test of the set’s mean in each sample', async () => {
    const model = MODELS.plain();
    const options = { robust: false, treatThreshold: 0, dfc: { alpha: 0.05, beta: 0.2, varianceFilter: false } };
    const { details } = core.scoreMethod(model, 'modt', options);
    const variances = details.find(({ name }) => name === 'posteriorVariance').values;
    const meanOf = (genes, j) => mean(genes, (gene) => fixture.values[12 * gene + j] / Math.sqrt(variances[gene]));
    const means = fixture.sets.flatMap((set) => range(12).map((j) => meanOf(set, j) - meanOf(range(300), j)));
    const { estimate, variance, unscaledSe } = core.modelEffect(modelOf(means));
    const camera = await run(RUNS.camera(model));
    const { p } = await checked(model);
    for (const [set, { length }] of fixture.sets.entries()) {
      const t = estimate[set] / unscaledSe[set] / Math.sqrt(Math.max(variance[set], 1 / length - 1 / 300));
      // Student's distribution on 10 degrees of freedom, in closed form.
      const x = 10 / (10 + t * t);
      const tail = 1 - Math.sqrt(1 - x) * (1 + x * (1 / 2 + x * (3 / 8 + x * (5 / 16 + (x * 35) / 128))));
      expect(p[set]).toBeCloseTo(t * camera.statistic[set] > 0 ? Math.max(camera.p[set], tail) : 1, 10);
    }
    expect(p[0]).toBeLessThan(1e-3);
  });

  test('does not depend on the order of the samples, and only changes sign with the groups', async () => {
    const order = shuffler(randomLcg(0.3))(range(12));
    const values = range(300).flatMap((gene) => order.map((j) => fixture.values[12 * gene + j]));
    const group = factor(order.map((j) => (samples.group[j] === 'A' ? 'B' : 'A')));
    const subject = factor(order.map((j) => samples.subject[j]));
    const [one, other] = [
      await checked(MODELS.subjects()),
      await checked(modelOf(values, { group, subject, correlation: 0.4 })),
    ];
    expectClose(other.p, one.p, 1e-9, 0);
    expectClose(
      other.statistic.map((t) => -t),
      one.statistic,
      1e-9,
    );
  });

  test('holds its level for genes that move together, by subject, and with missing values', async () => {
    const [uniform, normal] = [randomLcg(0.7), randomNormal.source(randomLcg(0.5))()];
    const subjects = range(24).map((j) => Math.floor(j / 3));
    const modules = range(400).map(() => range(8).map(normal));
    const values = range(8000).flatMap((gene) =>
      subjects.map((subject) =>
        uniform() < 0.03 ? Number.NaN : 0.6 * modules[Math.floor(gene / 20)][subject] + normal(),
      ),
    );
    const model = modelOf(values, { group: factor(subjects.map((subject) => subject % 2)), subject: factor(subjects) });
    const own = geneSets(
      range(400).map((set) => range(20 * set, 20 * set + 20)),
      8000,
    );
    const called = ({ p }) => mean(p, (value) => value < 0.05);
    expect(called(await run(core.camera(model, own, 0.01)))).toBeGreaterThan(0.3);
    expect(called(await checked(model, own))).toBeLessThan(0.075);
  });
});

describe('GSEA', () => {
  const normal = randomNormal.source(randomLcg(0.1))();
  const scores = Float64Array.from(range(700), (gene) => normal() + (gene < 20 ? 0.7 : gene < 60 ? -0.4 : 0));
  const ranked = range(700).sort((a, b) => scores[b] - scores[a]);
  const lists = [range(20), range(20, 60), [70, 90], range(100, 107), range(10, 30), range(40, 400)];

  function byDefinition(list) {
    const [members, total] = [new Set(list), sum(list, (gene) => Math.abs(scores[gene]))];
    let [running, es, peak] = [0, 0, 0];
    for (const [place, gene] of ranked.entries()) {
      running += members.has(gene) ? Math.abs(scores[gene]) / total : -1 / (700 - list.length);
      if (Math.abs(running) > Math.abs(es)) [es, peak] = [running, place];
    }
    const edge = es > 0 ? ranked.slice(0, peak + 1) : ranked.slice(peak).reverse();
    return { es, edge: edge.filter((gene) => members.has(gene)) };
  }

  test('agrees with the definition and with slow permutations', async () => {
    const result = await run(core.gsea(geneSets(lists, 700), scores, 20_000, 1));
    const shuffle = shuffler(randomLcg(0.9));
    const decks = range(3000).map(() => shuffle(range(700)));
    for (const [set, list] of lists.entries()) {
      const { es, edge } = byDefinition(list);
      expect(result.es[set]).toBeCloseTo(es, 12);
      expect([...result.edgeGenes.subarray(result.edgeStarts[set], result.edgeStarts[set + 1])]).toEqual(edge);
      const alike = decks.map((deck) => byDefinition(deck.slice(0, list.length)).es / es).filter((ratio) => ratio > 0);
      const p = (1 + alike.filter((ratio) => ratio >= 1).length) / (1 + alike.length);
      expect(Math.abs(result.test.p[set] - p)).toBeLessThan(4 * Math.sqrt((p * (1 - p)) / alike.length));
      expect(result.test.statistic[set] * Math.sign(es) * mean(alike)).toBeCloseTo(1, 1.4);
    }
  });

  test('repeats under one seed only', async () => {
    const p = async (seed) => (await run(core.gsea(geneSets(lists, 700), scores, 500, seed))).test.p;
    expect(await p(1)).toEqual(await p(1));
    expect(await p(1)).not.toEqual(await p(2));
  });
});

test('a set folds under the strongest of its sign that shares half of the smaller', () => {
  const own = geneSets([range(10), range(5, 30), range(8), range(6, 40), range(20, 24)], 50);
  const leaders = core.foldOverlaps(own, Uint32Array.of(0, 1, 2, 3, 4), Float64Array.of(1, 1, -1, 1, 1));
  expect([...leaders]).toEqual([0, 0, 2, 3, 3]);
});
