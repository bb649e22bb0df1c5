// What is measured, on which studies, and against which target.

import { join } from 'node:path';
import { benchmarkAffy } from './affy.ts';
import { benchmarkAffyMemory } from './affy-memory.ts';
import { refusals } from './limits.ts';
import { beside, type Measure, medianOfRuns, reportedBy, USERS_NODE, wholeProcess } from './measure.ts';
import { rankPacked } from './packed.ts';
import * as page from './page.ts';
import { benchmarkQuestions } from './questions.ts';
import { manyStudies, pooling } from './replication.ts';
import type { Row, Target } from './rows.ts';
import { benchmarkSets } from './sets.ts';
import { classroomSlider } from './slider.ts';
import { type Kind, matrixMegabytes, type Size, type StudyFiles } from './studies.ts';
import { studyOf, sweep } from './sweep.ts';
import { JOBS } from './sweep-jobs.ts';
import { inWebR } from './webr.ts';
import { wholeStudy } from './whole-study.ts';
import type { WorkName } from './works.ts';

export type StudyName = `${Size}-${Kind}`;

export type Case = { name: string } & (
  | { studies: StudyName[]; measure(study: StudyFiles, name: StudyName): Promise<Row[]> }
  /** It makes its own files, which `about` describes. */
  | { about: string; measure(): Promise<Row[]> }
  /** The same, but it keeps them with the studies. */
  | { about: string; measureIn(folder: string): Promise<Row[]> }
);

const CLI = join(import.meta.dirname, '../dist/cli.js');
const EVERY_SIZE: StudyName[] = ['tiny-plain', 'small-plain', 'medium-plain', 'large-plain'];
const TENFOLD = { ratio: 10 };

const inEngine = (work: WorkName, { folder }: StudyFiles): Measure =>
  reportedBy(process.execPath, beside('run-work.ts'), work, folder);

const inR = (work: string, { folder }: StudyFiles): Measure =>
  reportedBy('Rscript', beside('run-work.R'), work, folder);

const foldrank = (command: string, { matrix, samples }: StudyFiles, ...args: string[]): Promise<Measure> =>
  medianOfRuns(() => wholeProcess(USERS_NODE, [CLI, command, matrix, '--samples', samples, ...args]));

type Targets = Partial<Record<StudyName, Target>>;

const compared = (name: WorkName, work: string, studies: StudyName[], targets: Targets = {}): Case => ({
  name,
  studies,
  measure: async (study, at) => [{ work, ours: inEngine(name, study), r: inR(name, study), target: targets[at] }],
});

const alone = (name: WorkName, work: string, studies: StudyName[], targets: Targets = {}): Case => ({
  name,
  studies,
  measure: async (study, at) => [{ work, ours: inEngine(name, study), target: targets[at] }],
});

const ENGINE: Case[] = [
  compared('read', 'Reading; fread on one thread', [...EVERY_SIZE, 'medium-missing'], { 'medium-plain': { ratio: 2 } }),
  compared('ten', 'File to ten methods and their AUCs', ['tiny-plain', 'small-plain'], { 'small-plain': TENFOLD }),
  compared('modt', 'modT', [...EVERY_SIZE, 'medium-missing', 'medium-paired', 'wide-paired'], {
    'small-plain': TENFOLD,
    'medium-plain': TENFOLD,
    'medium-paired': TENFOLD,
  }),
  compared('samt', 'samT', EVERY_SIZE, { 'medium-plain': TENFOLD }),
  compared('shrinkt', 'shrinkT', EVERY_SIZE, { 'medium-plain': TENFOLD }),
  compared('ibmt', 'ibmT', [...EVERY_SIZE, 'medium-missing'], { 'small-plain': TENFOLD, 'medium-plain': TENFOLD }),
  compared('rp', 'Rank products', ['tiny-plain', 'small-plain', 'medium-plain', 'wide-paired'], {
    'medium-plain': TENFOLD,
  }),
  alone('cat', 'CAT', ['small-plain', 'medium-plain']),
  alone('dfc', 'DFC', ['small-plain', 'medium-plain', 'large-plain']),
  alone('adaptive', 'Adaptive', ['small-plain', 'medium-plain', 'large-plain'], {
    'small-plain': { seconds: 1 },
    'medium-plain': { seconds: 0.3 },
  }),
  compared('voom', 'Counts to modT: filter, TMM, voom', ['small-counts', 'medium-counts']),
  compared('deseq2', 'DESeq2’s Wald test', ['small-counts'], { 'small-counts': TENFOLD }),
  compared('qlf', 'edgeR’s quasi-likelihood F test', ['small-counts'], { 'small-counts': TENFOLD }),
  compared('quality', 'Quality control', ['small-plain', 'medium-plain', 'large-plain'], {
    'small-plain': TENFOLD,
    'medium-plain': TENFOLD,
  }),
  compared('heatmap', 'Clustering a heat map of 500 features', ['medium-plain', 'large-plain'], {
    'medium-plain': { ratio: 5 },
  }),
  compared('stability', 'Stability of modT, 100 resamples', ['small-plain', 'medium-plain']),
  compared('workbench', 'Workbench: six sets, ten methods', ['small-plain']),
  compared('cox', 'Cox regression; a loop over coxph.fit', ['cohort-timed'], { 'cohort-timed': TENFOLD }),
  compared('net', 'Tuning the logistic elastic net; cv.glmnet', ['cohort-timed'], { 'cohort-timed': { ratio: 3 } }),
  compared('net_cox', 'Tuning the Cox elastic net; cv.glmnet', ['cohort-timed'], { 'cohort-timed': { ratio: 3 } }),
  alone('signature', 'The default signature, cross-validated', ['cohort-timed'], { 'cohort-timed': { seconds: 3 } }),
  compared('export', 'modT’s table as TSV; fwrite', ['medium-plain'], { 'medium-plain': { ratio: 1 } }),
  alone('xlsx', 'modT’s table as a workbook', ['medium-plain'], { 'medium-plain': { seconds: 0.5 } }),
  { name: 'pooling', about: '20,000 × 5 studies', measure: pooling },
  { name: 'questions', about: '20,000 features', measure: benchmarkQuestions },
  { name: 'affy', about: '448 × 448 cells', measure: benchmarkAffy },
];

