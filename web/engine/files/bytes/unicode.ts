// UTF-16 is a wrapping, as gzip is: the core cuts tables into cells byte by byte.
import { ensureString } from 'ensure-string';
import { ProblemError } from '../../base/problem.ts';
import type { Source } from '../input.ts';
import { firstBytes, MEGABYTE } from './chunks.ts';

const MOST_MEGABYTES = 256;

export async function narrowed(source: Source): Promise<Blob> {
  const bytes = await firstBytes(source, MOST_MEGABYTES * MEGABYTE + 1);
  if (bytes.length <= MOST_MEGABYTES * MEGABYTE) return new Blob([ensureString(bytes)]);
  throw new ProblemError({
    cause: `The file has more than ${MOST_MEGABYTES} MB of UTF-16 text, the most that foldrank reads.`,
    remedy: 'Save it as "CSV UTF-8".',
  });
}
