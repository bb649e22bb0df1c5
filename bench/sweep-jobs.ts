// Every kind of analysis, as each of the library, the command line and the page is asked for it.
import { rScriptArchive } from '../web/engine/export/r-script.ts';
import * as foldrank from '../web/node/index.ts';
import type { Contents, Shape, SheetColumn } from './sweep-studies.ts';

export type Direction = Exclude<keyof Shape, 'values'>;

export interface Job extends Contents {
  name: string;
  settings?: foldrank.PartialSettings;
  /** A job has the routes for which it has one of these three. */
  work?: (analysis: foldrank.Analysis, files: foldrank.InputFile[]) => Promise<unknown>;
  /** A word that starts with @ is a file to write. */
  command?: string;
  /** What to click once the study is open. Without any, the opening is what is timed. A name that ends in ? may not be offered. */
  clicks?: string[];
  /** The directions that matter besides features and samples, and the power of any that the job is not linear in. */
  grows?: Partial<Record<Direction, number>>;
  values?: Shape['values'][];
  /** Where the usual study has another number. */
  features?: number;
  needs?: 'another study' | 'a signature' | 'a saved analysis';
}

const tested = (analysis: foldrank.Analysis) => foldrank.rankingTables(analysis, [analysis.description.test]);
const RANK = 'rank --methods modt --top 20';
const ANY: Job['values'] = ['complete', 'missing', 'counts'];

const ranking = (name: string, columns: SheetColumn[], options: string, rest: Partial<Job> = {}): Job => ({
  ...{ name, columns, work: tested, command: `${RANK} ${options}`, clicks: [], values: ANY },
  ...rest,
});

const methods = (name: string, columns: SheetColumn[], ids: string[], rest: Partial<Job> = {}): Job => ({
  ...{ name, columns, command: `rank --methods ${ids} --top 20`, clicks: [], settings: { order: ids[0] } },
  ...{ work: (analysis) => foldrank.rankingTable(analysis, ids), ...rest },
});

const setTest = (test: foldrank.Settings['sets']['test'], rest: Partial<Job> = {}): Job => ({
  ...{ name: `sets-${test}`, columns: ['arm', 'batch'], hasSets: true, grows: { sets: 1, levels: 1 }, values: ANY },
  ...{
    settings: { sets: { test } },
    work: (analysis) => foldrank.testSets(analysis),
    command: `sets --test ${test}`,
    clicks: ['Pathways'],
  },
  ...rest,
});

const namedGenes = (layout: 'symbols' | 'ensembl'): Job =>
  setTest('checked', {
    ...{ name: layout, layout, hasSets: false, grows: {}, values: ['counts'], command: 'sets --sets go-bp' },
    settings: { sets: { collection: 'go-bp' } },
  });

const STABILITY = { columns: ['arm', 'batch'] as SheetColumn[], values: ['missing' as const] };

