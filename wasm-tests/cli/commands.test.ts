import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, foldrank } from '../support/cli.ts';
import { smallStudy } from '../support/small-study.ts';
import { numbers } from '../support/tables.ts';

const study = ['matrix.tsv', '--samples', 'samples.tsv'];

describe('rank', () => {
  test('prints the promised columns, sorted by the first method', () => {
    const { status, rows, stderr } = foldrank(['rank', ...study, '--methods', 'wad,modt'], folderWith(smallStudy()));
    expect(status).toBe(0);
    expect(rows.columns.slice(0, 8).join(' ')).toBe(
      'id log2fc wad_score wad_rank modt_score modt_rank modt_p modt_fdr',
    );
    expect(numbers(rows, 'wad_rank')).toEqual(rows.map((_, i) => i + 1));
    expect(Number(rows[0].log2fc)).toBeGreaterThan(1);
    expect(stderr).toContain('tumour (6) against normal (6)');
    expect(stderr).toMatch(/paired by patient/i);
  });

  test('says when a floor goes unused', () => {
    const folder = folderWith(smallStudy({ counts: true }));
    const said = (...options) => foldrank(['rank', ...study, '--methods', 'ad', ...options], folder).stderr;
    expect(said('--scale', 'counts', '--floor', '5')).toContain('The floor of 5 was not applied');
    expect(said('--scale', 'linear', '--floor', '5')).not.toContain('not applied');
    expect(said('--scale', 'counts')).not.toContain('not applied');
  });

  test('says how many true features a filter left out', () => {
    const folder = folderWith({
      ...smallStudy({ pairs: 1 }),
      'matrix.tsv': 'id\tS1\tS2\na\t2.1\t3.5\nb\t4.2\t4.1\nc\t8.3\t9.9\nd\t9.4\t9.5\n',
      'true.txt': 'a\nc\n',
    });
    const args = ['evaluate', ...study, '--true', 'true.txt', '--methods', 'ad', '--scale', 'log2'];
    const { stderr, rows } = foldrank([...args, '--drop-lowest', '0.25'], folder);
    expect(stderr).toContain('Filtering left out 1 of 2 true features');
    expect(rows[0].auc).toBe('0.5');
    expect(foldrank(args, folder).stderr).not.toContain('Filtering');
  });

  test('adds the moderated F and many-class WAD for three groups', () => {
    const files = smallStudy();
    files['samples.tsv'] = files['samples.tsv'].replace(/(S1[012]\t)\w+/g, '$1other');
    const args = ['rank', ...study, '--a', 'normal', '--b', 'tumour', '--methods', 'modt,wad'];
    const { rows } = foldrank(args, folderWith(files));
    expect(rows.columns.slice(-4)).toEqual(['groups_f', 'groups_f_p', 'groups_f_fdr', 'groups_wad']);
    expect(Number(rows[0].groups_f_p)).toBeLessThan(0.01);
  });

  test('says why a method is off while the others run, and fails when none is left', () => {
    const folder = folderWith(smallStudy({ pairs: 1 }));
    const some = foldrank(['rank', ...study, '--methods', 'all'], folder);
    expect(some.rows.columns).toContain('wad_rank');
    expect(some.rows.columns).not.toContain('modt_rank');
    expect(some.stderr).toContain('modt is off');
    expect(foldrank(['rank', ...study, '--methods', 'modt'], folder)).toMatchObject({ status: 1, stdout: '' });
  });

  test.each([
    [['rank', 'absent.tsv'], 'absent.tsv: There is no such file'],
    [['rank', ...study, '--methods', 'limma'], 'no method called "limma"'],
    [['rank', ...study, '--group', 'patient'], '6 groups'],
    [['rank', ...study, '--floor', '0'], 'floor'],
    [['rank', ...study, '--methods', ''], 'must name a method'],
    [['rank', ...study, '--drop-lowest', '25'], '0.25 for 25%'],
    [['rank', ...study, '--numeric', 'age'], '--numeric names "age", but --adjust does not'],
    [['rank', ...study, '--adjust', 'age', '--categorical', 'batch'], '--categorical names "batch"'],
    [['rank', ...study, '--adjust', 'age', '--categorical', 'Age'], 'No two samples share a value'],
    [['rank', 'matrix.tsv'], 'no groups'],
    [['evaluate', ...study], 'no truth list'],
    [['replay', 'samples.tsv', 'matrix.tsv'], 'not a saved foldrank analysis'],
  ])('%j fails with its cause and no table', (args, cause) => {
    const { status, stdout, stderr } = foldrank(args, folderWith(smallStudy()));
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toContain(cause);
    expect(stderr).not.toContain('    at ');
  });
});

