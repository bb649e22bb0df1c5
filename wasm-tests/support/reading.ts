// Reads studies from files written inline, as the import tests need them.

import { parseSettings } from '../../web/engine/analysis/settings.ts';
import { withRemedy } from '../../web/engine/base/finding.ts';
import { inputFile } from '../../web/engine/files/input.ts';
import { readStudy } from '../../web/engine/infer/open-study.ts';
import { openCore } from '../../web/node/core.ts';

export const core = await openCore();

/** Input files from `{ name: content }`. Content given as `[content, role]` has its role stated. */
export const filesOf = (contents) =>
  Object.entries(contents).map(([name, given]) => {
    const [content, role] = Array.isArray(given) ? given : [given];
    return inputFile(name, new Blob([content]), role);
  });

export const open = (files, reading = {}, previous = undefined) =>
  readStudy(core, files, parseSettings({ reading }).reading, {}, previous);

/** A study's description, flattened, with its values as rows and its notices as one text. */
export async function read(contents, reading = {}) {
  const study = await open(Array.isArray(contents) ? contents : filesOf(contents), reading);
  try {
    const { dataset, sheet, notices, ...rest } = study.description;
    const matrix = dataset && (await study.takeValues({}));
    const values = dataset?.ids.map((_, row) => [...core.matrixRows(matrix, row, 1)]);
    matrix?.delete();
    const columns = Object.fromEntries(sheet.map(({ name, values }) => [name, values]));
    // How the files would be read under each answer to the question.
    const answers = rest.pending?.remedies?.map((remedy) => ({ correction: withRemedy({}, remedy).reading }));
    return { answers, ...rest, ...dataset, values, sheet: columns, said: notices.map(({ text }) => text).join('\n') };
  } finally {
    study.delete();
  }
}

/** The problem that stops a study, whether it is thrown or waits for the user. */
export const problemOf = (contents, reading = {}) =>
  read(contents, reading).then(
    ({ pending }) => pending,
    (error) => error.problem ?? Promise.reject(error),
  );

/** Tab-separated text from rows whose cells are divided by "|". */
export const tsv = (...rows) => `${rows.join('\n').replaceAll('|', '\t')}\n`;

export const MATRIX = tsv('id|s1|s2|s3|s4', 'g1|7.25|7.5|9.125|9', 'g2|3.5|3.25|3.75|3.1', 'g3|12.5|11|12|11.5');
export const CLEAN = {
  ids: ['g1', 'g2', 'g3'],
  samples: ['s1', 's2', 's3', 's4'],
  values: [
    [7.25, 7.5, 9.125, 9],
    [3.5, 3.25, 3.75, 3.1],
    [12.5, 11, 12, 11.5],
  ],
  scale: 'log2',
};
export const SHEET = tsv('sample|group', 's1|A', 's2|A', 's3|B', 's4|B');

/** A matrix of 6 samples, with `cell(level, noise)` for levels in (0, 1) and noise in (−1, 1). */
export function generated(cell, features = 300) {
  const rows = Array.from({ length: features }, (_, row) => {
    const cells = Array.from({ length: 6 }, (_, column) =>
      cell((row + 0.5) / features, Math.sin(row * 7.3 + column * 2.9)),
    );
    return [`g${row}`, ...cells].join('|');
  });
  return tsv('id|a1|a2|a3|b1|b2|b3', ...rows);
}
