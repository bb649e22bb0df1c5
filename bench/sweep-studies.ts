// Studies with all that a real one may have at once, in any shape: groups, batches, subjects, follow-up and gene sets.
import { existsSync, mkdirSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range, transpose } from 'd3-array';
import { randomInt, randomLcg, randomNormal, randomPoisson } from 'd3-random';
import { geneTable, partsOf } from '../web/engine/genes/table.ts';
import { sharedCore } from '../web/node/core.ts';

export interface Shape {
  features: number;
  samples: number;
  groups: number;
  /** Of the batch. */
  levels: number;
  sets: number;
  /** `missing` lacks a tenth of its cells, most of them in dim features. */
  values: 'complete' | 'missing' | 'counts';
}

/** The sheet's columns, besides the sample's name. */
export type SheetColumn = 'group' | 'arm' | 'batch' | 'age' | 'patient' | 'donor' | 'time' | 'event';

const lines = (rows: unknown[][]): string => rows.map((cells) => `${cells.join('\t')}\n`).join('');

/** A patient has three samples of one group, and a donor one of each arm. */
function sheetOf({ samples, groups, levels }: Shape): Record<SheetColumn, number>[] {
  const uniform = randomLcg(0.7);
  return range(samples).map((sample) => ({
    group: Math.floor(sample / 3) % groups,
    arm: sample % 2,
    batch: sample < 2 * levels ? sample % levels : Math.floor(levels * uniform()),
    age: Math.round(40 + 40 * uniform()),
    patient: Math.floor(sample / 3),
    donor: Math.floor(sample / 2),
    time: Math.ceil(-(sample % 2 ? 25 : 60) * Math.log(uniform())),
    event: Number(uniform() < 0.6),
  }));
}

type Cells = (number | 'NA')[][];

function cellsOf(shape: Shape, seed: number): Cells {
  const uniform = randomLcg(seed);
  const deviates = Float64Array.from({ length: 2 ** 16 }, randomNormal.source(uniform)());
  const deviate = (): number => deviates[Math.floor(uniform() * deviates.length)] ?? 0;
  const poisson = randomPoisson.source(uniform);
  const sheet = sheetOf(shape);
  return range(shape.features).map((feature) => {
    const dimness = (feature % 97) / 97;
    const shifts = (count: number, size: number) => range(count).map(() => size * deviate());
    const byGroup = shifts(shape.groups, feature % 20 === 1 ? 0.7 : 0);
    const [byBatch, byPatient] = [shifts(shape.levels, 0.15), shifts(shape.samples / 3, 0.2 * uniform())];
    const [effect, noise] = [feature % 20 === 0 ? 0.8 - (feature % 40) / 12.5 : 0, 0.35 * Math.exp(0.3 * deviate())];
    return sheet.map(({ group, arm, batch, patient }) => {
      const shift = (byGroup[group] ?? 0) + (byBatch[batch] ?? 0) + (byPatient[patient] ?? 0) + arm * effect;
      const log2 = 13 - 8 * dimness + shift + noise * deviate();
      if (shape.values === 'missing' && uniform() < 0.4 * dimness ** 3) return 'NA';
      return shape.values === 'counts' ? poisson(2 ** (log2 - 2 - 5 * dimness ** 4))() : Math.round(1000 * log2) / 1000;
    });
  });
}

/** Real genes for as long as they last. */
async function genesAs(kind: 'symbol' | 'ensembl'): Promise<(row: number) => string> {
  const known = [...new Set((await geneTable(await sharedCore())).human[kind].flatMap((cell) => partsOf(cell)))];
  if (kind === 'symbol') return (row) => known[row] ?? `NOVEL${row}`;
  return (row) => `ENSG${(known[row] ?? String(9e8 + row)).padStart(11, '0')}.${1 + (row % 9)}`;
}

const matrixOf = (cells: Cells, idOf = (row: number) => `f${row}`) => ({
  'matrix.tsv': lines([
    ['id', ...(cells[0] ?? []).map((_, sample) => `s${sample}`)],
    ...cells.map((row, feature) => [idOf(feature), ...row]),
  ]),
});

const bySample = (cells: Cells, ending: string, text: (values: Cells[number], sample: number) => string) =>
  Object.fromEntries(transpose<Cells[0][0]>(cells).map((values, j) => [`s${j}.${ending}`, text(values, j)]));

