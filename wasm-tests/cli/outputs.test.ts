import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { folderWith, foldrank } from '../support/cli.ts';
import { root } from '../support/needs.ts';
import { smallStudy } from '../support/small-study.ts';

const cli = join(root, 'dist/cli.js');
const RANK = 'rank matrix.tsv --samples samples.tsv --methods modt';
const shell = (command, cwd) =>
  spawnSync('bash', ['-o', 'pipefail', '-c', command.replace('foldrank', `"${process.execPath}" "${cli}"`)], {
    cwd,
    encoding: 'utf8',
  });

const contents = (folder) =>
  Object.fromEntries(
    fs
      .readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => [entry.name, fs.readFileSync(join(entry.parentPath, entry.name), 'utf8')]),
  );

test.each([
  [`${RANK} --output matrix.tsv`, '--output would replace the input "matrix.tsv"'],
  [`${RANK} --save ./here/samples.tsv`, '--save would replace the input "samples.tsv"'],
  [`${RANK} --rnk soft`, '--rnk would replace the input "matrix.tsv"'],
  [`${RANK} --r-script hard`, '--r-script would replace the input "matrix.tsv"'],
  [`${RANK} --output /dev/stdout >> matrix.tsv`, 'would replace the input'],
  ['evaluate soft --true true.txt -o true.txt', 'the input "true.txt"'],
  ['benchmark sets -o sets/one/inner.tsv', 'the input "sets/one/inner.tsv"'],
  ['replay old.json matrix.tsv --save old.json', 'the input "old.json"'],
  [`${RANK} --rnk new --save ./new`, '--rnk and --save name the same file'],
  [`${RANK} --rnk new --save dangling`, 'name the same file'],
  [`${RANK} --save old.json >> old.json`, 'the table is printed to'],
  [`${RANK} --save old.json -o nowhere/new`, 'no such file or folder'],
  [`${RANK} --save old.json -o sets`, 'This is a folder'],
])('%s is refused before any work', (command, cause) => {
  const folder = folderWith({ ...smallStudy(), 'old.json': 'old' });
  shell('ln -s matrix.tsv soft; ln matrix.tsv hard; ln -s new dangling; mkdir -p sets/one', folder);
  fs.writeFileSync(join(folder, 'sets/one/inner.tsv'), 'inner');
  const before = contents(folder);
  fs.symlinkSync('.', join(folder, 'here'));
  const { status, stderr } = shell(`foldrank ${command}`, folder);
  fs.rmSync(join(folder, 'here'));
  expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(cause)]]);
  expect(contents(folder)).toEqual(before);
});

test('a replaced file keeps its mode and the links to it', () => {
  const folder = folderWith({ ...smallStudy(), 'old.tsv': 'old' });
  shell('chmod 640 old.tsv; ln -s old.tsv link.tsv; ln -s new.rnk dangling', folder);
  expect(shell(`foldrank ${RANK} -o link.tsv --rnk dangling`, folder).status).toBe(0);
  const after = contents(folder);
  expect(Object.keys(after).sort()).toEqual([...Object.keys(smallStudy()), 'old.tsv', 'new.rnk'].sort());
  expect(after['old.tsv']).toContain('modt_score');
  expect(fs.statSync(join(folder, 'old.tsv')).mode & 0o777).toBe(0o640);
});

test('pipes and descriptors are written directly, and a reader that leaves costs no file', () => {
  const folder = folderWith({ ...smallStudy(), log: 'kept\n', other: 'kept\n' });
  shell(`foldrank ${RANK} -o /dev/stdout --rnk /dev/fd/3 --save /dev/null >> log 3>> other`, folder);
  expect(contents(folder)).toMatchObject({
    log: expect.stringMatching(/^kept\nid\t/),
    other: expect.stringMatching(/^kept\n.*gene/s),
  });
  expect(shell(`foldrank ${RANK} --save a.json | true`, folder).status).toBe(0);
  expect(contents(folder)['a.json']).toContain('foldrank-analysis');
});

test('when one output fails, none is replaced', () => {
  const folder = folderWith({ ...smallStudy(), 'old.json': 'old', 'old.tsv': 'old' });
  const before = contents(folder);
  // The saved analysis is within this limit on a file's size, and the table is not.
  const { status, stderr } = shell(`trap '' XFSZ; ulimit -f 16; foldrank ${RANK} --save old.json -o old.tsv`, folder);
  expect([status, stderr]).toEqual([1, expect.stringContaining('Error: old.tsv')]);
  expect(contents(folder)).toEqual(before);
});

async function interrupt(args, cwd, watched) {
  const child = spawn(process.execPath, [cli, ...args.split(' ')], { cwd, stdio: 'ignore' });
  await vi.waitUntil(() => fs.existsSync(watched) && fs.readdirSync(watched).some((name) => name[0] === '.'), 100_000);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
}

test('Ctrl-C leaves the old file, and no litter', async () => {
  const folder = folderWith({ ...smallStudy(), 'old.json': 'old' });
  const before = contents(folder);
  // Nothing reads this pipe, so the command waits there with the saved analysis half-way.
  shell('mkfifo pipe', folder);
  await interrupt(`${RANK} --save old.json -o pipe`, folder, folder);
  expect(contents(folder)).toEqual(before);
});

test('an interrupted simulation leaves no folder', async () => {
  const folder = folderWith();
  await interrupt('simulate sims --replicates 100 --features 20000', folder, join(folder, 'sims'));
  expect(fs.readdirSync(folder)).toEqual([]);
  expect(foldrank(['simulate', '.', '--features', '1000'], folder).status).toBe(0);
  expect(fs.readdirSync(folder).sort()).toEqual(['samples.tsv', 'simulated-matrix.tsv', 'true.txt']);
});
