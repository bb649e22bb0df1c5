// The count study of fixtures/counts, fitted straight on the core.
import { join } from 'node:path';
import { core, matrixOf, readRows } from './models.ts';
import { root } from './needs.ts';
import { numbers, readTsv } from './tables.ts';

const fixture = (name) => join(root, 'wasm-tests/fixtures/counts', `${name}.tsv.gz`);

export const counts = readRows(fixture('counts'));
export const results = readTsv(fixture('results'));
export const samples = readTsv(fixture('samples'));
export const sizes = Float64Array.from(numbers(samples, 'size'));

export function logCpm(rows = counts) {
  const matrix = matrixOf(rows);
  core.logCpm(matrix, { first: 0, count: rows.length }, sizes);
  return matrix;
}
