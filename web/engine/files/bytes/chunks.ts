import { sum } from 'd3-array';
import { ProblemError } from '../../base/problem.ts';
import type { RangeReader, Source } from '../input.ts';

export const MEGABYTE = 2 ** 20;

/** A source that can say how far a reading of it has come, from 0 to 1. */
export interface MeteredSource extends Source {
  /** `isFleeting` promises that no chunk is looked at once the next is asked for. Fresh memory costs more than reading. */
  chunks(onFraction?: (fraction: number) => void, isFleeting?: boolean): AsyncIterable<Uint8Array>;
}

const FIRST_CHUNK = MEGABYTE / 4;

/** Chromium opens a new pipe for each slice of a file, and is twice as quick with a few large ones under way. */
const BY_SLICES = { largest: 4 * MEGABYTE, mostAhead: 3 };
/** These stay in the processor's cache. */
const BY_RANGES = { largest: MEGABYTE / 2, mostAhead: 1 };

/** It reads slices, since Chromium's stream of a blob now and then stalls for good. */
const sliceReader =
  (blob: Blob): RangeReader =>
  async (start, end) =>
    new Uint8Array(await blob.slice(start, end).arrayBuffer());

/** A file of up to this size is held whole in any case, once it has been looked at. */
const SMALL = MEGABYTE / 8;

/** For a small file, a reader that fetches it only once. In a browser each fetch costs more than parsing it does. */
export function readerOnce(blob: Blob): RangeReader | undefined {
  if (blob.size > SMALL) return undefined;
  let whole: Uint8Array | undefined;
  return async (start, end) => {
    whole ??= await sliceReader(blob)(0, blob.size);
    return whole.subarray(start, end);
  };
}

/** Starts small, as most readings only look at the start, and then fetches ahead of its reader. */
export async function* blobChunks(
  blob: Blob,
  onFraction?: (fraction: number) => void,
  { readRange, isFleeting }: { readRange?: RangeReader | undefined; isFleeting?: boolean | undefined } = {},
): AsyncGenerator<Uint8Array> {
  const [read, { largest, mostAhead }] = readRange ? [readRange, BY_RANGES] : [sliceReader(blob), BY_SLICES];
  const fetched: { end: number; bytes: Promise<Uint8Array | undefined> }[] = [];
  let asked = 0;
  let spare: Uint8Array | undefined;
  function fetchUpTo(count: number): void {
    while (fetched.length < count && asked < blob.size) {
      const end = Math.min(asked + Math.min(asked || FIRST_CHUNK, largest), blob.size);
      fetched.push({ end, bytes: read(asked, end, spare).catch(() => undefined) });
      [asked, spare] = [end, undefined];
    }
  }
  for (let position = 0; position < blob.size; ) {
    fetchUpTo(1);
    const next = fetched.shift();
    const chunk = await next?.bytes;
    if (!chunk || position + chunk.length !== next?.end) {
      throw new ProblemError({
        cause: 'The file can no longer be read. It may have been changed or moved since it was chosen.',
        remedy: 'Give the file again.',
      });
    }
    position = next.end;
    if (position > 2 * FIRST_CHUNK) fetchUpTo(mostAhead);
    onFraction?.(position / blob.size);
    yield chunk;
    if (isFleeting) spare = chunk;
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
