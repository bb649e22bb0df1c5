import { createHash } from 'node:crypto';
import { closeSync, fstatSync, openAsBlob, openSync, readSync, type Stats, statSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { ProblemError } from '../engine/base/problem.ts';
import { naturalOrder } from '../engine/base/text.ts';
import { type InputFile, inputFile, type RangeReader, type Role } from '../engine/files/input.ts';

const CAUSES = new Map([
  ['ENOENT', 'There is no such file or folder.'],
  ['EACCES', 'Permission is denied.'],
  ['ENOSPC', 'The disk is full.'],
  ['EISDIR', 'This is a folder, not a file.'],
]);

/** Runs `work`, turning a refusal by the operating system into a problem with `path`. */
export async function onDisk<T>(path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const { syscall, code = '', message } = error as NodeJS.ErrnoException;
    throw syscall ? new ProblemError({ file: path, cause: CAUSES.get(code) ?? message }) : error;
  }
}

/** Ten times quicker than a Blob's own reading. As that does, it fails once the file has changed. */
function rangeReader(path: string, { size, mtimeMs }: Stats): RangeReader {
  return async (start, end, spare) => {
    // Synchronous, since handing each of these four calls to another thread takes longer than they do.
    const file = openSync(path, 'r');
    try {
      const buffer = spare?.length === end - start ? spare : Buffer.allocUnsafeSlow(end - start);
      const length = readSync(file, buffer, { position: start });
      const now = fstatSync(file);
      if (now.size !== size || now.mtimeMs !== mtimeMs) throw new Error(`${path} has changed`);
      return buffer.subarray(0, length);
    } finally {
      closeSync(file);
    }
  };
}

/** The file at `path`, or every file below it that is not hidden. @internal */
export async function filesAt(path: string, name = path): Promise<{ path: string; name: string; status: Stats }[]> {
  const status = await onDisk(path, async () => statSync(path));
  if (!status.isDirectory()) return [{ path, name, status }];
  const entries = (await onDisk(path, () => readdir(path)))
    .filter((entry) => !entry.startsWith('.'))
    .sort(naturalOrder);
  return (await Promise.all(entries.map((entry) => filesAt(join(path, entry), `${name}/${entry}`)))).flat();
}

async function filesUnder(top: string, topName: string, role?: Role): Promise<InputFile[]> {
  const opened = (await filesAt(top, topName)).map(async ({ path, name, status }) => {
    // A pipe, such as /dev/stdin, can be read only once.
    const blob = await onDisk(path, async () =>
      status.isFile() ? openAsBlob(path) : new Blob([await readFile(path)]),
    );
    const readRange = status.isFile() ? rangeReader(path, status) : undefined;
    return { ...inputFile(name, blob, role), readRange, newHash: () => createHash('sha256') };
  });
  return Promise.all(opened);
}

/** The files at these paths, folders included, named as if they had been dropped on the page. */
export async function openFiles(paths: readonly string[], role?: Role): Promise<InputFile[]> {
  const names = paths.map((path) => basename(resolve(path)));
  const isShared = (name: string): boolean => names.indexOf(name) !== names.lastIndexOf(name);
  const named = paths.map((path, i) => filesUnder(path, isShared(names[i] ?? '') ? path : (names[i] ?? path), role));
  return (await Promise.all(named)).flat();
}
