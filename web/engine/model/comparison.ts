// From the groups, the sheet and the settings to what is asked and what is allowed for, with every choice made.

import { min, range } from 'd3-array';
import type { Core } from '../base/core.ts';
import type { Finding } from '../base/finding.ts';
import { findNamed, requireNamed } from '../base/named.ts';
import { type Problem, ProblemError } from '../base/problem.ts';
import { listed, quoted } from '../base/text.ts';
import type { SheetColumn } from '../read/study.ts';
import { Crossing } from './crossed.ts';
import { type DesignColumns, designOf, questionOf, withExcessEvents } from './design.ts';
import { resolveSurvival } from './follow-up/index.ts';
import { limitedByEvents, resolveTimed, timedNotices } from './follow-up/question.ts';
import type { Grouping } from './grouping.ts';
import { type Level, levelsOf } from './levels.ts';
import { type Proposal, proposalsIn, termNotices } from './notices.ts';
import { type Asked, amongGroups, chooseLevels, type Questions, trendOf } from './questions.ts';
import { type ComparisonSettings, QUESTION_SETTINGS, wantsBetween } from './settings.ts';
import { requireNoStandIn, requireWholeIds, withoutStandIns } from './stand-in.ts';
import {
  findSubjectColumn,
  foundUnits,
  isOfSubjects,
  renumberedBy,
  renumberedFinding,
  toldApart,
  type Units,
  unitsOf,
  unusedUnits,
  withSpecimens,
} from './subject.ts';
import { chooseAdjustment } from './technical.ts';
import { numericTerm, pairsOf, type Term, termOf } from './terms.ts';

/** Plain data; its columns have one value for each sample of the dataset. */
export interface Comparison extends DesignColumns {
  grouping: Grouping;
  /** False for a sample with no group, or with no value in a column that it needs. The levels count only the rest. */
  takesPart: boolean[];
  levels: Level[];
  /** The names of the levels in the order of their colours, which is the same for all the comparisons. */
  groups: string[];
  /** The second column of a question that has one. */
  crossed?: SheetColumn | undefined;
  /** The sheet's column of subjects, whether they proved to be pairs, repeats or neither. */
  subjectColumn?: string | undefined;
  /** The whole subjects, where one's samples of a group proved to be repeats, and `subject` is each such set. */
  repeatsOf?: SheetColumn;
  /** All that the one fit is asked, and of those the one in view, with its two sides. */
  questions: Asked[];
  asked: Asked;
  a: Level;
  b: Level;
  /** The size of the smallest group that is asked about, or what stands for it in a trend. */
  smallestGroup: number;
  /** What was decided, and what a reader should know of how the sheet's columns entered the design. */
  notices: Finding[];
  /** The columns that the model could allow for, and does not. */
  proposals: Proposal[];
  /** Set when the groups or the levels were one of several readings. */
  doubt?: Problem | undefined;
}

export const inView = (comparison: Comparison, asked: Asked): Comparison => ({
  ...comparison,
  asked,
  a: asked.a,
  b: asked.b,
});

/** Hands out each column of the sheet for one use. */
class Columns {
  readonly sheet: SheetColumn[];
  readonly #grouping: Grouping;
  readonly #taken = new Set<SheetColumn>();

  constructor(sheet: SheetColumn[], grouping: Grouping) {
    this.sheet = sheet;
    this.#grouping = grouping;
  }

