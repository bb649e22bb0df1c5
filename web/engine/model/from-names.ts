import { max } from 'd3-array';
import { type Labels, levelsOf } from './levels.ts';

const isNumber = (token: string): boolean => /^\d+$/.test(token);

/** The words and numbers of a name, without its folders, its file type or a closing replicate number. */
function tokensOf(name: string): string[] {
  const stem = name
    .replace(/(\.(cel|bam|rcc|txt|tsv|counts?|gz))+$/i, '')
    .replace(/^.*[/\\](?=.*\d)/, '')
    .replace(/((?<!\p{L})(r|rep|replicate)[\s._-]*)?\d+\W*$/iu, '');
  return stem.match(/\p{L}+|\d+/gu) ?? [];
}

/** A number means little alone, so it counts only with the word before it, as in "Expt6". */
function labelAt(tokens: string[], position: number): string | undefined {
  const token = tokens.at(position);
  if (token === undefined || !isNumber(token)) return token;
  const word = position === 0 ? undefined : tokens.at(position - 1);
  return word === undefined || isNumber(word) ? undefined : word + token;
}

/** Gives labels that differ only in letter case the first one's spelling. */
function oneSpelling(labels: Labels): Labels {
  const spellings = new Map(labels.toReversed().map((label) => [label?.toLowerCase(), label]));
  return labels.map((label) => spellings.get(label?.toLowerCase()));
}

function isGrouping(labels: Labels): boolean {
  const levels = levelsOf(labels);
  return !labels.includes(undefined) && levels.length >= 2 && levels.every((level) => level.count >= 2);
}

/** "P1" and "P2" are more likely patients than groups. */
const numbered = (labels: Labels): number => Number(labels.some((label) => /\d/.test(label ?? '')));

/** The same for any two labellings that split the samples alike. */
export const partitionOf = (labels: Labels): string => labels.map((label) => labels.indexOf(label)).join();

/**
 * The ways in which names split the samples into groups of two or more, likeliest first: by one word at
 * the same place from the start or the end, or by all their words.
 */
export function groupingsFromNames(names: readonly string[]): Labels[] {
  const tokens = names.map(tokensOf);
  const longest = Math.min(12, max(tokens, (list) => list.length) ?? 0);
  const positions = Array.from({ length: 2 * longest }, (_, i) => (i < longest ? i : longest - 1 - i));
  const candidates = [
    ...positions.map((position) => tokens.map((list) => labelAt(list, position))),
    tokens.map((list) => list.filter((token) => !isNumber(token)).join(' ') || undefined),
  ]
    .map(oneSpelling)
    .filter(isGrouping)
    .sort((a, b) => levelsOf(a).length - levelsOf(b).length || numbered(a) - numbered(b));
  const partitions = candidates.map(partitionOf);
  return candidates.filter((labels, i) => partitions.indexOf(partitionOf(labels)) === i);
}
