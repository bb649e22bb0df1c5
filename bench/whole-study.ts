// A whole study from the command line, beside the R script that it replaces.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { beside, medianOfRuns, USERS_NODE, wholeProcess } from './measure.ts';
import type { Row } from './rows.ts';
import { inTemporaryFolder, type StudyFiles } from './studies.ts';

const [GROUPS, SETS, SET_SIZE] = [6, 1000, 50];

export const wholeStudy = (cli: string, { matrix }: StudyFiles): Promise<Row[]> =>
  inTemporaryFolder(async (folder) => {
    const [header = '', ...lines] = readFileSync(matrix, 'utf8').trimEnd().split('\n');
    const samples = header.split('\t').slice(1);
    const groupOf = (sample: number): number => Math.floor((GROUPS * sample) / samples.length);
    const sheet = samples.map((name, i) => `${name}\t${groupOf(i) ? `drug ${'abcde'[groupOf(i) - 1]}` : 'control'}`);
    const member = (set: number, i: number) => lines[(37 * set + 401 * i) % lines.length]?.split('\t', 1)[0];
    const sets = range(SETS).map((set) => [`set${set}`, '-', ...range(SET_SIZE).map((i) => member(set, i))].join('\t'));
    const at = (name: string): string => join(folder, name);
    writeFileSync(at('samples.tsv'), ['sample\tgroup', ...sheet, ''].join('\n'));
    writeFileSync(at('sets.gmt'), [...sets, ''].join('\n'));
    const inputs = [matrix, at('sets.gmt'), '--samples', at('samples.tsv')];
    const command = [
      cli,
      'rank',
      ...inputs,
      '--compare',
      'control',
      '--methods',
      'modt',
      '--report',
      at('report.html'),
    ];
    return [
      {
        work: 'Counts to five comparisons, 1,000 sets and a report; Rscript',
        ours: await medianOfRuns(() => wholeProcess(USERS_NODE, command)),
        r: await medianOfRuns(() => wholeProcess('Rscript', [beside('whole-study.R'), matrix, folder])),
        target: { ratio: 20 },
      },
    ];
  });