  /** Nothing if it has a use already. */
  take(name: string | null | undefined): SheetColumn | undefined {
    if (typeof name !== 'string') return undefined;
    const found = requireNamed(this.sheet, name, 'sample sheet column');
    if (found.name === this.#grouping.column) {
      throw new ProblemError({
        cause: `The column ${quoted(found.name)} holds the groups, so it cannot also have another use.`,
        remedy: 'Choose another column for one of the two.',
      });
    }
    if (this.#taken.has(found)) return undefined;
    this.#taken.add(found);
    return found;
  }

  get free(): SheetColumn[] {
    return this.sheet.filter((column) => column.name !== this.#grouping.column && !this.#taken.has(column));
  }
}

function requireOneQuestion(settings: ComparisonSettings): void {
  const given = QUESTION_SETTINGS.filter((name) => settings[name] !== undefined);
  if (given.length < 2) return;
  throw new ProblemError({
    cause: `Only one kind of question can be asked at a time, but ${listed(given.map(quoted))} are set.`,
    choose: given.map((name) => `comparison.${name}` as const),
  });
}

function crossedQuestions(crossing: Crossing, levels: Level[], settings: ComparisonSettings): Questions {
  if (settings.course !== undefined) return crossing.course(levels, settings);
  const { a, b, doubt } = chooseLevels(levels, settings);
  return { questions: settings.within === undefined ? crossing.interactions(a, b) : crossing.within(a, b), doubt };
}

function requireSamples(levels: Level[], { a, b }: Asked): void {
  const empty = [a, b].find((side) => side.count === 0 && levels.includes(side));
  if (!empty) return;
  throw new ProblemError({
    cause: `No sample of the group ${quoted(empty.name)} has a value in every column adjusted for.`,
    remedy: 'Fill in the sample sheet, or adjust for fewer columns.',
  });
}

/** The subjects that the settings name, or else those that the sheet declares. */
function resolveUnits(
  columns: Columns,
  given: Units,
  { cells, trend }: Pick<DesignColumns, 'cells' | 'trend'>,
  samples: string[],
  settings: ComparisonSettings,
) {
  const isOpen = settings.subject === undefined && !given.pair;
  const isAcrossPairs = trend && given.pair && !given.subject && isOfSubjects(trend, given.pair, cells);
  const named: Units = isAcrossPairs ? { subject: given.pair } : given;
  const found = isOpen ? columns.take(findSubjectColumn(columns.free, cells)?.name) : undefined;
  const typed = named.subject ?? found;
  const declared = typed && withoutStandIns(typed, settings.notAnId);
  if (found) requireWholeIds(found);
  if (found && declared) requireNoStandIn(declared, cells);
  const by = declared && wantsBetween(settings) ? renumberedBy(declared, columns.sheet) : undefined;
  const distinct = declared && by ? toldApart(declared, by) : declared;
  const column = settings.specimens?.length ? withSpecimens(distinct, settings.specimens, samples) : distinct;
  const units: Units = named.pair
    ? { pair: pairsOf(named.pair), subject: column }
    : column
      ? unitsOf(column, cells, trend)
      : {};
  const notices = found ? foundUnits(units, cells) : column || named.pair ? [] : unusedUnits(columns.free, cells);
  if (declared && by) notices.unshift(renumberedFinding(declared, by));
  return { units, notices, subjectColumn: declared?.name };
}

export function resolveComparison(
  core: Core,
  { samples, sheet }: { samples: string[]; sheet: SheetColumn[] },
  grouping: Grouping,
  settings: ComparisonSettings,
): Comparison {
  requireOneQuestion(settings);
  const columns = new Columns(sheet, grouping);
  const crossed = columns.take(settings.within ?? settings.interaction ?? settings.course);
  const along = columns.take(settings.trend);
  const trend = along && numericTerm(along, 'A trend needs a column of numbers.');
  const survival = grouping.isTimed && resolveSurvival(samples, sheet, settings);
  for (const name of [survival?.time, survival?.event, survival?.strata?.name]) columns.take(name);
  // Nothing is compared within a patient's one follow-up, so a pair is only a subject there.
  const named = survival
    ? { subject: columns.take(settings.subject ?? settings.pair) }
    : { pair: columns.take(settings.pair), subject: columns.take(settings.subject) };
  const keepIncomplete = settings.keepIncomplete ?? settings.adjust === undefined;
  const given = settings.adjust
    ?.flatMap((name) => columns.take(name) ?? [])
    .map((column) => termOf(column, settings, keepIncomplete));

  const needed = [crossed ?? trend ?? survival?.strata ?? [], (!keepIncomplete && given) || []].flat();
  const takesPart = grouping.labels.map(
    (label, i) =>
      label !== undefined &&
      !Number.isNaN(survival?.followUp.time[i]) &&
      needed.every(({ values }) => values[i] !== undefined),
  );
  const groups = grouping.labels.map((label, i) => (takesPart[i] ? label : undefined));
  const counts = new Map(levelsOf(groups).map(({ name, count }) => [name, count]));
  const levels = levelsOf(grouping.labels).map(({ name }) => ({ name, count: counts.get(name) ?? 0 }));
  const crossing = crossed && new Crossing(groups, crossed);
  const cells = crossing?.cells ?? groups;
  const unitsFound = () => resolveUnits(columns, named, { cells, trend }, samples, settings);
  const timed = survival && resolveTimed(survival, cells, unitsFound());
  const only = timed?.asked ?? (trend && trendOf(trend.name, takesPart.filter(Boolean).length));
  const { questions, doubt }: Questions = only
    ? { questions: [only] }
    : crossing
      ? crossedQuestions(crossing, levels, settings)
      : amongGroups(settings.compare ? levels.filter(({ count }) => count > 0) : levels, settings);
  const asked = findNamed(questions, settings.shown ?? '') ?? questions[0];
  if (!asked) throw new Error('Nothing is asked');
  requireSamples(levels, asked);
  crossing?.requireReplicates();

  const { units, notices, subjectColumn } = timed ?? unitsFound();
  const everySample = Uint32Array.from(range(samples.length));
  const capacityWith = (adjust: Term[]) => {
    const columns = { cells, trend, survival, pair: units.pair, adjust, keepIncomplete: true };
    const design = withExcessEvents(core, designOf(columns, everySample));
    const capacity = core.designCapacity(
      design,
      questions.map((each) => questionOf(each, design)),
    );
    return timed && capacity ? limitedByEvents(capacity, timed) : capacity;
  };
  const { terms: adjust, findings } = chooseAdjustment(given, { columns: columns.free, cells, settings, capacityWith });

  const weighed = new Set(questions.flatMap(({ contrasts }) => contrasts.flat().map(([cell]) => cell)));
  const sizes = levelsOf(cells).flatMap(({ name, count }) => (weighed.has(name) ? [count] : []));
  const leading = [questions[0]?.a, questions[0]?.b].flatMap(
    (side) => levels.find(({ name }) => name === side?.name) ?? [],
  );
  const design = { ...units, cells, trend, survival, adjust, keepIncomplete };
  return {
    ...design,
    grouping,
    takesPart,
    levels,
    groups: [...new Set([...leading, ...levels].map(({ name }) => name))],
    crossed,
    subjectColumn,
    questions,
    asked,
    a: asked.a,
    b: asked.b,
    proposals: [...notices, ...findings].flatMap(proposalsIn),
    smallestGroup: timed ? timed.samples / 2 : (min(sizes) ?? 1 / (capacityWith([])?.leverage ?? 1)),
    notices: [
      ...(timed ? timedNotices(timed, adjust, grouping.labels, samples) : []),
      ...notices,
      ...findings,
      ...termNotices({ ...design, grouping, crossed, questions }, samples, settings),
    ],
    doubt: grouping.doubt ?? doubt,
  };
}

/** Whether the units are other than the values of the sheet's column. */
export const hasOwnUnits = ({ repeatsOf, notices }: Comparison): boolean =>
  repeatsOf !== undefined || notices.some(({ kind }) => kind === 'renumbered' || kind === 'partly-paired');

/** The settings that give this comparison with nothing left to decide, from the same groups. */
export function settledChoices(comparison: Comparison): Partial<ComparisonSettings> {
  const { questions, adjust, keepIncomplete, subjectColumn, survival } = comparison;
  const groups = questions.find(({ kind }) => kind === 'difference' || kind === 'interaction');
  const named = (kind?: Term['kind']): string[] =>
    adjust.flatMap((term) => (kind && term.kind !== kind ? [] : term.name));
  return {
    a: groups?.a.name,
    b: groups?.b.name,
    ...(survival && { time: survival.time, event: survival.event, eventValue: survival.eventValues }),
    subject: subjectColumn ?? null,
    adjust: named(),
    keepIncomplete,
    categorical: named('categorical'),
    numeric: named('numeric'),
  };
}