export const JOBS: Job[] = [
  ranking('files', ['arm'], '', { layout: 'files', values: ['counts'] }),
  ranking('rcc', ['arm'], '', { layout: 'rcc', values: ['counts'], features: 800, clicks: ['Controls'] }),
  ranking('qpcr', ['arm'], '', { layout: 'qpcr', values: ['missing'], features: 96 }),
  namedGenes('symbols'),
  namedGenes('ensembl'),
  { name: 'sheet', columns: ['arm', 'batch', 'age', 'donor'], clicks: ['Files', 'Sheet', 'Change comparison'] },
  methods('methods', ['arm'], ['wad', 'fc', 'samt', 'shrinkt', 'ibmt', 'cat', 'dfc', 'adaptive', 'treat']),
  {
    ...{ name: 'evaluate', columns: ['arm'], hasTruth: true, clicks: ['ROC curves', 'Ranks', 'Diagnostics'] },
    ...{ command: 'evaluate --methods wad,modt,samt' },
    work: (analysis) => foldrank.evaluationTable(analysis, ['wad', 'modt', 'samt']),
  },
  ranking('quantile', ['arm'], '--normalise quantile', {
    ...{ settings: { preparation: { normalise: 'quantile' } }, values: ['complete', 'missing'] },
  }),
  ...['deseq2', 'qlf'].flatMap((id) => [
    methods(id, ['arm'], [id], { values: ['counts'] }),
    methods(`${id}-pairs`, ['arm', 'donor', 'batch'], [id], { values: ['counts'], grows: { levels: 1 } }),
  ]),
  ranking('rest', ['group', 'batch'], '--compare rest', {
    ...{ settings: { comparison: { compare: 'rest' } }, clicks: ['All comparisons'] },
    grows: { groups: 1, levels: 1 },
  }),
  ranking('all', ['group', 'batch'], '--compare all', {
    ...{ settings: { comparison: { compare: 'all' } }, clicks: ['All comparisons'] },
    ...{ grows: { groups: 2 }, values: ['missing'] },
  }),
  ranking('interaction', ['arm', 'group'], '--group arm --interaction group', {
    settings: { comparison: { group: 'arm', interaction: 'group' } },
    grows: { groups: 1 },
  }),
  ranking('trend', ['age', 'batch'], '--trend age', {
    settings: { comparison: { trend: 'age' } },
    grows: { levels: 1 },
  }),
  ranking('pairs', ['arm', 'donor', 'batch'], '', { grows: { levels: 1 } }),
  ranking('subjects', ['group', 'patient', 'batch'], '--a g0 --b g1', {
    settings: { comparison: { a: 'g0', b: 'g1' } },
    grows: { groups: 1, levels: 1 },
  }),
  ranking('repeats', ['arm', 'patient'], ''),
  ranking('weights', ['arm', 'batch'], '--weights samples', {
    settings: { comparison: { weights: 'samples' } },
    grows: { levels: 1 },
  }),
  ranking('hidden', ['arm'], '--hidden-factors auto', {
    settings: { comparison: { hiddenFactors: 'auto' } },
  }),
  ...(['checked', 'fry'] as const).map((test) => setTest(test)),
  ...(['gsea', 'ora', 'ssgsea'] as const).map((test) => setTest(test, { grows: { sets: 1 }, values: ['missing'] })),
  setTest('fry', { name: 'sets-fry-pairs', columns: ['arm', 'donor'], grows: {} }),
  setTest('checked', {
    ...{ name: 'sets-rest', columns: ['group', 'batch'], grows: { groups: 1 }, clicks: undefined },
    ...{ settings: { comparison: { compare: 'rest' } }, command: 'sets --compare rest' },
    work: (analysis) => foldrank.forEachComparison(analysis, {}, foldrank.testSets),
  }),
  ranking('survival', ['time', 'event', 'batch'], '', {
    ...{ command: 'rank --time time --event event --top 20', clicks: ['Survival'], grows: { levels: 1 } },
    settings: { comparison: { time: 'time', event: 'event' } },
  }),
  {
    ...{ name: 'signature', columns: ['arm'], values: ANY, clicks: ['Build', 'Build a signature'] },
    ...{ work: (analysis) => foldrank.signatureOf(analysis), command: 'signature' },
  },
  { name: 'predict', columns: ['arm'], needs: 'a signature', command: 'predict', clicks: [], values: ['counts'] },
  {
    ...{ name: 'replication', columns: ['arm'], needs: 'another study', clicks: ['Replication', 'Pooled genes'] },
    ...{ work: (analysis) => foldrank.replicate(analysis), command: 'compare' },
  },
  {
    ...{ name: 'quality', columns: ['arm', 'batch', 'age'], command: 'quality', grows: { samples: 2, levels: 1 } },
    ...{ work: (analysis) => foldrank.assessQuality(analysis.core, analysis), clicks: ['Quality'] },
  },
  {
    ...{ name: 'heat-map', columns: ['arm', 'donor'], grows: { samples: 2 }, clicks: ['Heat map'] },
    work: (analysis) => foldrank.heatMap(analysis, { features: 500, adjusted: true }),
  },
  {
    ...{ name: 'stability', ...STABILITY, command: 'stability', clicks: ['Stability', 'Resample?'] },
    work: (analysis) => foldrank.resampleStability(analysis),
  },
  {
    ...{ name: 'influence', ...STABILITY, command: 'stability --table samples', grows: { samples: 2 } },
    work: (analysis) => foldrank.sampleInfluence(analysis),
    clicks: ['Stability', 'Leave out each in turn?'],
  },
  {
    ...{ name: 'permutations', ...STABILITY, command: 'stability --table fdr --methods samt' },
    ...{ work: (analysis) => foldrank.permutationFdr(analysis, 'samt'), clicks: ['Stability', 'Permute samT'] },
  },
  {
    ...{ name: 'report', columns: ['group', 'batch'], hasSets: true, grows: { groups: 1, sets: 1 } },
    ...{ command: `${RANK} --compare rest --report @report.html`, clicks: ['Report', 'Save the report'] },
    settings: { comparison: { compare: 'rest' } },
  },
  ranking('r-script', ['arm', 'batch'], '--r-script @script.zip', {
    ...{ work: (analysis) => rScriptArchive(analysis), clicks: ['Report', 'Save the R script'] },
    values: ['counts', 'missing'],
  }),
  ranking('saving', ['arm', 'batch'], '--save @analysis.json', {
    ...{ work: (analysis, files) => foldrank.saveAnalysis(analysis, files, ['modt']), values: ['missing'] },
    clicks: ['Report', 'Save the analysis', 'Save the full table as XLSX'],
  }),
  { name: 'replay', columns: ['arm'], needs: 'a saved analysis', command: 'replay', clicks: [], values: ['missing'] },
];
