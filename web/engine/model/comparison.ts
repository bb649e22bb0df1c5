import { requireNamed } from '../base/named.ts';
import { type Problem, ProblemError } from '../base/problem.ts';
import { listed, quoted } from '../base/text.ts';
import type { SheetColumn } from '../read/study.ts';
import type { Grouping } from './grouping.ts';
import { type Level, levelsOf, referenceFirst } from './levels.ts';
import type { ComparisonSettings } from './settings.ts';
import { type Proposal, pairsOf, proposalFor, type Term, termOf } from './terms.ts';

/** B against A, with every choice made. Plain data; its columns have one value for each sample of the dataset. */
export interface Comparison {
  grouping: Grouping;
  /** False for a sample with no group, or with no value in a column adjusted for. The levels count only the rest. */
  takesPart: boolean[];
  levels: Level[];
  a: Level;
  b: Level;
  pair?: SheetColumn | undefined;
  adjust: Term[];
  proposals: Proposal[];
  /** Set when the groups or the levels were one of several readings. */
  doubt?: Problem | undefined;
}

function chooseLevels(levels: Level[], settings: ComparisonSettings): Pick<Comparison, 'a' | 'b' | 'doubt'> {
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
  const names = levels.map((level) => quoted(level.name));
  return {
    a,
    b,
    doubt: {
      cause: `There are ${levels.length} groups: ${listed(names, 20)}.`,
      remedy: 'Choose A and B.',
      choose: ['comparison.a', 'comparison.b'],
    },
  };
}

export function resolveComparison(grouping: Grouping, sheet: SheetColumn[], settings: ComparisonSettings): Comparison {
  const column = (name: string): SheetColumn => {
    const found = requireNamed(sheet, name, 'sample sheet column');
    if (found.name !== grouping.column) return found;
    throw new ProblemError({
      cause: `The column ${quoted(found.name)} holds the groups, so it cannot also pair them or be adjusted for.`,
      remedy: 'Choose another column for one of the two.',
    });
  };
  const pair = settings.pair === undefined ? undefined : column(settings.pair);
  const adjusted = [...new Set(settings.adjust.map(column))].filter((other) => other !== pair);
  const takesPart = grouping.labels.map(
    (label, i) => label !== undefined && adjusted.every(({ values }) => values[i] !== undefined),
  );
  const counts = new Map(
    levelsOf(grouping.labels.filter((_, i) => takesPart[i])).map(({ name, count }) => [name, count]),
  );
  const levels = levelsOf(grouping.labels).map(({ name }) => ({ name, count: counts.get(name) ?? 0 }));
  const { a, b, doubt } = chooseLevels(levels, settings);
  const proposals = sheet
    .filter((other) => other.name !== grouping.column && other !== pair && !adjusted.includes(other))
    .flatMap((other) => proposalFor(other, grouping.labels, a.name, b.name) ?? [])
    .filter((proposal) => !(pair && proposal.use === 'pair'));
  const adjust = adjusted.map((other) => termOf(other, settings));
  return {
    grouping,
    takesPart,
    levels,
    a,
    b,
    pair: pair && pairsOf(pair),
    adjust,
    proposals,
    doubt: grouping.doubt ?? doubt,
  };
}

/** "tumour (16) against normal (16)" */
export const describeGroups = ({ a, b }: Pick<Comparison, 'a' | 'b'>): string =>
  `${b.name} (${b.count}) against ${a.name} (${a.count})`;

/** "tumour (16) against normal (16), paired by patient; positive means higher in tumour" */
export function describeComparison({ a, b, pair, adjust }: Comparison): string {
  const terms = adjust.map(({ name, kind }) => (kind === 'numeric' ? `${name} (as a number)` : name));
  const parts = [
    describeGroups({ a, b }),
    pair && `paired by ${pair.name}`,
    terms.length > 0 && `adjusted for ${listed(terms, terms.length)}`,
  ];
  return `${parts.filter(Boolean).join(', ')}; positive means higher in ${b.name}`;
}
