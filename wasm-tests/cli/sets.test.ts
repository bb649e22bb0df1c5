import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { folderWith, foldrank } from '../support/cli.ts';
import { genes, gmtOf, human, NAMES } from '../support/named-genes.ts';
import { smallStudy } from '../support/small-study.ts';

const studyBy = (name, more = {}) => folderWith({ ...smallStudy({ ids: genes.map(name) }), ...more });
const sets = (options, folder) => foldrank(`sets matrix.tsv samples.tsv ${options}`.trim().split(' '), folder);

test('Hallmark is the default, and the answer comes with the match', () => {
  const { rows, stderr } = sets('', studyBy(NAMES.symbols));
  expect(rows.columns.slice(0, 5)).toEqual(['set', 'size', 'direction', 'p', 'fdr']);
  expect(rows[0]).toMatchObject({ set: 'HALLMARK_HYPOXIA', size: '20', direction: 'up' });
  expect(stderr).toMatch(/400 of the 4,383 genes.*Hypoxia is higher in tumour/s);
});

test('probes collapse to genes, unless the sets name probes', () => {
  const symbols = range(400).map((i) => `gene${i + 1}\t${i < 390 ? human.symbol[genes[i >> 1]] : ''}`);
  const folder = folderWith({
    ...smallStudy(),
    'annotation.tsv': ['id\tsymbol', ...symbols].join('\n'),
    'genes.txt': genes.slice(0, 10).map(NAMES.symbols).join('\n'),
  });
  const { rows, stderr } = sets('annotation.tsv --sets genes.txt', folder);
  expect([rows[0].size, stderr]).toEqual(['10', expect.stringContaining('among the 195 that')]);
  expect(sets('annotation.tsv --sets true.txt', folder).rows[0].size).toBe('20');
});

test.each([
  ['--sets hallmark', 'too poor a match'],
  ['--sets kegg', 'Built in are hallmark, reactome and go-bp'],
  ['--sets empty.gmt', 'no gene set'],
  ['--sets samples.tsv', 'neither a list of genes nor plainly a GMT'],
  ['--sets huge.gmt', 'at most 100,000'],
  ['--sets true.txt --min-size 50', 'no set has at least 50'],
  ['--sets true.txt --output true.txt', 'would replace the input'],
])('%s is a stop', (options, cause) => {
  const folder = folderWith({ ...smallStudy(), 'empty.gmt': 'a\tb\n', 'huge.gmt': 'a\tb\tc\n'.repeat(100_001) });
  expect(sets(options, folder)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(cause) });
});

test('built-in symbols join the ranking, and leave the ids as typed', () => {
  const folder = studyBy(NAMES.ensembl);
  const { rows } = foldrank('rank matrix.tsv samples.tsv --methods modt'.split(' '), folder);
  expect(rows.find(({ id }) => id === NAMES.ensembl(genes[0])).symbol).toBe(human.symbol[genes[0]]);
  expect(foldrank('rank matrix.tsv samples.tsv -o /dev/null --rnk /dev/stdout'.split(' '), folder).stdout).toMatch(
    /^ENSG/,
  );
});

test('an analysis of format 1 gains no symbols, which could change what its truth list means', () => {
  const folder = studyBy(NAMES.ensembl);
  foldrank('rank matrix.tsv samples.tsv --methods modt --subject none --save a.json'.split(' '), folder);
  const saved = JSON.parse(readFileSync(join(folder, 'a.json'), 'utf8'));
  writeFileSync(join(folder, 'a.json'), JSON.stringify({ ...saved, version: 1 }));
  const { rows } = foldrank('replay a.json matrix.tsv samples.tsv'.split(' '), folder);
  expect(rows.columns.slice(0, 2)).toEqual(['id', 'log2fc']);
});

test('a saved analysis keeps its sets and test, and the report has them', () => {
  const folder = studyBy(NAMES.symbols, { 'own.gmt': gmtOf(NAMES.entrez).replace('raised', '<b>raised') });
  const first = sets('--sets own.gmt --test gsea --permutations 500 --seed 3 --save a.json --report a.html', folder);
  const replayed = foldrank('replay a.json own.gmt samples.tsv matrix.tsv --table sets'.split(' '), folder);
  expect([replayed.rows.length, replayed.stdout]).toEqual([2, first.stdout]);
  expect(readFileSync(join(folder, 'a.html'), 'utf8')).toMatch(/500 random sets.*Pathways.*&lt;b>raised is higher/s);
});

test('several comparisons make a long table, and the scores can be ranked as features are', () => {
  const groups = range(12).map((j) => `S${j + 1}\t${j > 7 ? 'c' : 'ab'[j % 2]}`);
  const folder = studyBy(NAMES.symbols, { 'samples.tsv': ['sample\tgroup', ...groups].join('\n') });
  const { rows } = sets('--compare all --top 1', folder);
  expect(rows.map(({ comparison }) => comparison)).toEqual(['b - a', 'c - a', 'c - b']);
  expect(rows[0].set).toBe('HALLMARK_HYPOXIA');
  sets('--a a --b b --table scores -o scores.tsv', folder);
  const ranked = foldrank('rank scores.tsv samples.tsv --scale relative --a a --b b --methods ad'.split(' '), folder);
  expect(ranked.rows[0].id).toBe('HALLMARK_HYPOXIA');
});
