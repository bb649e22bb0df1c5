// What version 0.1.0 saved of tables that it misread.
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { foldrank } from '../support/cli.ts';
import { root } from '../support/needs.ts';

it.each(['maxquant', 'diann', 'olink'])('opens an analysis of a table from %s, and says what changed', (name) => {
  const args = ['replay', `${name}.json`, `${name}.txt`, 'samples.txt'];
  const { status, stderr, rows } = foldrank(args, join(root, 'wasm-tests/fixtures/proteins'));
  expect(stderr).toMatch(/Since this analysis was saved, tables of proteins/);
  expect([status, rows.length, Math.abs(rows[0].log2fc)]).toEqual([0, 8, expect.closeTo(2, 0)]);
});
