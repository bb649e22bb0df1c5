import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, foldrank } from '../support/cli.ts';
import { hasShared, shared } from '../support/needs.ts';
import { madeUpValues, measuredAgain, studyFolder } from '../support/several-studies.ts';

function folderOf(...studies) {
  const folder = folderWith();
  for (const { name, content } of studies.flat()) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const one = studyFolder('one', madeUpValues(1), { sheet: { litter: 'abcdefabcdef' } });
const two = studyFolder('two', madeUpValues(2));

test('pools, saves, replays and reports several studies, past one that cannot be read', () => {
  const folder = folderOf([{ name: 'bad/matrix.tsv', content: '' }], one, two);
  const args = ['bad', 'one', 'two', '--pair', 'litter', '--save', 'all.json', '--report', 'all.html'];
  const { status, rows, stderr, stdout } = foldrank(['compare', ...args], folder);
  expect(status, stderr).toBe(0);
  expect(stderr).toMatch(/Warning: bad was left out.*one: comparing .*paired by litter.*are confirmed/s);
  expect(rows.columns).toEqual(
    expect.arrayContaining(['id', 'fixed_log2fc', 'fixed_se', 'random_log2fc', 'random_se', 'i2', 'replicated_fdr']),
  );
  expect(rows.slice(0, 40).every(({ id }) => Number(id.slice(1)) <= 40)).toBe(true);
  expect(foldrank(['replay', 'all.json', 'two', 'one'], folder).stdout).toBe(stdout);
  expect(readFileSync(join(folder, 'all.html'), 'utf8')).toMatch(/partial conjunction.*Methods of two/s);
  expect(foldrank(['compare', 'one', 'two', '--pair', 'liter'], folder).stderr).toContain('No study has a column');
});

test('stops at unclear or reversed groups, and names the option that answers', () => {
  const unclear = studyFolder('unclear', madeUpValues(2), { groups: ['y y', 'x'] });
  const folder = folderOf(one, two, unclear, studyFolder('back', madeUpValues(2), { groups: ['tumour', 'normal'] }));
  const ids = (...args) => foldrank(['compare', 'one', ...args, '--fdr', '0.01'], folder).rows.map(({ id }) => id);
  const expected = ids('two');
  expect(expected).toHaveLength(40);

  expect(foldrank(['compare', 'one', 'unclear'], folder)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`--for 'unclear=--a "y y" --b x'`),
  });
  expect(ids('unclear', '--for', 'unclear=--a "y y" --b x')).toEqual(expected);
  expect(foldrank(['compare', 'one', 'back'], folder)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('--reversed back'),
  });
  expect(ids('back', '--reversed', 'back')).toEqual(expected);
});

test('keeps the genes on which FFPE and frozen agree', () => {
  const folder = folderOf(one, studyFolder('frozen', measuredAgain(madeUpValues(1))));
  const args = ['one', 'frozen', '--frozen', 'frozen', '--least-correlation', '0.9'];
  expect(foldrank(['compare', ...args, '--table', 'frozen'], folder).rows).toHaveLength(150);
  expect(foldrank(['compare', ...args], folder).rows).toHaveLength(150);
});

test.skipIf(!hasShared())('finds the kidney FFPE genes again on another platform, by Entrez id', () => {
  const studies = ['kidney_ffpe_counts', 'GSE6344'].map((name) => join(shared(), 'cohorts', name));
  const [row] = foldrank(['compare', ...studies, '--table', 'agreement']).rows;
  expect(Number(row.shared)).toBeGreaterThan(8000);
  expect(row.confirmed / row.confirmed_by_chance).toBeGreaterThan(2);
  expect(Number(row.correlation)).toBeGreaterThan(0.7);
});
