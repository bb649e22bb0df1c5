// What version 0.1.0 saved of tables that it misread.
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { STUDIES } from '../fixtures/reread/studies.ts';
import { folderWith, foldrank } from '../support/cli.ts';
import { root } from '../support/needs.ts';

const replay = (name) =>
  foldrank(['replay', `${name}.json`, `${name}.txt`, 'samples.txt'], join(root, 'wasm-tests/fixtures/proteins'));

it.each(['maxquant', 'diann'])('opens an analysis of a table from %s, and says what changed', (name) => {
  const { status, stderr, rows } = replay(name);
  expect(stderr).toMatch(/Since this analysis was saved, tables of proteins/);
  expect([status, rows.length, Number(rows[0].log2fc)]).toEqual([0, 8, expect.closeTo(-2, 0)]);
});

it('opens an analysis that excluded the footer of an Olink export, unchanged', () => {
  const { status, stderr, rows } = replay('olink');
  expect(stderr).not.toMatch(/tables of proteins/);
  expect([status, rows[0].id, Number(rows[0].log2fc)]).toEqual([0, 'GEN1', expect.closeTo(-2, 0)]);
});

it.each([
  ['fragpipe', 8, /tables of proteins/],
  ['geomx', 8, /Comparing well \(3\)/],
  ['gmt', 8, /Comparing well \(3\)/],
  ['windows', 8, /Comparing zéro µM \(3\)/],
  ['plexset', 36, /took a lane for one sample/],
  ['gdc', 8, /Comparing well \(3\)/],
])('opens the analysis of the %s study', (name, features, said) => {
  const { files } = STUDIES[name];
  const saved = join(root, `wasm-tests/fixtures/reread/${name}.json`);
  const { status, stderr, rows } = foldrank(['replay', saved, ...Object.keys(files)], folderWith(files));
  expect(stderr).toMatch(said);
  expect(stderr.includes('Since this analysis was saved')).toBe(name === 'fragpipe');
  expect([status, rows.length]).toEqual([0, features]);
});
