// What a reader of the results should know about how the sheet's columns entered the design.
import { groups } from 'd3-array';
import type { Finding } from '../base/finding.ts';
import { findNamed } from '../base/named.ts';
import { counted, listed, quoted } from '../base/text.ts';
import type { SheetColumn } from '../read/study.ts';
import { soundsLikeNuisance } from './column-names.ts';
import { groupsByLevel } from './cross-table.ts';
import type { DesignColumns } from './design.ts';
import type { Grouping } from './grouping.ts';
import { levelsOf, referenceFirst, seemsBackwards } from './levels.ts';
import type { Asked } from './questions.ts';
import type { ComparisonSettings } from './settings.ts';
import { measurement, type Term } from './terms.ts';

type Told = DesignColumns & { grouping: Grouping; crossed: SheetColumn | undefined; questions: Asked[] };

const levelNames = ({ values }: SheetColumn): string[] => levelsOf(values).map((level) => level.name);

/** "1" and "01" may be two patients, or one whose zero a spreadsheet dropped. */
function sameNumbers(column: SheetColumn): Finding[] {
  const alike = groups(levelNames(column), measurement)
    .filter(([number, names]) => !Number.isNaN(number) && names.length > 1)
    .map(([, names]) => listed(names.map(quoted)));
  if (alike.length === 0) return [];
  const text = `In the column ${quoted(column.name)}, ${alike[0]} were kept apart${alike.length > 1 ? ', as were others like them' : ''}. If they are the same, spell them alike.`;
  return [{ level: 'warning', text }];
}

function lackingValues(
  { name, values }: SheetColumn,
  stay: boolean,
  { labels }: Grouping,
  samples: string[],
): Finding[] {
  const lacking = samples.filter((_, i) => labels[i] !== undefined && values[i] === undefined);
  if (lacking.length === 0) return [];
  const [count, who] = [counted(lacking.length, 'sample'), listed(lacking, 30)];
  return stay
    ? [
        {
          level: 'info',
          text: `Having no value for ${quoted(name)}, ${count} took a level of their own in it: ${who}.`,
        },
      ]
    : [
        {
          level: 'warning',
          text: `Having no value for ${quoted(name)} leaves ${count} out of the comparison: ${who}.`,
        },
      ];
}

/** A level that lacks A or B has no comparison. */
function emptyCells({ crossed, cells, questions }: Told, settings: ComparisonSettings): Finding[] {
  if (!crossed || settings.course !== undefined) return [];
  const weighed = new Set<string | undefined>(
    questions.flatMap(({ contrasts }) => contrasts.flat().map(([cell]) => cell)),
  );
  const levels = groupsByLevel(crossed.values, cells);
  const idle = [...levels].flatMap(([level, held]) => (held.some((cell) => weighed.has(cell)) ? [] : [quoted(level)]));
  const text = `There is no comparison where ${crossed.name} is ${listed(idle)}, for want of samples of both groups.`;
  return idle.length > 0 ? [{ kind: 'empty-cell', level: 'warning', text }] : [];
}

/** With two levels, categories and a slope are the same model. */
function guessedCodes(term: Term, settings: ComparisonSettings): Finding[] {
  const names = levelNames(term);
  const isSettled = soundsLikeNuisance(term.name) || settings.categorical.some((name) => findNamed([term], name));
  if (isSettled || names.length < 3 || names.map(measurement).some(Number.isNaN)) return [];
  const text = `The numbers in the column ${quoted(term.name)} were read as ${names.length} categories.`;
  const remedy = {
    label: 'Read them as numbers, for a straight-line effect',
    add: { 'comparison.numeric': term.name },
  };
  return [{ kind: 'codes', level: 'info', text, facts: { column: term.name }, remedies: [remedy] }];
}

function guessedGroups({ source, column }: Grouping): Finding[] {
  if (source !== 'names' && source !== 'titles') return [];
  const text = `The groups were read from ${column === undefined ? 'the sample names' : `the words in the column ${quoted(column)}`}.`;
  return [{ kind: 'groups-from-names', level: 'warning', text }];
}

/** Of two groups that the alphabet put in order. With more, the user is asked. */
function guessedDirection({ grouping, trend, survival }: Told, settings: ComparisonSettings): Finding[] {
  if (trend || survival || (settings.a ?? settings.b ?? settings.compare)) return [];
  const [a, b, third] = referenceFirst(levelsOf(grouping.labels)).map(({ name }) => name);
  if (!a || !b || third || !seemsBackwards(a, b)) return [];
  const text = `${quoted(b)} may be the control, but changes are measured from ${quoted(a)}.`;
  const remedy = { label: `Make ${b} the reference`, set: { 'comparison.a': b, 'comparison.b': a } };
  return [{ kind: 'direction', level: 'warning', text, remedies: [remedy] }];
}

/** `samples` are the dataset's. */
export function termNotices(told: Told, samples: string[], settings: ComparisonSettings): Finding[] {
  const { grouping, pair, subject, crossed, trend, adjust, keepIncomplete } = told;
  const batches = adjust.filter((term) => term.kind === 'categorical');
  return [
    ...guessedGroups(grouping),
    ...emptyCells(told, settings),
    ...guessedDirection(told, settings),
    ...[crossed ?? trend ?? told.survival?.strata ?? []]
      .flat()
      .flatMap((column) => lackingValues(column, false, grouping, samples)),
    ...adjust.flatMap((term) => lackingValues(term, keepIncomplete, grouping, samples)),
    ...[pair ?? [], subject ?? [], batches].flat().flatMap(sameNumbers),
    ...batches.flatMap((term) => guessedCodes(term, settings)),
  ];
}

export interface Proposal {
  column: string;
  /** Unset when no model can allow for it. */
  use?: 'pair' | 'adjust' | undefined;
  reason: string;
}

const PROPOSED: Record<string, Proposal['use']> = {
  'unused-subject': 'pair',
  pair: 'pair',
  'not-adjusted': 'adjust',
  confounded: undefined,
};

export const proposalsIn = ({ kind = '', facts, text }: Finding): Proposal[] =>
  kind in PROPOSED ? [{ column: String(facts?.column), use: PROPOSED[kind], reason: text }] : [];
