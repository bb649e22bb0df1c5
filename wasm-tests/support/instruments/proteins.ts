// The study as MaxQuant, FragPipe and DIA-NN write it.
import { range } from 'd3-array';
import { COUNTS, GENES, gene, LOGS, SAMPLES, text } from './study.ts';

/** Columns given as `{ heading: (row) => cell }`, for each gene and then for each extra row. */
const byColumn = (columns, rows = GENES.length) =>
  text([Object.keys(columns), ...range(rows).map((row) => Object.values(columns).map((cell) => cell(row)))]);

/** A column for each sample. The last gene was not quantified in the first. */
const measure = (heading, factor = 1) =>
  Object.fromEntries(
    SAMPLES.map((sample, column) => [
      heading(sample, column),
      (row) => (row === 7 && column === 0 ? 0 : factor * (COUNTS[row]?.[column] ?? 500)),
    ]),
  );
export const INTENSITIES = COUNTS.map((counts, row) => (row === 7 ? counts.with(0, Number.NaN) : counts));
export const PROTEINS = GENES.map((_, row) => `P0000${row}`);
const protein = (row) => `P0000${row}`;

const maxQuant = (id, measures) =>
  byColumn(
    {
      [id]: protein,
      'Peptide counts (all)': () => '12;2',
      'Gene names': gene,
      'Mol. weight [kDa]': (row) => 30.5 + row,
      Intensity: () => 9e6,
      ...measures,
      'Only identified by site': (row) => (row === 8 ? '+' : ''),
      Reverse: (row) => (row === 9 ? '+' : ''),
      'Potential contaminant': (row) => (row === 10 ? '+' : ''),
      id: (row) => row,
      'Protein group IDs': (row) => row,
    },
    11,
  );

const fragPipe = (first, measures) =>
  byColumn(
    {
      ...first,
      Protein: (row) => `${row === 8 ? 'contam_' : ''}sp|${protein(row)}|X_HUMAN`,
      'Protein ID': protein,
      Gene: gene,
      'Protein Length': (row) => 300 + row,
      ...measure((sample) => `${sample} Spectral Count`, 0),
      ...measures,
    },
    9,
  );

const diaNn = (first) =>
  byColumn({ ...first, Genes: gene, 'N.Sequences': () => 9, ...measure((sample) => `D:\\runs\\${sample}.raw`) });

export const PROTEIN_TABLES = {
  lfq: maxQuant('Protein IDs', {
    ...measure((sample) => `Intensity ${sample}`, 3),
    ...measure((sample) => `LFQ intensity ${sample}`),
  }),
  plain: maxQuant(
    'Protein IDs',
    measure((sample) => `Intensity ${sample}`),
  ),
  peptides: maxQuant(
    'Sequence',
    measure((sample) => `Intensity ${sample}`),
  ),
  tmt: maxQuant('Protein IDs', {
    'Reporter intensity corrected 1': () => 7e5,
    ...measure((_, i) => `Reporter intensity corrected ${(i % 3) + 1} mix${Math.floor(i / 3) + 1}`),
    ...measure((_, i) => `Reporter intensity ${(i % 3) + 1} mix${Math.floor(i / 3) + 1}`, 2),
    'Intensity mix1': () => 8e5,
  }),
  silac: maxQuant('Protein IDs', {
    'Ratio H/L': () => 1.5,
    'Intensity L': () => 7e5,
    'Intensity a': () => 8e5,
    ...measure((_, i) => `Intensity ${'LH'[i % 2]} ${'abc'[i >> 1]}`),
  }),
  fragPipe: fragPipe(
    {},
    { ...measure((sample) => `${sample} Intensity`, 3), ...measure((sample) => `${sample} MaxLFQ Intensity`) },
  ),
  fragPipePlain: fragPipe(
    {},
    { ...measure((sample) => `${sample} Intensity`), ...measure((sample) => `${sample} Total Intensity`, 3) },
  ),
  fragPipeOld: fragPipe(
    { 'Protein Group': (row) => row + 1 },
    { ...measure((sample) => `${sample} Unique Intensity`, 3), ...measure((sample) => `${sample} Razor Intensity`) },
  ),
  diaNn: diaNn({ 'Protein.Group': protein }),
  diaNnGenes: diaNn({}),
  tmtReport: text([
    ['Index', 'NumberPSM', 'Gene', 'MaxPepProb', 'ReferenceIntensity', ...SAMPLES, 'RefInt_pool'],
    ...LOGS.map((logs, row) => [protein(row), 9, gene(row), 0.99, 8.5, ...logs, 8.5]),
  ]),
};

/** A folder a sample. The first lacks the last gene, and so its file has another order. */
export const FRAGPIPE_SAMPLES = Object.fromEntries(
  SAMPLES.map((sample, column) => [
    `${sample}/protein.tsv`,
    text([
      [
        'Protein',
        'Protein ID',
        'Gene',
        'Razor Spectral Count',
        'Total Intensity',
        'Razor Intensity',
        'Indistinguishable Proteins',
      ],
      ...COUNTS.slice(0, column ? 8 : 7).map((counts, row) => [
        'sp',
        protein(row),
        gene(row),
        9,
        7e5,
        counts[column],
        '',
      ]),
      ...(column % 2 ? [['contam_sp', 'P9', 'ALB', 9, 7e5, 7e5, '']] : []),
    ]),
  ]),
);
