// What the sheet and the settings imply for the stages ahead, worked out first and passed on as plain values.

import { requireNamed } from '../base/named.ts';
import type { Comparison } from '../model/comparison.ts';
import { chooseGrouping, type Grouping, keptOf } from '../model/grouping.ts';
import { kindOf } from '../prepare/draft.ts';
import { laneAttributesOf } from '../prepare/lane-checks.ts';
import { LARGEST_PANEL, type Preparation, type Scope } from '../prepare/preparation.ts';
import type { Dataset, SheetColumn } from '../read/study.ts';
import type { Settings } from './settings.ts';

export const excludedSamples = ({ preparation }: Settings): string[] =>
  preparation.excluded.map(({ sample }) => sample);

/** An excluded sample has no group. */
export function resolveGrouping({ samples }: Dataset, sheet: SheetColumn[], settings: Settings): Grouping {
  const grouping = keptOf(chooseGrouping(samples, sheet, settings.comparison), sheet, settings.comparison);
  const excluded = new Set<string | undefined>(excludedSamples(settings));
  return { ...grouping, labels: grouping.labels.map((label, i) => (excluded.has(samples[i]) ? undefined : label)) };
}

/** The same number for the same text, and −1 for none. */
function codesOf(labels: (string | undefined)[]): number[] {
  const codes = new Map(labels.map((label, i) => [label, i]));
  return labels.map((label) => (label === undefined ? -1 : (codes.get(label) ?? -1)));
}

/** A library outside the model must not decide which features are tested, nor be TMM's reference. */
function bystandersOf({ samples }: Dataset, { takesPart, grouping }: Comparison): Required<Scope>['bystanders'] {
  return samples.flatMap((sample, i) => {
    const reason =
      grouping.labels[i] === undefined
        ? grouping.subset
          ? 'not among those compared'
          : 'no group'
        : 'no value in a column of the model';
    return takesPart[i] ? [] : [{ sample, reason }];
  });
}

/** Where two groups alone are compared, a difference in a third says nothing against a reference gene. */
export function comparedGroups({ grouping: { labels }, a, b, questions }: Comparison): number[] {
  const isOnePair = questions.length === 1 && labels.includes(a.name) && labels.includes(b.name);
  return codesOf(labels.map((label) => (!isOnePair || label === a.name || label === b.name ? label : undefined)));
}

/** Only what these values need, so that a large matrix is not prepared again whenever the groups change. */
export function resolveScope(
  dataset: Dataset,
  sheet: SheetColumn[],
  { calibrate, referenceGenes }: Preparation,
  comparison: Comparison | undefined,
): Scope {
  const scope: Scope = {};
  const kind = kindOf(dataset);
  const labels = comparison?.grouping.labels;
  const smallestGroup = comparison?.smallestGroup;
  if (smallestGroup && (kind === 'counts' || kind === 'nanostring')) {
    scope.smallestGroup = smallestGroup;
    // Reference samples have no group, and calibration needs them.
    if (dataset.scale === 'counts' && !calibrate) scope.bystanders = bystandersOf(dataset, comparison);
  }
  const isPanel = kind === 'nanostring' || kind === 'ct' || dataset.ids.length <= LARGEST_PANEL;
  if (comparison && (isPanel || Array.isArray(referenceGenes))) scope.groups = comparedGroups(comparison);
  if (kind === 'nanostring') scope.lanes = laneAttributesOf([...(dataset.attributes ?? []), ...sheet]);
  if (calibrate !== undefined) {
    // One patient's tumour and normal are no replicates.
    const { values } = requireNamed(sheet, calibrate, 'sample sheet column');
    scope.replicates = codesOf(values.map((value, i) => value && JSON.stringify([value, labels?.[i]])));
  }
  return scope;
}
