import { groups, rollups } from 'd3-array';
import { findNamed, requireNamed } from '../base/named.ts';
import { type Problem, ProblemError } from '../base/problem.ts';
import { listed, quoted } from '../base/text.ts';
import { TABLE_COLUMN } from '../plan/plan.ts';
import type { SheetColumn } from '../read/study.ts';
import {
  namesProbeSet,
  namesRemark,
  namesReplicate,
  namesTitle,
  soundsLikeMeasurement,
  soundsLikeNoQuestion,
  soundsLikeNuisance,
  soundsLikeSex,
} from './column-names.ts';
import { asksSurvival } from './follow-up/question.ts';
import { groupingsFromNames, partitionOf } from './from-names.ts';
import { type Labels, levelsOf } from './levels.ts';
import type { ComparisonSettings } from './settings.ts';

export interface Grouping {
  /** `titles` is words cut out of a column; `none` is one group of all, for a question that needs no groups. */
  source: 'sheet' | 'titles' | 'names' | 'hand' | 'none';
  /** The sheet's column, when the groups come from one. */
  column?: string | undefined;
  /** One for each sample of the dataset; undefined for a sample that takes no part. */
  labels: Labels;
  /** Set when time to event takes the place of groups. */
  isTimed?: true;
  /** Which samples are kept, where only some are: "response is symptomatic". */
  subset?: string | undefined;
  /** Set when this was one of several readings. The page shows the guess; the command line stops. */
  doubt?: Problem | undefined;
}

const USUAL_NAMES = ['group', 'groups', 'condition', 'class', 'treatment', 'phenotype', 'disease state', 'status'];

function isUnique(labels: Labels): boolean {
  return levelsOf(labels).every((level) => level.count === 1);
}

/** A column of titles, such as GEO's, holds its groups as sample names do. Free text holds none. */
function fromColumn({ name, values }: SheetColumn): Grouping {
  const areTitles = !namesRemark(name) && (namesTitle(name) || values.every((value) => /\d/.test(value ?? '')));
  const words = areTitles && isUnique(values) ? groupingsFromNames(values.map((value) => value ?? ''))[0] : undefined;
  return { source: words ? 'titles' : 'sheet', column: name, labels: words ?? values };
}

function namedGrouping(sheet: SheetColumn[], { group = '', a, b }: ComparisonSettings): Grouping {
  const grouping = fromColumn(requireNamed(sheet, group, 'sample sheet column'));
  const { length } = levelsOf(grouping.labels);
  if (length <= 2 || !isUnique(grouping.labels) || (a !== undefined && b !== undefined)) return grouping;
  throw new ProblemError({
    cause: `The column ${quoted(grouping.column ?? group)} has a different value for each of the ${length} samples, so it holds no groups.`,
    choose: ['comparison.group'],
  });
}

function hasLevels(grouping: Grouping, wanted: string[]): boolean {
  const levels = levelsOf(grouping.labels);
  return levels.length >= 2 && wanted.every((name) => findNamed(levels, name));
}

/** Nearly every sheet has these columns, and few studies are about them. */
const isBackground = (column: string): boolean =>
  soundsLikeSex(column) || soundsLikeMeasurement(column) || soundsLikeNoQuestion(column) || namesReplicate(column);

/** Every way to group the samples that has the wanted levels, likeliest first. */
function candidates(samples: string[], sheet: SheetColumn[], wanted: string[]): Grouping[] {
  const usual = USUAL_NAMES.flatMap((name) => findNamed(sheet, name) ?? [])
    .map(fromColumn)
    .find((grouping) => grouping.column?.toLowerCase() === 'group' || hasLevels(grouping, wanted));
  if (usual) return [usual];
  const fromSheet = sheet
    .filter((column) => !soundsLikeNuisance(column.name) && column.name !== TABLE_COLUMN)
    .toSorted((a, b) => Number(isUnique(a.values)) - Number(isUnique(b.values)))
    .map(fromColumn)
    .filter((grouping) => hasLevels(grouping, wanted) && (samples.length === 2 || !isUnique(grouping.labels)))
    .sort((a, b) => levelsOf(a.labels).length - levelsOf(b.labels).length);
  const studied = fromSheet.filter(({ column = '' }) => !isBackground(column));
  if (fromSheet.length > 0) return studied.length > 0 ? studied : fromSheet;
  // The samples of a PlexSet run are named by lane and set, and neither is a group.
  if (sheet.some(({ name }) => namesProbeSet(name))) return [];
  const fitting = (groupings: Grouping[]): Grouping[] => groupings.filter((grouping) => hasLevels(grouping, wanted));
  const fromNames = fitting(groupingsFromNames(samples).map((labels) => ({ source: 'names', labels })));
  // Tables may hold a group each, but also a batch each, so they are the last resort.
  return fromNames.length > 0 ? fromNames : fitting(sheet.filter(({ name }) => name === TABLE_COLUMN).map(fromColumn));
}

