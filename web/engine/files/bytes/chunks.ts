import { sum } from 'd3-array';
import { ProblemError } from '../../base/problem.ts';
import type { RangeReader, Source } from '../input.ts';

export const MEGABYTE = 2 ** 20;

/** A source that can say how far a reading of it has come, from 0 to 1. */
export interface MeteredSource extends Source {
  chunks(onFraction?: (fraction: number) => void): AsyncIterable<Uint8Array>;
}

/** Chromium opens a new pipe for each slice of a file. At this size they cost half what those of 2 MB do. */
const LARGEST_CHUNK = 8 * MEGABYTE;

/**
 * Starts small, as most readings only look at the start, and then fetches a chunk ahead of its reader. It reads
 * slices, since Chromium's stream of a blob now and then stalls for good.
 */
export async function* blobChunks(
  blob: Blob,
  onFraction?: (fraction: number) => void,
  readRange: RangeReader = async (start, end) => new Uint8Array(await blob.slice(start, end).arrayBuffer()),
): AsyncGenerator<Uint8Array> {
  const FIRST = MEGABYTE / 4;
  const fetchFrom = (start: number) =>
    readRange(start, Math.min(start + Math.min(start || FIRST, LARGEST_CHUNK), blob.size)).catch(() => undefined);
  let ahead: Promise<Uint8Array | undefined> | undefined;
  for (let position = 0; position < blob.size; ) {
    const buffer = await (ahead ?? fetchFrom(position));
    if (!buffer?.byteLength) {
      throw new ProblemError({
        cause: 'The file can no longer be read. It may have been changed or moved since it was chosen.',
        remedy: 'Give the file again.',
      });
    }
    position += buffer.byteLength;
    ahead = position > 2 * FIRST && position < blob.size ? fetchFrom(position) : undefined;
    onFraction?.(position / blob.size);
    yield buffer;
  }
}

export function concatenate(chunks: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(sum(chunks, (chunk) => chunk.length));
  let position = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, position);
    position += chunk.length;
  }
  return bytes;
}

/** At least the first `size` bytes, if there are that many. */
export async function firstBytes(source: Source, size: number): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let total = 0;
  for await (const chunk of source.chunks()) {
    chunks.push(chunk);
    total += chunk.length;
    if (total >= size) break;
  }
  return concatenate(chunks);
}

/** Whether `signature`, one character a byte, stands at `offset`. */
export function hasSignature(bytes: Uint8Array, signature: string, offset = 0): boolean {
  return Array.from(signature).every((character, i) => bytes[offset + i] === character.charCodeAt(0));
}

export function streamOf(chunks: AsyncIterable<Uint8Array>): ReadableStream<Uint8Array> {
  const iterator = chunks[Symbol.asyncIterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await iterator.return?.()),
  });
}

export async function* chunksOf<T>(stream: ReadableStream<T>): AsyncGenerator<T> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    // Cancelling a stream that has failed repeats the error that is already on its way.
    await reader.cancel().catch(() => undefined);
  }
}
