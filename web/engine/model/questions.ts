// What can be asked of a study, as contrasts of its groups, and in words.
import { cross } from 'd3-array';
import { requireNamed } from '../base/named.ts';
import { type Problem, ProblemError } from '../base/problem.ts';
import { listed, quoted } from '../base/text.ts';
import { type Level, referenceFirst } from './levels.ts';
import type { ComparisonSettings } from './settings.ts';

const MOST_COMPARISONS = 2000;

/** The weight of each group, or of each cell of two crossed columns. */
export type Weights = [cell: string, weight: number][];

/** One comparison. */
export interface Asked {
  kind: 'difference' | 'rest' | 'interaction' | 'trend' | 'change' | 'survival';
  /** Short, as in "tumour - normal". No two of an analysis have the same. */
  name: string;
  /** Several are tested together. A trend has none: it asks for the slope. */
  contrasts: Weights[];
  /** The two sides. Only for a difference are both just a group. */
  a: Level;
  b: Level;
  /** "tumour (16) against normal (16)" */
  phrase: string;
  /** What a positive value means, and what a negative one: "higher in tumour". */
  up: string;
  down: string;
  /** Set when the question is about one level of a second column. */
  within?: string | undefined;
}

export interface Questions {
  questions: Asked[];
  /** Set when A and B were a guess. */
  doubt?: Problem | undefined;
}

export const withCount = ({ name, count }: Level): string => `${name} (${count})`;

export function everyPair<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((first, i) => items.slice(i + 1).map((second): [T, T] => [first, second]));
}

export function differenceOf(a: Level, b: Level): Asked {
  return {
    kind: 'difference',
    name: `${b.name} - ${a.name}`,
    contrasts: [
      [
        [a.name, -1],
        [b.name, 1],
      ],
    ],
    a,
    b,
    phrase: `${withCount(b)} against ${withCount(a)}`,
    up: `higher in ${b.name}`,
    down: `lower in ${b.name}`,
  };
}

/** Every other group counts alike, whatever its size. */
function againstRest(b: Level, levels: Level[]): Asked {
  const others = levels.filter((level) => level !== b);
  const a = { name: 'rest', count: others.reduce((total, { count }) => total + count, 0) };
  return {
    ...differenceOf(a, b),
    kind: 'rest',
    contrasts: [levels.map((level) => [level.name, level === b ? 1 : -1 / others.length])],
    phrase: `${withCount(b)} against the mean of the other groups (${a.count})`,
  };
}

export function trendOf(column: string, count: number): Asked {
  return {
    kind: 'trend',
    name: `slope on ${column}`,
    contrasts: [],
    a: { name: `low ${column}`, count },
    b: { name: `high ${column}`, count },
    phrase: `${count} samples along ${column}, as the change for each unit of it`,
    up: `rising with ${column}`,
    down: `falling with ${column}`,
  };
}

/** The groups that the settings name, or else the one that sounds like a control and the next. */
export function chooseLevels(levels: Level[], settings: ComparisonSettings): { a: Level; b: Level; doubt?: Problem } {
  const named = (name?: string) => (name === undefined ? undefined : requireNamed(levels, name, 'group with samples'));
  const given = { a: named(settings.a), b: named(settings.b) };
  if (given.a && given.a === given.b && levels.length > 1) {
    throw new ProblemError({
      cause: `A and B are both ${quoted(given.a.name)}.`,
      remedy: 'Choose two different groups.',
    });
  }
  const others = referenceFirst(levels).filter((level) => level !== given.a && level !== given.b);
  const a = given.a ?? others.shift();
  const b = given.b ?? others.shift();
  if (!a || !b || a === b) {
    const only = a ?? b;
    throw new ProblemError({
      cause: only ? `Two groups are needed, and there is only ${quoted(only.name)}.` : 'The samples have no groups.',
      remedy: 'Give a sample sheet with a column of groups, or assign the samples to two groups.',
    });
  }
  if (levels.length === 2 || (given.a && given.b)) return { a, b };
  const cause = `There are ${levels.length} groups: ${listed(
    levels.map((level) => quoted(level.name)),
    20,
  )}.`;
  return { a, b, doubt: { cause, remedy: 'Choose A and B.', choose: ['comparison.a', 'comparison.b'] } };
}

const SEVERAL = [
  { label: 'Find what marks each group', set: { 'comparison.compare': 'rest' } },
  { label: 'Compare every pair', set: { 'comparison.compare': 'all' } },
];

/** The questions that need no second column. */
export function amongGroups(levels: Level[], settings: ComparisonSettings): Questions {
  const { a, b, doubt } = chooseLevels(levels, settings);
  const { compare } = settings;
  if (!compare) return { questions: [differenceOf(a, b)], doubt: doubt && { ...doubt, remedies: SEVERAL } };
  if (compare === 'rest') return { questions: levels.map((level) => againstRest(level, levels)) };
  const others = referenceFirst(levels).filter((level) => level !== a);
  if (compare === 'all' && (levels.length * others.length) / 2 > MOST_COMPARISONS) {
    throw new ProblemError({
      cause: `There are ${levels.length} groups, and at most ${MOST_COMPARISONS} pairs can be compared at once.`,
      remedies: SEVERAL.slice(0, 1),
    });
  }
  const pairs = compare === 'all' ? everyPair([a, ...others]) : cross([a], others);
  return { questions: pairs.map(([first, second]) => differenceOf(first, second)) };
}

/** What the features with a positive value are, and those with a negative one, to follow a count: "12 higher in tumour". */
export function signsOf({ kind, up }: Asked): { plus: string; minus: string } {
  if (kind === 'interaction') return { plus: 'positive', minus: 'negative' };
  if (kind === 'survival') return { plus: 'with a higher hazard', minus: 'with a lower' };
  return { plus: up, minus: kind === 'trend' ? 'falling' : 'lower' };
}

/** Whether each side is a set of samples with a mean to show. */
export const hasSides = ({ kind, contrasts }: Asked): boolean => kind !== 'interaction' && contrasts.length === 1;
