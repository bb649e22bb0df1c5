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
/** This much stays in the processor's cache. */
const CHUNK = MEGABYTE / 2;

const sliceReader =
  (blob: Blob): RangeReader =>
  async (start, end) =>
    new Uint8Array(await blob.slice(start, end).arrayBuffer());

/** A browser may know such readers, and yet have none for a blob. */
function streamsIntoBuffers(): boolean {
  try {
    return Boolean(new Blob().stream().getReader({ mode: 'byob' }));
  } catch {
    return false;
  }
}

/** Chromium collects such a reader as garbage while it waits, and with it whatever awaits the bytes. */
const waiting = new Set<ReadableStreamBYOBReader>();

/** The next `length` bytes, or fewer if the stream ends. It takes `spare` from whoever had it. */
async function nextBytes(reader: ReadableStreamBYOBReader, length: number, spare?: Uint8Array): Promise<Uint8Array> {
  let buffer = spare?.length === length ? (spare.buffer as ArrayBuffer) : new ArrayBuffer(length);
  waiting.add(reader);
  try {
    for (let filled = 0; filled < length; ) {
      const { done, value } = await reader.read(new Uint8Array(buffer, filled));
      if (done) return new Uint8Array();
      [buffer, filled] = [value.buffer, filled + value.length];
    }
    return new Uint8Array(buffer);
  } finally {
    waiting.delete(reader);
  }
}

/** A file of up to this size is held whole in any case, once it has been looked at. */
export const SMALL = MEGABYTE / 8;

/** For a small file, a reader that fetches it only once. In a browser each fetch costs more than parsing it does. */
export function readerOnce(blob: Blob): RangeReader | undefined {
  if (blob.size > SMALL) return undefined;
  let whole: Uint8Array | undefined;
  return async (start, end) => {
    whole ??= await sliceReader(blob)(0, blob.size);
    return whole.subarray(start, end);
  };
}

/**
 * Starts small, as most readings only look at the start. In a browser the rest streams, since each slice costs a new
 * pipe and fresh memory.
 */
export async function* blobChunks(
  blob: Blob,
  onFraction?: (fraction: number) => void,
  { readRange, isFleeting }: { readRange?: RangeReader | undefined; isFleeting?: boolean | undefined } = {},
): AsyncGenerator<Uint8Array> {
  let stream: ReadableStreamBYOBReader | undefined;
  const fromBlob: RangeReader = async (start, end, spare) => {
    if (start < CHUNK || !(stream || streamsIntoBuffers())) return sliceReader(blob)(start, end);
    stream ??= blob.slice(start).stream().getReader({ mode: 'byob' });
    return nextBytes(stream, end - start, spare);
  };
  let spare: Uint8Array | undefined;
  try {
    for (let start = 0; start < blob.size; ) {
      const end = Math.min(start + (start < CHUNK ? FIRST_CHUNK : CHUNK), blob.size);
      const chunk = await (readRange ?? fromBlob)(start, end, spare).catch(() => undefined);
      if (chunk?.length !== end - start) {
        throw new ProblemError({
          cause: 'The file can no longer be read. It may have been changed or moved since it was chosen.',
          remedy: 'Give the file again.',
        });
      }
      start = end;
      onFraction?.(end / blob.size);
      yield chunk;
      if (isFleeting) spare = chunk;
    }
  } finally {
    await stream?.cancel().catch(() => undefined);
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
