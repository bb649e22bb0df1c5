// Where a path leads, whatever its spelling and links.
import { type BigIntStats, constants, fstatSync } from 'node:fs';
import { access, lstat, readlink, realpath, stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { ProblemError } from '../engine/base/problem.ts';

export interface Destination {
  /** With no link left in it. */
  path: string;
  /** Equal for two destinations that are one file. */
  identity: string;
  /** What is there now. */
  old: BigIntStats | undefined;
  /** Set for what no other file can be renamed over: a pipe, a device, or a descriptor that the shell opened. */
  stream: 'stdout' | 'stderr' | 'other' | undefined;
}

export const identityOf = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

const IGNORES_CASE = process.platform === 'darwin' || process.platform === 'win32';
const DESCRIPTORS = /^\/(dev|proc\/.+)\/fd$/;

function unlessAbsent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

/** Unlike `realpath`, this follows a link to a file that is yet to be written. */
async function follow(path: string): Promise<string> {
  const folder = await realpath(dirname(path));
  const place = join(folder, basename(path));
  if (DESCRIPTORS.test(folder) || !(await lstat(place).catch(unlessAbsent))?.isSymbolicLink()) return place;
  const target = await readlink(place);
  return follow(isAbsolute(target) ? target : folder + sep + target);
}

function streamAt(path: string, old: BigIntStats): Destination['stream'] {
  const isOpenAs = (descriptor: number): boolean =>
    identityOf(fstatSync(descriptor, { bigint: true })) === identityOf(old);
  if (isOpenAs(1)) return 'stdout';
  if (isOpenAs(2)) return 'stderr';
  return old.isFile() && !DESCRIPTORS.test(dirname(path)) ? undefined : 'other';
}

/** Throws unless a file can be written at `given`. */
export async function destinationOf(given: string): Promise<Destination> {
  const old = await stat(given, { bigint: true }).catch(unlessAbsent);
  if (old?.isDirectory() || given.endsWith(sep))
    throw new ProblemError({ file: given, cause: 'This is a folder, not a file.' });
  const path = await follow(given);
  const stream = old && streamAt(path, old);
  if (!stream) {
    // A rename would replace even a read-only file.
    if (old) await access(path, constants.W_OK);
    await access(dirname(path), constants.W_OK);
  }
  return { path, old, stream, identity: old ? identityOf(old) : IGNORES_CASE ? path.toLowerCase() : path };
}
