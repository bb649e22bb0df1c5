import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { streamTable } from '../../../web/engine/files/text/stream-table.ts';
import { openCore } from '../../../web/node/core.ts';
import { openFiles } from '../../../web/node/files.ts';
import { folderWith } from '../../support/cli.ts';

const WIDTH = 10_000;
const options = {
  delimiter: 9,
  decimalMark: 46,
  firstLine: 1,
  width: WIDTH,
  ragged: false,
  valueColumns: Uint32Array.from(range(WIDTH)),
  textColumns: new Uint32Array(),
  missing: [],
};
const encode = (text) => new TextEncoder().encode(text);
const hundredRows = encode(`${Array(WIDTH).fill(1).join('\t')}\n`.repeat(100));

const sourceOf = (pieces) => ({
  name: 'matrix.tsv',
  async *chunks(onFraction) {
    for (const [i, piece] of pieces.entries()) {
      onFraction((i + 1) / pieces.length);
      yield piece;
    }
  },
});

test('a table past the limit is refused before its cells are kept', async () => {
  const core = await openCore();
  await expect(streamTable(core, sourceOf(Array(201).fill(hundredRows)), options, {})).rejects.toThrow('200 million');
  expect(core.memoryUse().reserved).toBeLessThan(100e6);
});

test('a table that only starts like one past the limit is read', async () => {
  const source = sourceOf([hundredRows, ...Array(1000).fill(encode('\n'.repeat(100)))]);
  expect((await streamTable(await openCore(), source, options, {})).summary.rows).toBe(100);
});

test('a file on disk is read in ranges until it changes', async () => {
  const path = join(folderWith({ 'a.txt': 'abcdef' }), 'a.txt');
  const [file] = await openFiles([path]);
  expect(String(await file.readRange(2, 5))).toBe('cde');
  appendFileSync(path, 'g');
  await expect(file.readRange(2, 5)).rejects.toThrow('changed');
});
