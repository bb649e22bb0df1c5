// Stands in for fflate within the workbook libraries. Its own `zip` and `unzip` hand large members to a further
// worker, and in Firefox that one sometimes never answers. This code is off the page's thread already.
import { type Unzipped, unzipSync, type Zippable, zipSync } from 'fflate';

export * from 'fflate';

type Done<T> = (error: null, result: T) => void;

export const zip = (files: Zippable, done: Done<Uint8Array>): void => done(null, zipSync(files));

export const unzip = (archive: Uint8Array, done: Done<Unzipped>): void => done(null, unzipSync(archive));
