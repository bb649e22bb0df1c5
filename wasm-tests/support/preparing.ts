// Preparation and quality control on values given directly, with no file to read.
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { learn } from '../../web/engine/prepare/index.ts';
import { preparationSchema } from '../../web/engine/prepare/preparation.ts';
import { root } from './needs.ts';
import { readTsv } from './tables.ts';

export const sampleNames = (count) => Array.from({ length: count }, (_, column) => `s${column + 1}`);

/** A matrix that wasm-tests/fixtures/prepare/make.R wrote, as rows of numbers. */
export const fixture = (name) =>
  readTsv(join(root, 'wasm-tests/fixtures/prepare', `${name}.tsv.gz`)).map((row) => Object.values(row).map(Number));

export function studyOf(core, rows, { sheet = [], ...dataset } = {}) {
  const ids = rows.map((_, row) => `f${row + 1}`);
  const samples = sampleNames(rows[0].length);
  return {
    description: { dataset: { name: 'test', ids, samples, scale: 'log2', ...dataset }, sheet, notices: [] },
    takeValues: async () => core.matrixFromRows(Float64Array.from(rows.flat()), samples.length),
  };
}

/** Freed when the test ends. `cells` and `text` are the values and the notices. */
export async function preparedFrom(core, study, settings = {}, smallestGroup = undefined) {
  const prepared = await learn(core, study, preparationSchema.parse(settings), {}, { smallestGroup });
  onTestFinished(() => prepared.delete());
  const { features, notices } = prepared.description;
  const cells = core.matrixRows(prepared.values, 0, features.length);
  return { prepared, ...prepared.description, cells, text: notices.map(({ text }) => text).join(' ') };
}
