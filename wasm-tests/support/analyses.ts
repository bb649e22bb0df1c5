import { Session } from '../../web/engine/analysis/session.ts';
import { inputFile } from '../../web/engine/files/input.ts';
import { core, simulate } from './models.ts';

const tsv = (lines) => `${lines.map((line) => line.join('\t')).join('\n')}\n`;

/** A matrix of samples s1, s2, … and its sheet, whose columns have one label for each sample. */
function studyFiles(rows, sheet) {
  const samples = rows[0].map((_, j) => `s${j + 1}`);
  const columns = Object.values(sheet);
  return [
    { name: 'matrix.tsv', content: tsv([['id', ...samples], ...rows.map((row, i) => [`g${i + 1}`, ...row])]) },
    {
      name: 'samples.tsv',
      content: tsv([
        ['sample', ...Object.keys(sheet)],
        ...samples.map((name, j) => [name, ...columns.map((labels) => labels[j])]),
      ]),
    },
  ];
}

const session = new Session(core);

/** Ends the analysis before it. A `patient` column gives pairs, and any other but `group` is adjusted for. */
export function analyse(rows, sheet, settings = {}) {
  const files = studyFiles(rows, sheet).map(({ name, content }) => inputFile(name, new Blob([content])));
  const adjust = Object.keys(sheet).filter((name) => name !== 'group' && name !== 'patient');
  const comparison = { group: 'group', a: 'A', b: 'B', pair: sheet.patient && 'patient', adjust };
  return session.analyse(files, { comparison, ...settings });
}

/** Six against six, with ten features far above the noise, of which g1 is much the strongest. */
export function plantedFiles() {
  const shift = (i) => (i === 0 ? 8 : i < 10 ? 2 : 0);
  const cell = (i, j, normal) => 9 - (i % 5) + 0.2 * normal() + (j < 6 ? 0 : shift(i));
  return studyFiles(simulate(300, 12, 1, cell), { group: 'AAAAAABBBBBB' });
}
