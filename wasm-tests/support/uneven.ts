// Seeded studies whose samples differ in ways that are not biology, and what the defaults make of them.
import { tsvFormatRows } from 'd3-dsv';
import { randomLcg, randomNormal, randomPoisson } from 'd3-random';
import { Session } from '../../web/engine/analysis/session.ts';
import { core } from './models.ts';
import { asInputs } from './small-study.ts';

export function draws(seed) {
  const uniform = randomLcg(seed);
  const poisson = randomPoisson.source(uniform);
  return { uniform, normal: randomNormal.source(uniform)(), poisson: (mean) => poisson(mean)() };
}

export const groupsOf = (a, b = a) => [...Array(a).fill(0), ...Array(b).fill(1)];

const session = new Session(core);

/** `names` has each row's leading cells. It ends the analysis before it. */
export function analyseRows(
  rows,
  groups,
  settings = {},
  { head = ['id'], names = rows.map((_, i) => [`g${i}`]), sheet = {} } = {},
) {
  const samples = groups.map((_, j) => `s${j + 1}`);
  const files = asInputs({
    'matrix.tsv': tsvFormatRows([[...head, ...samples], ...rows.map((row, i) => [...names[i], ...row])]),
    'samples.tsv': tsvFormatRows([
      ['sample', 'group', ...Object.keys(sheet)],
      ...samples.map((name, j) => [name, 'AB'[groups[j]], ...Object.values(sheet).map((column) => column[j])]),
    ]),
  });
  return session.analyse(files, settings);
}

/** The rows of the dataset at FDR < 0.05, split by whether they truly differ. */
export async function calls(analysis, isTrue) {
  const { fdr } = await analysis.scores('modt');
  const called = [...analysis.prepared.description.features].filter((_, row) => fdr[row] < 0.05);
  const right = called.filter(isTrue).length;
  return { right, wrong: called.length - right };
}

/** Over several seeds: the mean share of calls that are wrong, and the right ones as a share of the oracle's. */
export async function realised(seeds, trial) {
  let [fdr, right, best] = [0, 0, 0];
  for (let seed = 1; seed <= seeds; seed++) {
    const { found, oracle } = await trial(seed);
    fdr += found.wrong / Math.max(1, found.right + found.wrong) / seeds;
    right += found.right;
    best += oracle.right;
  }
  return { fdr, power: right / best };
}

/**
 * Raw NanoString counts. `signal(gene, lane)` is an endogenous probe's count at full input, which each lane's
 * `input` scales; the background is the same for all, about 16, and differs from probe to probe.
 */
export function nanostring({ normal, poisson }, genes, input, signal, housekeeper = (k) => 2000 * (k + 1)) {
  const lanes = input.map(() => Math.exp(0.1 * normal()));
  const probe = (mean) => {
    const background = 16 * Math.exp(0.25 * normal());
    return lanes.map((efficiency, lane) => poisson(efficiency * (mean(lane) + background)));
  };
  const probes = [
    ...Array.from({ length: genes }, (_, i) => [
      'Endogenous',
      `g${i}`,
      (j) => input[j] * signal(i, j) * 2 ** (0.25 * normal()),
    ]),
    ...[...'ABCDEF'].map((letter, k) => ['Positive', `POS_${letter}`, () => 28_000 / 4 ** k]),
    ...[...'ABCDEFGH'].map((letter) => ['Negative', `NEG_${letter}`, () => 0]),
    ...[0, 1, 2, 3, 4, 5].map((k) => [
      'Housekeeping',
      `HK${k}`,
      (j) => input[j] * housekeeper(k, j) * 2 ** (0.08 * normal()),
    ]),
  ];
  return {
    rows: probes.map(([, , mean]) => probe(mean)),
    head: ['CodeClass', 'Name'],
    names: probes.map((one) => one.slice(0, 2)),
  };
}