const RANK_TARGETS: Targets = { 'small-plain': { ratio: 3 }, 'medium-plain': { ratio: 5 } };

const COMMAND_LINE: Case[] = [
  {
    name: 'start',
    studies: ['tiny-plain'],
    async measure(study) {
      const bare = await medianOfRuns(() => wholeProcess(USERS_NODE, ['--eval', '0']));
      const ours = await foldrank('rank', study, '--methods', 'modt');
      return [
        { work: 'Node, doing nothing', ours: bare },
        { work: '`rank --methods modt`', ours, target: { seconds: bare.seconds + 0.07 } },
      ];
    },
  },
  {
    name: 'rank-default',
    studies: ['small-plain', 'medium-plain'],
    measure: async (study) => [{ work: '`rank`, with its default methods', ours: await foldrank('rank', study) }],
  },
  {
    name: 'rank',
    studies: [...EVERY_SIZE, 'medium-missing'],
    measure: async (study, at) => [
      {
        work: '`rank --methods modt`; Rscript',
        ours: await foldrank('rank', study, '--methods', 'modt'),
        r: await medianOfRuns(() => wholeProcess('Rscript', [beside('rank.R'), study.matrix, study.samples])),
        target: RANK_TARGETS[at],
      },
      { work: 'The same work, repeated in one process', ours: inEngine('rank', study) },
    ],
  },
  {
    name: 'evaluate',
    studies: ['small-plain'],
    measure: async (study) => [
      {
        work: '`evaluate --methods all`',
        ours: await foldrank('evaluate', study, '--true', study.truth, '--methods', 'all'),
      },
    ],
  },
  { name: 'rank-packed', studies: ['small-plain'], measure: (study) => rankPacked(CLI, study) },
  { name: 'study', studies: ['small-counts'], measure: (study) => wholeStudy(CLI, study) },
  { name: 'compare', about: '20,000 × 40 each', measure: () => manyStudies(CLI) },
  { name: 'limits', about: 'past the limit', measure: () => refusals(CLI) },
];

const DROP_TARGETS: Targets = {
  'medium-plain': { seconds: 0.6, megabytes: 451 },
  'large-plain': { seconds: 4, megabytes: 1270 },
};

const PAGE: Case[] = [
  { name: 'opening', about: 'no study', measure: page.opening },
  { name: 'example', about: 'Golden Spike', measure: page.firstExample },
  {
    name: 'page-read',
    studies: ['medium-plain'],
    async measure(study) {
      const ours = await medianOfRuns(() => page.reading(study));
      return [
        { work: 'Reading; fread on one thread', ours, r: inR('read', study), target: { ratio: 1 } },
        { work: 'Reading; fread on all threads', ours, r: inR('read_threads', study) },
      ];
    },
  },
  {
    name: 'webr',
    studies: ['small-plain', 'medium-plain'],
    async measure(study) {
      const { reading, t } = await inWebR(study);
      return [
        { work: 'Reading; webR', ours: await medianOfRuns(() => page.reading(study)), r: reading },
        { work: 'The t statistic, in the engine; webR', ours: inEngine('t', study), r: t },
      ];
    },
  },
  {
    name: 'drop',
    studies: [...EVERY_SIZE, 'medium-missing', 'large-linear', 'large-counts'],
    measure: (study, at) =>
      page.dropToRanking(study, [
        DROP_TARGETS[at],
        at.startsWith('large') ? { megabytes: 1.5 * matrixMegabytes('large') } : undefined,
      ]),
  },
  { name: 'tasks', studies: ['medium-plain', 'long-plain', 'large-plain'], measure: page.longestTasks },
  { name: 'fifty', studies: ['small-plain'], measure: page.fiftyLoads },
  { name: 'classroom', about: '10,000 × 20', measure: classroomSlider },
  { name: 'affy-memory', about: '1,164 × 1,164 cells', measure: benchmarkAffyMemory },
];

const SWEEP = JOBS.map(
  (job): Case => ({
    name: `sweep-${job.name}`,
    about: studyOf(job),
    measureIn: (folder) => sweep(CLI, job, folder),
  }),
);

export const SECTIONS = new Map([
  ['engine', ENGINE],
  ['sets', [{ name: 'go', about: '20,000 × 40, GO', measure: benchmarkSets }]],
  ['cli', COMMAND_LINE],
  ['page', PAGE],
  ['sweep', SWEEP],
]);
