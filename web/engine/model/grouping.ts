import { findNamed, requireNamed } from '../base/named.ts';
import type { Problem } from '../base/problem.ts';
import { listed, quoted } from '../base/text.ts';
import type { SheetColumn } from '../read/study.ts';
import { groupingsFromNames, partitionOf } from './from-names.ts';
import { type Labels, levelsOf } from './levels.ts';
import type { ComparisonSettings } from './settings.ts';
import { soundsLikeNuisance } from './terms.ts';

export interface Grouping {
  source: 'sheet' | 'names' | 'hand';
  /** The sheet's column, when the groups come from one. */
  column?: string | undefined;
  /** One for each sample of the dataset; undefined for a sample that takes no part. */
  labels: Labels;
  /** Set when this was one of several readings. The page shows the guess; the command line stops. */
  doubt?: Problem | undefined;
}

const USUAL_NAMES = ['group', 'groups', 'condition', 'class', 'treatment', 'phenotype', 'disease state', 'status'];

function isUnique(labels: Labels): boolean {
  return levelsOf(labels).every((level) => level.count === 1);
}

/** A column of titles, such as GEO's, holds its groups as sample names do. */
function labelsOf({ values }: SheetColumn): Labels {
  return (isUnique(values) && groupingsFromNames(values.map((value) => value ?? ''))[0]) || values;
}

function fromColumn(column: SheetColumn): Grouping {
  return { source: 'sheet', column: column.name, labels: labelsOf(column) };
}

function hasLevels(grouping: Grouping, wanted: string[]): boolean {
  const levels = levelsOf(grouping.labels);
  return levels.length >= 2 && wanted.every((name) => findNamed(levels, name));
}

/** Nearly every sheet has this column, and few studies are about it. */
const isSex = ({ column = '' }: Grouping): number => Number(/sex|gender/i.test(column));

/** Every way to group the samples that has the wanted levels, likeliest first. */
function candidates(samples: string[], sheet: SheetColumn[], wanted: string[]): Grouping[] {
  const usual = USUAL_NAMES.flatMap((name) => findNamed(sheet, name) ?? [])
    .map(fromColumn)
    .find((grouping) => grouping.column?.toLowerCase() === 'group' || hasLevels(grouping, wanted));
  if (usual) return [usual];
  const fromSheet = sheet
    .filter((column) => !soundsLikeNuisance(column.name))
    .toSorted((a, b) => Number(isUnique(a.values)) - Number(isUnique(b.values)))
    .map(fromColumn)
    .filter((grouping) => hasLevels(grouping, wanted) && (samples.length === 2 || !isUnique(grouping.labels)))
    .sort((a, b) => isSex(a) - isSex(b) || levelsOf(a.labels).length - levelsOf(b.labels).length);
  if (fromSheet.length > 0) return fromSheet;
  return groupingsFromNames(samples)
    .map((labels): Grouping => ({ source: 'names', labels }))
    .filter((grouping) => hasLevels(grouping, wanted));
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
  if (settings.assigned) {
    const levels = new Map(settings.assigned.map(({ sample, level }) => [sample, level]));
    return { source: 'hand', labels: samples.map((sample) => levels.get(sample)) };
  }
  if (settings.group !== undefined) return fromColumn(requireNamed(sheet, settings.group, 'sample sheet column'));
  const wanted = [settings.a, settings.b].filter((name) => name !== undefined);
  const isTerm = (column: SheetColumn): boolean =>
    [settings.pair ?? '', ...settings.adjust].some((name) => findNamed([column], name));
  const unused = sheet.filter((column) => column === findNamed(sheet, 'group') || !isTerm(column));
  const fitting = candidates(samples, unused, wanted);
  const all = fitting.length > 0 ? fitting : candidates(samples, unused, []);
  return { ...(all[0] ?? { source: 'hand', labels: samples.map(() => undefined) }), doubt: doubtAmong(all) };
}

/** The groups that the settings name, or else the likeliest that the sheet or the sample names suggest. */
export function chooseGrouping(samples: string[], sheet: SheetColumn[], settings: ComparisonSettings): Grouping {
  const grouping = givenGrouping(samples, sheet, settings);
  if (!settings.moved?.length) return grouping;
  const labels = [...grouping.labels];
  const named = samples.map((name, at) => ({ name, at }));
  const levels = levelsOf(labels);
  for (const { sample, level } of settings.moved)
    labels[requireNamed(named, sample, 'sample').at] = requireNamed(levels, level, 'group').name;
  return { ...grouping, labels };
}
