// Sets of other kinds than replication. Their truth is model-labelled, by the rules below, except for the spike-ins.
import { join } from 'node:path';
import { cross, range } from 'd3-array';
import type { Core } from '../../web/engine/base/core.ts';
import { type Cohort, groupsOf, readCohort } from './cohort.ts';
import { Random } from './random.ts';
import { SCENARIOS, simulate } from './simulate.ts';
import type { Samples, Trial } from './trial.ts';

export interface OtherSet {
  kind: string;
  name: string;
  /** Its figures are means over these. */
  trials: Trial[];
}

const DRAWS = 5;
const draws = <T>(draw: () => T): T[] => range(DRAWS).map(draw);

/** True and false features are those of another study, matched by name. */
function labelsFrom(source: Cohort, names: string[]): Int32Array {
  const known = new Map(source.ids.map((id, row) => [id, source.labels[row]]));
  return Int32Array.from(names, (name) => known.get(name) ?? -1);
}

/** Splits like samples at random, and shifts a share of the features by Normal(0, sd²) in one half. */
function planted(random: Random, samples: Samples, perGroup: number, share: number, sd: number): Trial {
  const order = random.shuffled(samples);
  const labels = Int32Array.from(order[0] ?? [], () => Number(random.uniform() < share));
  const shifts = Array.from(labels, (label) => label * sd * random.normal());
  const shifted = (sample: Float64Array) => sample.map((value, row) => value + (shifts[row] ?? 0));
  return { a: order.slice(0, perGroup), b: order.slice(perGroup, 2 * perGroup).map(shifted), labels };
}

async function readCohorts(core: Core, data: string) {
  const read = (...paths: string[]) =>
    readCohort(
      core,
      paths.map((path) => join(data, path)),
    );
  return {
    gse781: await read('cohorts/GSE781', 'formats/GPL96.txt.gz'),
    gds507: await read('formats/GDS507.soft.gz', 'formats/GPL97.annot.gz'),
    ovarian: await read('cohorts/ovarian_nanostring'),
    blood: await read('formats/GSE117751_expression_matrix.csv', 'formats/GSE117751_sample_data.csv'),
    maqc: await read('cohorts/maqc_illumina_3sites'),
    latin: await read('cohorts/u133a_latin_square'),
    kidneyTruth: await read('benchmark/kidney_ffpe_16v16'),
    maqcTruth: await read('benchmark/maqc_illumina_5v5'),
  };
}

type Cohorts = Awaited<ReturnType<typeof readCohorts>>;
type Named = Record<string, Trial[]>;

function otherStudySets({ gse781, gds507, maqc, kidneyTruth, maqcTruth }: Cohorts): Named {
  const kidney = (cohort: Cohort, tumour: RegExp) => [
    { ...groupsOf(cohort, /\tnormal/, tumour), labels: labelsFrom(kidneyTruth, cohort.symbols) },
  ];
  return {
    'GSE781 kidney, by GSE6344': kidney(gse781, /\ttumour/),
    'GDS507 kidney, by GSE6344': kidney(gds507, /\tRCC/),
    'MAQC sites 2 and 3, by TaqMan': [2, 3].map((site) => ({
      ...groupsOf(maqc, new RegExp(`\tA\tsite${site}`), new RegExp(`\tB\tsite${site}`)),
      labels: labelsFrom(maqcTruth, maqc.ids),
    })),
  };
}

function plantedSets(random: Random, { gse781, gds507, ovarian, blood, maqc }: Cohorts): Named {
  return {
    'GSE781 tumours, 6 v 6': draws(() => planted(random, gse781.samples(/tumour/), 6, 0.01, 0.6)),
    'GDS507 normals, 4 v 4': draws(() => planted(random, gds507.samples(/\tnormal/), 4, 0.02, 1.5)),
    'ovarian NanoString, 15 v 15': draws(() => planted(random, ovarian.samples(/HGSC\tCS1/), 15, 0.15, 1)),
    'GSE117751 blood NanoString, 7 v 7': draws(() => planted(random, blood.samples(/None/), 7, 0.08, 0.6)),
    'MAQC sites mixed, 5 v 5': draws(() => planted(random, maqc.samples(/\tA\tsite[23]/), 5, 0.02, 0.3)),
  };
}

function spikeInSets({ latin }: Cohorts): Named {
  const states = range(1, 15);
  const samples = (state: number) => latin.samples(new RegExp(`\tExpt${state}$`));
  const pairs = cross(states, states).filter(([a, b]) => a < b);
  return {
    'U133A Latin square, 91 pairs': pairs.map(([a, b]) => ({ a: samples(a), b: samples(b), labels: latin.labels })),
  };
}

export async function otherSets(core: Core, data: string): Promise<OtherSet[]> {
  const random = new Random(2008);
  const cohorts = await readCohorts(core, data);
  const kinds = {
    planted: plantedSets(random, cohorts),
    'spike-in': spikeInSets(cohorts),
    simulated: Object.fromEntries(
      Object.entries(SCENARIOS).map(([name, scenario]) => [name, draws(() => simulate(random, scenario))]),
    ),
    'other study': otherStudySets(cohorts),
  };
  return Object.entries(kinds).flatMap(([kind, sets]) =>
    Object.entries(sets).map(([name, trials]) => ({ kind, name, trials })),
  );
}
