import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, foldrank } from '../support/cli.ts';
import { smallStudy } from '../support/small-study.ts';

const study = ['rank', 'matrix.tsv', '--samples', 'samples.tsv', '--pair', 'patient', '--methods', 'wad,modt'];

test('--fdr and --top keep the order, and --quiet leaves only warnings', () => {
  const folder = folderWith(smallStudy());
  const all = foldrank(study, folder);
  const passing = all.rows.filter((row) => row.modt_fdr <= 0.01).map((row) => row.id);
  expect(passing.length).toBeGreaterThan(3);
  const filtered = foldrank([...study, '--fdr', '0.01'], folder);
  expect(filtered.rows.map((row) => row.id)).toEqual(passing);
  expect(filtered.stderr).toContain(`${passing.length} features differ`);

  const few = foldrank([...study, '--fdr', '0.01', '--top', '3', '--quiet'], folder);
  expect(few.rows.map((row) => row.id)).toEqual(passing.slice(0, 3));
  expect(few.stderr.split('\n').filter((line) => /^\S/.test(line) && !line.startsWith('Warning:'))).toEqual([]);
  expect(foldrank([...study, '--fdr', '5'], folder)).toMatchObject({ status: 1, stdout: '' });
});

test('--report writes the report, in the order of a paper and with its figures', () => {
  const folder = folderWith(smallStudy());
  const { status, rows } = foldrank([...study, '--report', 'report.html'], folder);
  expect(status).toBe(0);
  const html = readFileSync(join(folder, 'report.html'), 'utf8');
  const order = ['Summary', 'Methods', 'Samples and quality control', 'Genes', 'Heat map', 'References', 'Input files'];
  const headings = Array.from(html.matchAll(/<h2>(.*?)<\/h2>/g), ([, heading]) => heading);
  expect(headings.filter((heading) => order.includes(heading))).toEqual(order);
  expect(html).toContain(`${rows.filter((row) => row.modt_fdr <= 0.05).length} features differ`);
  const volcano = decodeURIComponent(/<img src="([^"]*)" alt="Volcano plot"/.exec(html)[1]);
  expect(volcano).toContain('xmlns="http://www.w3.org/2000/svg"');
  expect(volcano.match(/h\.01/g).length).toBeGreaterThan(100);
});
