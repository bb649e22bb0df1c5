import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { archivesHoldManySets, readSets } from '../../../web/engine/evaluate/archives.ts';
import { holdsManySets } from '../../../web/engine/evaluate/folders.ts';
import { proposeLabels } from '../../../web/engine/evaluate/labels.ts';
import { inputFile } from '../../../web/engine/files/input.ts';

const at = (...paths) => paths.map((path) => inputFile(path, new Blob(['x'])));
const setAt = (folder) => ['matrix.tsv', 'samples.tsv', 'true.txt'].map((name) => `${folder}/${name}`);
const zipOf = (name, paths) =>
  inputFile(name, new Blob([zipSync(Object.fromEntries(paths.map((path) => [path, strToU8('x')])))]));
const sizes = async (files) => (await readSets(files, {})).map(({ name, files }) => `${name}: ${files.length}`);

test.each([
  ['one set', setAt('liver'), ['liver: 3']],
  ['loose files', ['matrix.tsv', 'true.txt'], ['data: 2']],
  [
    'a parent with notes and litter',
    ['all/README.md', 'all/.git/x', ...setAt('all/s10'), ...setAt('all/s2')],
    ['s2: 3', 's10: 3'],
  ],
  ['a set with sub-folders', [...setAt('a'), 'a/cel/1.CEL', ...setAt('ab')], ['a: 4', 'ab: 3']],
  [
    'a set that lacks its truth',
    [...setAt('all/a'), 'all/b/samples.tsv', 'all/b/cel/1.CEL', 'all/c/x.tsv'],
    ['a: 3', 'b: 2', 'c: 1'],
  ],
  [
    'folders named by preprocessing',
    [...setAt('all/GSE1/rma'), ...setAt('all/GSE1/mas5')],
    ['GSE1/mas5: 3', 'GSE1/rma: 3'],
  ],
  ['namesakes, one typed with a final slash', [...setAt('x/set/'), ...setAt('y/set')], ['x/set: 3', 'y/set: 3']],
])('the sets are found in %s', async (_, paths, expected) => {
  expect(await sizes(at(...paths))).toEqual(expected);
});

test('an archive is a folder, and a broken one is a set of its own', async () => {
  const many = zipOf('all.zip', [...setAt('a'), ...setAt('b'), '__MACOSX/a/._true.txt']);
  const one = zipOf('c.zip', ['matrix.tsv', 'true.txt']);
  const broken = inputFile('d.zip', many.blob.slice(0, 60));
  expect(await sizes([many, one, broken])).toEqual(['a: 3', 'b: 3', 'c: 2', 'd: 1']);
  expect(await archivesHoldManySets([many], {})).toBe(true);
  expect(await archivesHoldManySets([one, broken], {})).toBe(false);
});

test('one study in sub-folders is not taken for many sets', () => {
  expect(holdsManySets(['study/cel/1.CEL', 'study/lists/true.txt', 'study/untrue/samples.tsv'])).toBe(false);
  expect(holdsManySets([...setAt('a'), 'b/spikes_true.txt'])).toBe(true);
});

test.each([
  ['u95a_rma_3v3', 'u95a_3v3', 'RMA'],
  ['GSE6011 MAS 5.0', 'GSE6011', 'MAS5'],
  ['GSE6011/dfw', 'GSE6011', 'DFW'],
  ['karma_mass-spec', 'karma_mass-spec', ''],
])('%s is labelled %s, %s', (name, study, preprocessing) => {
  expect(proposeLabels(name)).toMatchObject({ study, preprocessing });
});
