import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { blobChunks, concatenate } from '../../../web/engine/files/bytes/chunks.ts';
import { partsOf } from '../../../web/engine/files/bytes/parts.ts';
import { inputFile, loneFiles } from '../../../web/engine/files/input.ts';
import { openFiles } from '../../../web/node/files.ts';

const folder = mkdtempSync(join(tmpdir(), 'foldrank-'));
afterAll(() => rmSync(folder, { recursive: true }));

// No two stretches are alike, and it ends within a chunk.
const bytes = new Uint8Array(new Uint32Array(6_000_001).map((_, i) => i).buffer);
const digestOf = (data) => createHash('sha1').update(data).digest('hex');

async function onDisk(name) {
  writeFileSync(join(folder, name), bytes);
  return (await openFiles([join(folder, name)]))[0];
}

test.each([
  ['a stream', async () => ({ blob: new Blob([bytes]) })],
  ['a stream from disk', async () => ({ blob: (await onDisk('streamed')).blob })],
  [
    'slices',
    async () => {
      const plainStream = vi.spyOn(Blob.prototype, 'stream').mockImplementation(() => new ReadableStream());
      onTestFinished(() => plainStream.mockRestore());
      return { blob: new Blob([bytes]) };
    },
  ],
  ['ranges', () => onDisk('whole')],
])(
  'read by %s, a chunk stays whole until the next is asked for, or for good if no promise was made',
  async (_, open) => {
    const { blob, readRange } = await open();
    const [copied, kept] = [[], []];
    for await (const chunk of blobChunks(blob, undefined, { readRange, isFleeting: true })) {
      await new Promise(setImmediate);
      copied.push(Uint8Array.from(chunk));
    }
    for await (const chunk of blobChunks(blob, undefined, { readRange })) kept.push(chunk);
    expect([copied, kept].map((chunks) => digestOf(concatenate(chunks)))).toEqual([digestOf(bytes), digestOf(bytes)]);
  },
);

test.each(['ranges', 'a stream'])('a file that shrinks while it is read by %s is refused', async (way) => {
  const { blob, readRange } = await onDisk('shrinking');
  const chunks = blobChunks(blob, undefined, { readRange: way === 'ranges' ? readRange : undefined, isFleeting: true });
  for (let read = 0; read < 3; read++) await chunks.next();
  truncateSync(join(folder, 'shrinking'), 300_000);
  await expect(Array.fromAsync(chunks)).rejects.toThrow('can no longer be read');
});

test('a small file is fetched once, however often it is read', async () => {
  const blob = new Blob([bytes.subarray(0, 5000)]);
  const slice = vi.spyOn(blob, 'slice');
  const [{ source }] = await partsOf(inputFile('lane.RCC', blob), {});
  expect(digestOf(concatenate(await Array.fromAsync(source.chunks())))).toBe(digestOf(bytes.subarray(0, 5000)));
  expect(slice).toHaveBeenCalledOnce();
});

test('what may be a saved analysis is told from a file for each sample', () => {
  const named = (count, ending) => Array.from({ length: count }, (_, i) => inputFile(`${i}.${ending}`, new Blob([])));
  const others = [...named(2, 'txt'), ...named(30, 'json')];
  expect(loneFiles([...named(30, 'RCC'), ...others])).toEqual(others);
});