function doubtAmong(groupings: Grouping[]): Problem | undefined {
  if (new Set(groupings.map(({ labels }) => partitionOf(labels))).size < 2) return undefined;
  const columns = groupings.flatMap(({ column }) => (column === undefined ? [] : [column]));
  const remedies = columns
    .slice(0, 8)
    .map((column) => ({ label: `Group by ${column}`, set: { 'comparison.group': column } }));
  return columns.length > 0
    ? {
        cause: `The groups could be in any of the columns ${listed(columns.map(quoted))}.`,
        remedy: 'Choose the group column.',
        remedies,
      }
    : {
        cause: 'The sample names suggest more than one grouping.',
        remedy: 'Give a sample sheet, or assign the groups.',
      };
}

function givenGrouping(samples: string[], sheet: SheetColumn[], settings: ComparisonSettings): Grouping {
  const together: Grouping = { source: 'none', labels: samples.map(() => 'all') };
  const usual = USUAL_NAMES.flatMap((name) => findNamed(sheet, name) ?? []);
  if (asksSurvival(sheet, settings, usual)) return { ...together, isTimed: true };
  if (settings.assigned) {
    const levels = new Map(settings.assigned.map(({ sample, level }) => [sample, level]));
    return { source: 'hand', labels: samples.map((sample) => levels.get(sample)) };
  }
  if (settings.group !== undefined) return namedGrouping(sheet, settings);
  if (settings.trend !== undefined) return together;
  const { a, b, pair, subject, within, interaction, course, adjust = [], keep = [] } = settings;
  const wanted = [a, b].filter((name) => name !== undefined);
  const isAmong = (column: SheetColumn, names: (string | null | undefined)[]): boolean =>
    names.some((name) => name && findNamed([column], name));
  const single = rollups(
    keep,
    ({ length }) => length,
    ({ column }) => column,
  ).flatMap(([name, count]) => (count > 1 ? [] : [name]));
  const unused = sheet.filter(
    (column) =>
      !isAmong(column, [within, interaction, course, ...single]) &&
      (column === findNamed(sheet, 'group') || !isAmong(column, [pair, subject, ...adjust])),
  );
  const fitting = candidates(samples, unused, wanted);
  const all = (fitting.length > 0 ? fitting : candidates(samples, unused, [])).filter(
    ({ source }) => course === undefined || source === 'sheet',
  );
  const none: Grouping = course === undefined ? { source: 'hand', labels: samples.map(() => undefined) } : together;
  return { ...(all[0] ?? none), doubt: doubtAmong(all) };
}

/** The groups that the settings name, or else the likeliest that the sheet or the sample names suggest. */
export function chooseGrouping(samples: string[], sheet: SheetColumn[], settings: ComparisonSettings): Grouping {
  const grouping = givenGrouping(samples, sheet, settings);
  const { moved = [], merged = [] } = settings;
  if (moved.length + merged.length === 0) return grouping;
  const given = levelsOf(grouping.labels);
  const newNames = new Map<string | undefined, string>(
    merged.map(({ level, into }) => [requireNamed(given, level, 'group').name, findNamed(given, into)?.name ?? into]),
  );
  const labels = grouping.labels.map((label) => newNames.get(label) ?? label);
  const named = samples.map((name, at) => ({ name, at }));
  const levels = levelsOf(labels);
  for (const { sample, level } of moved)
    labels[requireNamed(named, sample, 'sample').at] = newNames.get(level) ?? requireNamed(levels, level, 'group').name;
  return { ...grouping, labels };
}

/** Samples that lack the levels to keep lose their group. */
export function keptOf(grouping: Grouping, sheet: SheetColumn[], { keep = [] }: ComparisonSettings): Grouping {
  if (keep.length === 0) return grouping;
  const rules = groups(keep, ({ column }) => requireNamed(sheet, column, 'sample sheet column')).map(
    ([column, kept]) => {
      const levels = levelsOf(column.values);
      return {
        column,
        names: kept.map(({ level }) => requireNamed(levels, level, `level of ${quoted(column.name)}`).name),
      };
    },
  );
  const isKept = (i: number): boolean =>
    rules.every(({ column, names }) => names.some((name) => name === column.values[i]));
  return {
    ...grouping,
    labels: grouping.labels.map((label, i) => (isKept(i) ? label : undefined)),
    subset: rules.map(({ column, names }) => `${column.name} is ${names.join(' or ')}`).join(' and '),
  };
}
