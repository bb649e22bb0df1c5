// Joins two lists of sample names that were typed by different hands, or mangled by different programs.
import { group } from 'd3-array';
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

/** A name's words, with dots between them. R turns punctuation into dots, and puts an X before a leading digit. */
function dotted(name: string): string {
  // Most names are plain, and patterns that know Unicode are several times slower.
  if (/^(?!X)[A-Za-z\d]+$/.test(name)) return name.toLowerCase();
  const plain = name.normalize('NFC').replace(/^X(?=[\d._])/, '');
  return plain
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '.')
    .replace(/^\.|\.$/g, '');
}
const dottedStem = (name: string): string => dotted(FILE_ENDING.test(name) ? stemOf(name) : name);
const withoutZeros = (words: string): string => words.replace(/(?<!\d)0+(?=\d)/g, '');
/** Keeps a break only between two digits, where it tells 1-11 from 11-1. */
const runTogether = (words: string): string => words.replace(/(?<!\d)\.|\.(?!\d)/g, '');

/** What a name may be known by. */
type Spelling = (name: string) => string | string[];

/** From the strictest. A later one never undoes the match of an earlier one. */
const SPELLINGS: Spelling[] = [
  (name) => name,
  (name) => name.toLowerCase(),
  (name) => dotted(name.replaceAll('+', ' plus ')),
  dotted,
  dottedStem,
  (name) => runTogether(withoutZeros(dottedStem(name))),
];

const MOST_WORDS = 24;

/** Each run of whole words in a name, and the name without the letters that follow its last digit. */
function piecesOf(name: string): string[] {
  const parts = dotted(name).split('.').slice(-MOST_WORDS);
  const whole = parts.join('.');
  const pieces = [whole.replace(/(?<=\d)\p{L}+$/u, '')];
  const starts = [0];
  let end = -1;
  for (const { length } of parts) {
    end += length + 1;
    for (const start of starts) pieces.push(whole.slice(start, end));
    starts.push(end + 1);
  }
  return pieces;
}

/** The places of the names that have each spelling. */
type Index = Map<string, number[]>;

function indexOf(names: readonly string[], places: Iterable<number>, spell: Spelling, wanted?: Index): Index {
  const index: Index = new Map();
  for (const place of places) {
    const spelt = spell(names[place] ?? '');
    for (const key of typeof spelt === 'string' ? [spelt] : spelt) {
      if (!key || wanted?.has(key) === false) continue;
      const known = index.get(key);
      if (!known) index.set(key, [place]);
      else if (known.at(-1) !== place) known.push(place);
    }
  }
  return index;
}

/** The samples are tried against many lists, such as every column of every sheet, and are spelt only once. */
const indexes = new WeakMap<readonly string[], Map<Spelling, Index>>();

function keptIndexOf(samples: readonly string[], spell: Spelling): Index {
  const kept = indexes.get(samples) ?? new Map<Spelling, Index>();
  const index = kept.get(spell) ?? indexOf(samples, samples.keys(), spell);
  indexes.set(samples, kept.set(spell, index));
  return index;
}

/** ER+ and ER- differ only in punctuation, but are not two spellings of one name. */
function areOpposites(a = '', b = ''): boolean {
  const signs = (name: string): string => name.replace(/[^+-]/g, '');
  return a !== b && signs(a).length === signs(b).length && signs(a) !== signs(b);
}

/** From the places of samples to those of their names among the others. The `absent` samples take no part. */
type Pairing = (samples: readonly string[], others: readonly string[], absent: Set<string>) => Map<number, number>;

const speltAlike: Pairing = (samples, others, absent) => {
  const pairs = new Map<number, number>();
  const free = new Set(others.keys());
  for (const spell of SPELLINGS) {
    if (pairs.size === samples.length - absent.size || free.size === 0) break;
    const ours = keptIndexOf(samples, spell);
    for (const [key, [other = 0, ...further]] of indexOf(others, free, spell, ours)) {
      const [sample, ...more] = ours.get(key)?.filter((i) => !pairs.has(i) && !absent.has(samples[i] ?? '')) ?? [];
      if (sample === undefined || more.length + further.length > 0 || areOpposites(samples[sample], others[other]))
        continue;
      pairs.set(sample, other);
      free.delete(other);
    }
  }
  return pairs;
};

const oneHoldsOther: Pairing = (samples, others, absent) => {
  /** The pairs of a short name and the only long name that holds it, when that holds no other. */
  function held(ofSamples: Spelling, ofOthers: Spelling): Map<number, number> {
    const index = keptIndexOf(samples, ofSamples);
    const links = [...indexOf(others, others.keys(), ofOthers, index)].flatMap(([piece, theirs]) => {
      const ours = /\p{L}/u.test(piece) ? index.get(piece)?.filter((i) => !absent.has(samples[i] ?? '')) : [];
      return ours?.length ? { ours, theirs } : [];
    });
    const [bySample, byOther] = (['ours', 'theirs'] as const).map((side) =>
      group(
        links.flatMap((link) => link[side]),
        Number,
      ),
    );
    const areAlone = (places: number[], all?: Map<number, unknown[]>): boolean =>
      places.length === 1 && all?.get(places[0] ?? 0)?.length === 1;
    const sure = links.filter(({ ours, theirs }) => areAlone(ours, bySample) && areAlone(theirs, byOther));
    return new Map(sure.map(({ ours: [sample = 0], theirs: [other = 0] }) => [sample, other]));
  }
  const [forward, backward] = [held(dottedStem, piecesOf), held(piecesOf, dottedStem)];
  const pairs = forward.size >= backward.size ? forward : backward;
  return pairs.size >= Math.max(2, 0.75 * Math.min(samples.length - absent.size, others.length)) ? pairs : new Map();
};

/** For each sample, the index of its name among the others. */
export type Matches = (number | undefined)[];

export const countMatches = (matches: Matches): number => matches.filter((match) => match !== undefined).length;

const matching =
  (pair: Pairing) =>
  (samples: readonly string[], others: readonly string[]): Matches => {
    const pairs = pair(samples, others, new Set());
    return samples.map((_, i) => pairs.get(i));
  };

/** Matches names that are spelt alike, where only one name on each side has that spelling. */
export const matchNames = matching(speltAlike);

/**
 * Matches names of which one side's hold the other's, as "GSM1_liver.CEL" holds "GSM1". That could be
 * chance for a few names, so it counts only when it accounts for most of the shorter list.
 */
export const matchParts = matching(oneHoldsOther);

const distinctOf = new WeakMap<readonly string[], string[]>();

/** Whether `names` are, in the main, names of these samples, other than the `absent` ones. */
export function namesMostOf(samples: readonly string[], names: readonly string[], absent = new Set<string>()): boolean {
  const distinct = distinctOf.get(names) ?? [...new Set(names)];
  distinctOf.set(names, distinct);
  const enough = Math.max(2, Math.min(samples.length - absent.size, distinct.length) / 2);
  // There are as many pairs either way round, and it is the first list that is spelt only once.
  const lists: Parameters<Pairing> =
    samples.length >= distinct.length
      ? [samples, distinct, absent]
      : [distinct, samples.filter((sample) => !absent.has(sample)), new Set()];
  return distinct.length > 1 && [speltAlike, oneHoldsOther].some((pair) => pair(...lists).size >= enough);
}
