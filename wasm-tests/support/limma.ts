import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect } from 'vitest';
import { folderWith } from './cli.ts';
import { expectClose, numbers, readTsv } from './tables.ts';

/** Runs an exported R script, and checks limma's table against the rows of our own. Returns the script's folder. */
export function expectLimmaAgrees(archive, ourRows, tolerance = 1e-8) {
  const folder = folderWith(unzipSync(archive));
  const run = spawnSync('Rscript', ['analysis.R'], {
    cwd: folder,
    encoding: 'utf8',
    env: { ...process.env, LC_ALL: 'C.UTF-8' },
  });
  expect(run.status, run.stderr).toBe(0);
  const theirs = readTsv(join(folder, 'limma.tsv'));
  const keyOf = ({ comparison, id }) => `${comparison} ${id}`;
  const byKey = new Map(ourRows.map((row) => [keyOf(row), row]));
  const ours = theirs.map((row) => byKey.get(keyOf(row)));
  expect(theirs).toHaveLength(ourRows.length);
  for (const column of theirs.columns.slice(theirs.columns.indexOf('id') + 1)) {
    expectClose(numbers(ours, column), numbers(theirs, column), tolerance);
  }
  return folder;
}
