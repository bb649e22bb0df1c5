// Joins two lists of sample names that were typed by different hands, or mangled by different programs.
import { group, range } from 'd3-array';
import { baseName } from './input.ts';

const FILE_ENDING =
  /(([._]?Aligned)?\.sortedByCoord\.out|[._]?ReadsPerGene\.out|\.(gz|cel|chp|rcc|idat|bam|sam|cram|fastq|fq|txt|tsv|csv|tab|sf|sorted|genes|isoforms|results|rna_seq\.augmented_star_gene_counts)|[._](htseq-?)?counts?|[._]htseq){1,8}$/i;

/** A file's name without its folders and endings. */
export const stemOf = (path: string): string => baseName(path).replace(FILE_ENDING, '') || baseName(path);

/** Short names for files or paths, as long as they still tell them apart. */
export function shortNames(paths: string[]): string[] {
  const byFolder = paths.map((path) => path.split(/[/\\]/).at(-2) ?? path);
  return [paths.map(stemOf), byFolder].find((names) => new Set(names).size === new Set(paths).size) ?? paths;
}

/** R turns punctuation into dots, and puts an X before a leading digit. */
function words(name: string): string[] {
  const plain = name.normalize('NFC').replace(/^X(?=[\d._])/, '');
  return plain
    .toLowerCase()
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);
}
const withoutEnding = (name: string): string => (FILE_ENDING.test(name) ? stemOf(name) : name);
const withoutZeros = (word: string): string => word.replace(/(?<!\d)0+(?=\d)/g, '');
/** Keeps a break only between two digits, where it tells 1-11 from 11-1. */
const runTogether = (parts: string[]): string => parts.join('.').replace(/(?<!\d)\.|\.(?!\d)/g, '');

/** Ways to spell a name, from the strictest. A later one never undoes the match of an earlier one. */
const SPELLINGS: ((name: string) => string)[] = [
  (name) => name,
  (name) => name.toLowerCase(),
  (name) => words(name.replaceAll('+', ' plus ')).join('.'),
  (name) => words(name).join('.'),
  (name) => words(withoutEnding(name)).join('.'),
  (name) => runTogether(words(withoutEnding(name)).map(withoutZeros)),
];

/** ER+ and ER- differ only in punctuation, but are not two spellings of one name. */
function areOpposites(a = '', b = ''): boolean {
  const signs = (name: string): string => name.replace(/[^+-]/g, '');
  return signs(a).length === signs(b).length && signs(a) !== signs(b);
}

/** For each sample, the index of its name among the others. */
export type Matches = (number | undefined)[];

export const countMatches = (matches: Matches): number => matches.filter((match) => match !== undefined).length;

/** Matches names that are spelt alike, where only one name on each side has that spelling. */
export function matchNames(samples: string[], others: string[]): Matches {
  const matches: Matches = samples.map(() => undefined);
  let freeSamples = range(samples.length);
  let freeOthers = range(others.length);
  for (const spell of SPELLINGS) {
    if (freeSamples.length === 0) break;
    const rivals = group(freeOthers, (i) => spell(others[i] ?? ''));
    for (const [spelling, [sample, ...more]] of group(freeSamples, (i) => spell(samples[i] ?? ''))) {
      const [other, ...further] = rivals.get(spelling) ?? [];
      if (!spelling || sample === undefined || other === undefined || more.length + further.length > 0) continue;
      if (!areOpposites(samples[sample], others[other])) matches[sample] = other;
    }
    const taken = new Set(matches);
    freeSamples = freeSamples.filter((i) => matches[i] === undefined);
    freeOthers = freeOthers.filter((i) => !taken.has(i));
  }
  return matches;
}

const MOST_WORDS = 24;

/** Each run of whole words in a name, and the name without the letters that follow its last digit. */
function piecesOf(name: string): Set<string> {
  const parts = words(name).slice(-MOST_WORDS);
  const runs = parts.flatMap((_, first) =>
    range(first, parts.length).map((last) => parts.slice(first, last + 1).join('.')),
  );
  return new Set([...runs, parts.join('.').replace(/(?<=\d)\p{L}+$/u, '')]);
}

/** Pairs of a short name and the only long name that holds it, when that holds no other. */
function containments(short: string[], long: string[]): [number, number][] {
  const wanted = group(range(short.length), (i) => words(withoutEnding(short[i] ?? '')).join('.'));
  const pairs = long.flatMap((name, j) =>
    [...piecesOf(name)]
      .filter((piece) => /\p{L}/u.test(piece))
      .flatMap((piece) => wanted.get(piece)?.map((i): [number, number] => [i, j]) ?? []),
  );
  const byShort = group(pairs, ([i]) => i);
  const byLong = group(pairs, ([, j]) => j);
  return pairs.filter(([i, j]) => byShort.get(i)?.length === 1 && byLong.get(j)?.length === 1);
}

/**
 * Matches names of which one side's hold the other's, as "GSM1_liver.CEL" holds "GSM1". That could be
 * chance for a few names, so it counts only when it accounts for most of the shorter list.
 */
export function matchParts(samples: string[], others: string[]): Matches {
  const forward = containments(samples, others);
  const backward = containments(others, samples).map(([other, sample]): [number, number] => [sample, other]);
  const pairs = new Map(forward.length >= backward.length ? forward : backward);
  const convincing = pairs.size >= Math.max(2, 0.75 * Math.min(samples.length, others.length));
  return samples.map((_, i) => (convincing ? pairs.get(i) : undefined));
}

/** Whether `names` are, in the main, names of these samples. */
export function namesMostOf(samples: string[], names: string[]): boolean {
  const distinct = [...new Set(names)];
  const enough = Math.max(2, Math.min(samples.length, distinct.length) / 2);
  return [matchNames, matchParts].some((match) => countMatches(match(samples, distinct)) >= enough);
}
