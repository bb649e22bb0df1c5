// Puts one study's question to another, whose groups may have other names.
import { findNamed } from '../base/named.ts';
import type { Problem } from '../base/problem.ts';
import { listed, quoted } from '../base/text.ts';
import type { SheetColumn } from '../read/study.ts';
import type { Comparison } from './comparison.ts';
import type { Grouping } from './grouping.ts';
import { type Level, levelsOf, referenceFirst } from './levels.ts';
import { type ComparisonSettings, QUESTION_SETTINGS } from './settings.ts';

type Choices = Partial<ComparisonSettings>;

const ASKING = [...QUESTION_SETTINGS, 'time', 'event'] as const;

/** What another study needs to know of the main one's question. */
export interface Lead {
  column: string | undefined;
  /** The two groups, if the question has any. */
  sides: [a: string, b: string] | undefined;
  /** Whatever it asks besides B − A. */
  more: Choices;
}

export function leadOf({ asked, grouping }: Comparison, settings: ComparisonSettings): Lead {
  const hasSides = asked.kind === 'difference' || asked.kind === 'interaction';
  const isPlain = asked.kind === 'difference' && asked.within === undefined;
  const more = Object.fromEntries(ASKING.map((name) => [name, settings[name]]));
  return {
    column: grouping.column,
    sides: hasSides ? [asked.a.name, asked.b.name] : undefined,
    more: isPlain ? {} : { ...more, shown: settings.shown },
  };
}

/** A study's settings, whose A and B were chosen to stand for `against`, once the main study's sides have changed. */
export function following({ sides }: Lead, own: ComparisonSettings, against: Lead['sides']): ComparisonSettings {
  const isSame = (names: string[]): boolean => names.every((name, side) => findNamed([{ name }], sides?.[side] ?? ''));
  if (!against || isSame(against)) return own;
  return isSame(against.toReversed()) ? { ...own, a: own.b, b: own.a } : { ...own, a: undefined, b: undefined };
}

/** The one of two names that sounds like the reference, whichever comes first. */
function evidentReference(names: string[]): string | undefined {
  const first = (order: string[]) => referenceFirst(order.map((name) => ({ name, count: 0 })))[0]?.name;
  return first(names) === first(names.toReversed()) ? first(names) : undefined;
}

/** Of two groups, the one that stands for A: by either's name, or because each study has one plain reference. */
function counterpartOfA([a, b]: [string, string], levels: Level[]): string | undefined {
  const names = levels.map(({ name }) => name);
  const other = (name: string | undefined) => name && names.find((each) => each !== name);
  const [ours, theirs] = [evidentReference([a, b]), evidentReference(names)];
  const byReference = ours && (ours === a ? theirs : other(theirs));
  return findNamed(levels, a)?.name ?? other(findNamed(levels, b)?.name) ?? byReference;
}

function askForGroups([a, b]: [string, string], names: string[]): Problem {
  const cause = `Which of its groups, ${listed(names.map(quoted), 20)}, stand for ${quoted(a)} and ${quoted(b)}?`;
  if (names.length !== 2) return { cause, choose: ['comparison.a', 'comparison.b'] };
  const remedies = [names, names.toReversed()].map(([first = '', second = '']) => ({
    label: `${first} is ${a}, and ${second} is ${b}`,
    set: { 'comparison.a': first, 'comparison.b': second },
  }));
  return { cause, remedies };
}

/** The settings to add to a study's own. Whatever the user chose for it stands. */
export function matchQuestion(
  { column, sides, more }: Lead,
  own: ComparisonSettings,
  sheet: SheetColumn[],
  grouping: Grouping | undefined,
): { choices: Choices; question?: Problem } {
  const asked = ASKING.some((name) => own[name]) ? {} : more;
  if (!sides || (own.a !== undefined && own.b !== undefined)) return { choices: asked };
  const [a, b] = sides;
  const hasBoth = (labels: SheetColumn['values']): boolean => sides.every((side) => findNamed(levelsOf(labels), side));
  const isFree = own.group === undefined && own.assigned === undefined;
  const namesake = isFree && column !== undefined ? findNamed(sheet, column) : undefined;
  if (namesake && hasBoth(namesake.values)) return { choices: { ...asked, group: namesake.name, a, b } };
  if (grouping && hasBoth(grouping.labels) && !grouping.doubt) return { choices: { ...asked, a, b } };
  // Another column's "yes" and "no" could be about anything, so a lone column is taken and several are not.
  const [found, ...rivals] = isFree && !namesake ? sheet.filter(({ values }) => hasBoth(values)) : [];
  if (found && rivals.length === 0) return { choices: { ...asked, group: found.name, a, b } };

  const group = namesake?.name ?? own.group;
  const levels = levelsOf(namesake?.values ?? grouping?.labels ?? []);
  const names = levels.map(({ name }) => name);
  const first = names.length === 2 ? counterpartOfA(sides, levels) : undefined;
  if (first) return { choices: { ...asked, group, a: first, b: names.find((name) => name !== first) } };
  return { choices: { ...asked, group }, question: askForGroups(sides, names) };
}
