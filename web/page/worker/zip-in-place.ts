// Stands in for fflate within the workbook reader. Its own `unzip` hands large members to a further
// worker, and in Firefox that one sometimes never answers. This code is off the page's thread already.
import { type Unzipped, unzipSync } from 'fflate';

export * from 'fflate';

type Done<T> = (error: null, result: T) => void;

export const unzip = (archive: Uint8Array, done: Done<Unzipped>): void => done(null, unzipSync(archive));
