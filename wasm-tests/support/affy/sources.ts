import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Source } from '../../../web/engine/files/input.ts';
import type { ArrayFiles } from '../../../web/engine/read/affy/chip.ts';
import { CDF_WRITERS } from './cdf.ts';
import { CEL_WRITERS } from './cel.ts';
import { type MadeChip, makeArray } from './chip.ts';

const CHUNK_BYTES = 50_001;

export function sourceOf(name: string, bytes: Uint8Array): Source {
  return {
    name,
    async *chunks() {
      for (let start = 0; start < bytes.length; start += CHUNK_BYTES) yield bytes.subarray(start, start + CHUNK_BYTES);
    },
  };
}

export const sourceAt = (path: string): Source => sourceOf(basename(path), readFileSync(path));

export function madeFiles(
  chip: MadeChip,
  { arrays = 6, cel = CEL_WRITERS.binary, cdf = CDF_WRITERS.text } = {},
): ArrayFiles {
  return {
    cels: Array.from({ length: arrays }, (_, i) => sourceOf(`array${i + 1}.CEL`, cel(chip, makeArray(chip, i)))),
    cdf: sourceOf(`${chip.name}.CDF`, cdf(chip)),
  };
}
