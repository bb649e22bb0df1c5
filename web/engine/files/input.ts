import { groups } from 'd3-array';

export const ROLES = ['matrix', 'samples', 'annotation', 'true', 'false', 'cdf', 'sets'] as const;
export type Role = (typeof ROLES)[number];

/** `spare` is an earlier result that nobody reads any more, whose memory may be used again. */
export type RangeReader = (start: number, end: number, spare?: Uint8Array) => Promise<Uint8Array>;

/** A file as the user gave it. A Blob streams, can be read twice, and crosses to a worker without a copy. */
export interface InputFile {
  /** The path within what was dropped, with forward slashes. */
  name: string;
  blob: Blob;
  /** Tells this file from an earlier one of the same name, so that what was read from it can be kept. */
  key: string;
  /** Set when the user said what the file is; otherwise its content decides. */
  role?: Role | undefined;
  /** Reads bytes of the blob, where the platform has a quicker way than the blob's own. */
  readRange?: RangeReader | undefined;
  /** Starts a SHA-256, where the platform has one that streams. */
  newHash?: (() => { update(bytes: Uint8Array): unknown; digest(): Uint8Array }) | undefined;
  /** Set for a list that was typed into the page. */
  pasted?: boolean | undefined;
  /** Members of an archive or workbook whose place a later file has taken. */
  replaced?: string[] | undefined;
  /** Set for a file of an added study, to its name in `settings.replication.studies`. */
  study?: string | undefined;
}

/** The page and its worker both make files, and must not give two of them one key. */
const MAKER = Math.random().toString(36).slice(2, 8);
let filesSeen = 0;

export function inputFile(name: string, blob: Blob, role?: Role): InputFile {
  return { name, blob, role, key: `${MAKER}${++filesSeen}:${name}` };
}

/** One file's own bytes, out of any archive and gzip. It can be read more than once. */
export interface Source {
  name: string;
  chunks(): AsyncIterable<Uint8Array>;
}

export const baseName = (path: string): string => path.replace(/^.*[/\\]/, '');

/** In lower case, and looking past ".gz". */
export const endingOf = (path: string): string | undefined => /\.(\w+?)(\.gz)?$/i.exec(path)?.[1]?.toLowerCase();

const MOST_ALIKE = 20;

/** The files that are not among many with one ending, as a file for each sample is. Each look into a file costs time. */
export const loneFiles = (files: InputFile[]): InputFile[] =>
  groups(files, ({ name }) => endingOf(name)).flatMap(([ending, alike]) =>
    ending === 'json' || alike.length <= MOST_ALIKE ? alike : [],
  );
