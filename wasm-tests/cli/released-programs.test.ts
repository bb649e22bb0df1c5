// A program that follows a released manual keeps working. Defaults may improve, so the numbers are not pinned here.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderWith, foldrank } from '../support/cli.ts';
import { root } from '../support/needs.ts';

const released = join(root, 'wasm-tests/fixtures/released/0.1.0');
const inputs = join(released, 'inputs');
const contract = JSON.parse(readFileSync(join(released, 'contract.json'), 'utf8'));

/** The changelog's upgrade step. Some methods cannot apply under the design that the sheet declares, and so have no columns. */
const upgraded = (command) =>
  command.startsWith('rank ') && !/--methods|--adjust/.test(command)
    ? `${command} --subject none --adjust none`
    : command;

test('each command runs, prints its columns and writes its files', () => {
  const folder = folderWith();
  cpSync(inputs, folder, { recursive: true });
  for (const { command, columns, writes } of contract.commands) {
    const { status, stderr, rows } = foldrank(upgraded(command).split(/ +/), folder);
    expect.soft(status, `${command}\n${stderr}`).toBe(0);
    expect.soft(rows.columns, command).toEqual(expect.arrayContaining(columns));
    if (columns.length > 0) expect.soft(rows.length, command).toBeGreaterThan(0);
    expect
      .soft(
        writes.filter((path) => !existsSync(join(folder, path))),
        command,
      )
      .toEqual([]);
  }
});

test.each(Object.entries(contract.options))('%s keeps its options', (command, options) => {
  expect(foldrank([command, '--help']).stdout.match(/--[\w-]+/g)).toEqual(expect.arrayContaining(options));
});

test('the library keeps its exports', async () => {
  expect(Object.keys(await import('../../web/node/index.ts'))).toEqual(expect.arrayContaining(contract.exports));
});

test.each([
  ['example.js', /paired by patient.*gene\d+.*AUC/s],
  ['library.js', /^$/],
])('%s runs', (program, output) => {
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(released, program)], {
    cwd: inputs,
    encoding: 'utf8',
  });
  expect(status, stderr).toBe(0);
  expect(stdout).toMatch(output);
});