const laneOf = (counts: Cells[number], sample: number): string =>
  [
    `<Header>\nFileVersion,1.7\n</Header>\n<Sample_Attributes>\nID,s${sample}\nGeneRLF,panel\n</Sample_Attributes>`,
    `<Lane_Attributes>\nID,${1 + (sample % 12)}\nFovCount,555\nFovCounted,550\nBindingDensity,0.9`,
    `CartridgeID,c${Math.floor(sample / 12)}\n</Lane_Attributes>\n<Code_Summary>\nCodeClass,Name,Accession,Count`,
    ...range(6).map((k) => `Positive,POS_${'ABCDEF'[k]}(${128 / 4 ** k}),E,${4 ** (7 - k) + 20 + (sample % 7)}`),
    ...range(8).map((k) => `Negative,NEG_${'ABCDEFGH'[k]}(0),E,${2 + ((k + sample) % 5)}`),
    ...counts.map((count, row) => `${row % 40 === 7 ? 'Housekeeping' : 'Endogenous'},f${row},NM_${row},${count}`),
    '</Code_Summary>\n',
  ].join('\n');

/** Each value has two wells. */
const wellsOf = (cells: Cells): unknown[][] =>
  cells.flatMap((values, row) =>
    values.flatMap((value, sample) =>
      [-0.1, 0.1].map((shift) => {
        const ct = value === 'NA' ? 'Undetermined' : (36 - value + shift).toFixed(2);
        return [`s${sample}`, `f${row}`, row % 97 === 2 ? 'Endogenous Control' : 'Target', ct];
      }),
    ),
  );

/** The values as files, by name. */
const LAYOUTS = {
  matrix: (cells: Cells) => matrixOf(cells),
  symbols: async (cells: Cells) => matrixOf(cells, await genesAs('symbol')),
  ensembl: async (cells: Cells) => matrixOf(cells, await genesAs('ensembl')),
  files: (cells: Cells) => bySample(cells, 'txt', (counts) => lines(counts.map((count, row) => [`f${row}`, count]))),
  rcc: (cells: Cells) => bySample(cells, 'RCC', laneOf),
  qpcr: (cells: Cells) => ({ 'wells.tsv': lines([['Sample', 'Detector', 'Task', 'Ct'], ...wellsOf(cells)]) }),
};

export type Layout = keyof typeof LAYOUTS;

function setsOf({ features, sets }: Shape): string {
  const pick = randomInt.source(randomLcg(0.3))(features);
  return lines(range(sets).map((set) => [`set${set}`, '-', ...range(15 + (set % 150)).map(() => `f${pick()}`)]));
}

const truthOf = ({ features }: Shape): string => lines(range(0, features, 20).map((row) => [`f${row}`]));

const LABELLED: readonly SheetColumn[] = ['group', 'arm', 'batch', 'patient', 'donor'];

/** The paths of the files in this folder, which is written unless it exists. */
async function written(folder: string, files: () => Promise<Record<string, string>>): Promise<string[]> {
  if (!existsSync(folder)) {
    mkdirSync(`${folder}.part`, { recursive: true });
    for (const [name, text] of Object.entries(await files())) writeFileSync(join(`${folder}.part`, name), text);
    renameSync(`${folder}.part`, folder);
  }
  return readdirSync(folder).map((name) => join(folder, name));
}

export interface Contents {
  /** The first holds the groups, unless there is a time to event. */
  columns: SheetColumn[];
  layout?: Layout;
  hasSets?: boolean;
  hasTruth?: boolean;
}

/** The paths of a study's files, which are kept under `parent`. A `seed` other than the first gives another study. */
export async function sweepStudy(parent: string, shape: Shape, contents: Contents, seed = 1): Promise<string[]> {
  const { features, samples, groups, levels, sets, values } = shape;
  const { columns, layout = 'matrix', hasSets, hasTruth } = contents;
  const folder = (...parts: unknown[]): string => join(parent, ['sweep', ...parts].join('-'));
  const sheet = sheetOf(shape).map((row, sample) => [
    `s${sample}`,
    ...columns.map((name) => (LABELLED.includes(name) ? `${name[0]}${row[name]}` : row[name])),
  ]);
  return [
    ...(await written(folder(layout, values, features, samples, groups, levels, seed), async () =>
      LAYOUTS[layout](cellsOf(shape, seed / 10)),
    )),
    ...(await written(folder(...columns, samples, groups, levels), async () => ({
      'samples.tsv': lines([['sample', ...columns], ...sheet]),
    }))),
    ...(hasSets ? await written(folder('sets', features, sets), async () => ({ 'sets.gmt': setsOf(shape) })) : []),
    ...(hasTruth ? await written(folder('truth', features), async () => ({ 'true.txt': truthOf(shape) })) : []),
  ];
}