test('evaluate prints one row a method', () => {
  const { rows } = foldrank(
    ['evaluate', ...study, '--true', 'true.txt', '--methods', 'modt,w'],
    folderWith(smallStudy()),
  );
  expect(rows.columns).toEqual(['method', 'auc', 'auc_low', 'auc_high', 'spa_0.01', 'spa_0.05', 'youden']);
  expect(rows.map((row) => row.method)).toEqual(['modt', 'w']);
  expect(Number(rows[0].auc)).toBeGreaterThan(Number(rows[1].auc));
});

test.each([['rank'], ['evaluate', '--true', 'true.txt'], ['quality'], ['stability', '--resamples', '2']])(
  '%s saves with -o the table that it would print',
  (...command) => {
    const folder = folderWith(smallStudy());
    expect(foldrank([...command, ...study, '-o', 'saved.tsv'], folder)).toMatchObject({ status: 0, stdout: '' });
    expect(readFileSync(join(folder, 'saved.tsv'), 'utf8')).toBe(foldrank([...command, ...study], folder).stdout);
  },
);

test('matrix floors and logs linear values, and needs no groups', () => {
  const folder = folderWith({ 'm.csv': 'id,s1,s2\n007,1024,-3\nNA,NA,64\n' });
  const { stdout } = foldrank(['matrix', 'm.csv', '--scale', 'linear', '--floor', '2'], folder);
  expect(stdout).toBe('id\ts1\ts2\n007\t10\t1\nNA\tNA\t6\n');
});

test('page prints the path of the built page', () => {
  expect(existsSync(foldrank(['page']).stdout.trim())).toBe(true);
});

describe('replay', () => {
  const save = ['rank', ...study, '--pair', 'patient', '--methods', 'treat,rp', '--robust', '--save', 'saved.json'];

  test('gives identical numbers, whatever the files are now called, and the saved file holds no values', () => {
    const files = smallStudy();
    const folder = folderWith(files);
    const { stdout } = foldrank(save, folder);
    renameSync(join(folder, 'matrix.tsv'), join(folder, 'renamed.txt'));
    expect(foldrank(['replay', 'saved.json', 'samples.tsv', 'renamed.txt'], folder)).toMatchObject({
      status: 0,
      stdout,
    });
    expect(readFileSync(join(folder, 'saved.json'), 'utf8')).not.toContain(files['matrix.tsv'].slice(-7));
  });

  test('says which inputs differ', () => {
    const files = smallStudy();
    const folder = folderWith(files);
    foldrank(save, folder);
    writeFileSync(join(folder, 'matrix.tsv'), files['matrix.tsv'].replace('gene400', 'gene401'));
    const { status, stdout, stderr } = foldrank(['replay', 'saved.json', 'matrix.tsv'], folder);
    expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
    expect(stderr).toContain('"matrix.tsv" has other contents and "samples.tsv" is missing');
  });

  test.each([
    [(text) => text.replace(/"version": \d+/, '"version": 1000'), 'newer foldrank'],
    [(text) => text.slice(0, 300), 'damaged'],
    [(text) => text.replace('"robust": true', '"robust": 3'), 'options.robust'],
  ])('refuses a file that it cannot honour (%#)', (change, cause) => {
    const folder = folderWith(smallStudy());
    foldrank(save, folder);
    writeFileSync(join(folder, 'saved.json'), change(readFileSync(join(folder, 'saved.json'), 'utf8')));
    expect(foldrank(['replay', 'saved.json', 'matrix.tsv', 'samples.tsv'], folder).stderr).toContain(cause);
  });
});
