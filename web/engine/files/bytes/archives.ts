import type { FileEntry } from '@zip.js/zip.js/lib/zip-core-custom.js';
import { sum } from 'd3-array';
import { ProblemError } from '../../base/problem.ts';
import { checkpoint, type Task } from '../../base/task.ts';
import { baseName } from '../input.ts';
import { blobChunks, chunksOf, firstBytes, type MeteredSource, readerOnce, SMALL, streamOf } from './chunks.ts';
import { requireModestExpansion } from './limits.ts';

// The zip methods that need no decoder but the platform's own.
const STORED = 0;
const DEFLATED = 8;

export interface Member extends Pick<MeteredSource, 'chunks'> {
  path: string;
  size: number;
}

export async function blobOf(chunks: AsyncIterable<Uint8Array>): Promise<Blob> {
  const pieces: Blob[] = [];
  for await (const chunk of chunks) pieces.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
  return new Blob(pieces);
}

function damaged(kind: string, error: unknown): unknown {
  if (error instanceof ProblemError || !(error instanceof Error) || error.name === 'AbortError') return error;
  return new ProblemError({
    cause: `The ${kind} archive is damaged or cut off (${error.message}).`,
    remedy: 'Download or copy the file again.',
  });
}

async function* entryChunks(entry: FileEntry, onFraction?: (fraction: number) => void): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  // The stream stays open until the CRC has been checked, so that a wrong one reaches the reader.
  // That check is enough: some programs write a member's own header differently from the index.
  entry
    .getData(writable, { checkCrc32: true, checkLocalDirectory: false, preventClose: true, useWebWorkers: false })
    .then(
      () => writable.close(),
      (error) => writable.abort(error),
    )
    // A reader that has seen enough cancels the stream, which then can be neither closed nor aborted.
    .catch(() => undefined);
  let size = 0;
  try {
    for await (const chunk of chunksOf(readable)) {
      size += chunk.length;
      requireModestExpansion(entry.compressedSize, size);
      onFraction?.(size / entry.uncompressedSize);
      yield chunk;
    }
  } catch (error) {
    throw damaged('zip', error);
  }
}

/** A member is read several times, and to set up its streams takes longer than to unpack a small one. */
function unpackedOnce(entry: FileEntry): Member['chunks'] {
  let whole: Uint8Array | undefined;
  return async function* (onFraction) {
    whole ??= await firstBytes({ name: entry.filename, chunks: () => entryChunks(entry) }, Number.POSITIVE_INFINITY);
    onFraction?.(1);
    if (whole.length > 0) yield whole;
  };
}

/** Reads only the zip's index. Each member is unpacked when it is read, and a large one is never held whole. */
export async function zipMembers(zip: Blob): Promise<Member[]> {
  const { BlobReader, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  // No member is ever written to disk, so a name such as "../m.tsv" is harmless.
  const entries = await new ZipReader(new BlobReader(zip))
    .getEntries({ filenameValidation: 'tolerant' })
    .catch((error) => {
      throw damaged('zip', error);
    });
  const files = entries.filter((entry) => !entry.directory);
  if (files.some(({ encrypted }) => encrypted)) {
    throw new ProblemError({ cause: 'The zip archive has a password.', remedy: 'Unpack it first.' });
  }
  if (files.some(({ compressionMethod }) => compressionMethod !== STORED && compressionMethod !== DEFLATED)) {
    throw new ProblemError({
      cause: 'The zip archive is compressed by a method that foldrank does not read, such as Deflate64.',
      remedy: 'Unpack it first.',
    });
  }
  requireModestExpansion(
    zip.size,
    sum(files, (entry) => entry.uncompressedSize),
  );
  return files.map((entry) => ({
    path: entry.filename,
    size: entry.uncompressedSize,
    chunks: entry.uncompressedSize <= SMALL ? unpackedOnce(entry) : (onFraction) => entryChunks(entry, onFraction),
  }));
}

/** A tar has no index, so its members are set aside as they pass. */
export async function tarMembers(source: MeteredSource, task: Task): Promise<Member[]> {
  const { createTarDecoder } = await import('modern-tar');
  const members: Member[] = [];
  let fraction = 0;
  const bytes = source.chunks((reached) => {
    fraction = reached;
  });
  try {
    for await (const { header, body } of chunksOf(streamOf(bytes).pipeThrough(createTarDecoder({ strict: true })))) {
      const blob = await blobOf(chunksOf(body));
      const readRange = readerOnce(blob);
      if (header.type === 'file')
        members.push({
          path: header.name,
          size: blob.size,
          chunks: (onFraction) => blobChunks(blob, onFraction, { readRange }),
        });
      await checkpoint(task, `Unpacking ${baseName(source.name)}`, fraction);
    }
  } catch (error) {
    throw damaged('tar', error);
  }
  return members;
}
