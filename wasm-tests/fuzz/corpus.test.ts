// WebAssembly has a 32-bit size_t and no sanitizer, so whatever libFuzzer has collected is replayed there too.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PREPROCESSING } from '../../web/engine/plan/reading.ts';
import { readArrays } from '../../web/engine/read/affy/read.ts';
import { sourceOf } from '../support/affy/sources.ts';
import { root } from '../support/needs.ts';
import { core, filesOf } from '../support/reading.ts';
import { exercise, unlessRefused } from './exercise.ts';
import { NATIVE_SEEDS } from './native-seeds.ts';

const corpusOf = (harness) => [
  ...NATIVE_SEEDS[harness],
  ...globSync(join(root, 'build/fuzz/corpus', harness, '*')).map((path) => readFileSync(path)),
];

/** Whether any preprocessing gave values. */
async function preprocesses(cel, cdf) {
  const files = { cels: [sourceOf('a.CEL', cel), sourceOf('b.CEL', cel)], cdf: sourceOf('Made-1.CDF', cdf) };
  let gaveValues = false;
  for (const preprocess of PREPROCESSING) {
    const arrays = await unlessRefused(() => readArrays(core, { ...files, preprocess }));
    arrays?.values.delete();
    gaveValues ||= Boolean(arrays);
  }
  return gaveValues;
}

const LOADS = {
  delimited: async (bytes) => (await exercise(filesOf({ table: bytes.subarray(3) }))) !== 'refused',
  cel: (bytes) => preprocesses(bytes, NATIVE_SEEDS.cdf[0]),
  cdf: (bytes) => preprocesses(NATIVE_SEEDS.cel[0], bytes),
};

test.for(Object.entries(LOADS))('each file of the %s corpus loads or is refused', async ([harness, loads]) => {
  let loaded = 0;
  for (const bytes of corpusOf(harness)) loaded += Number(await loads(bytes));
  expect(loaded).toBeGreaterThan(0);
});
