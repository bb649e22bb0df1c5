// What the sheet and the settings imply for the stages ahead, worked out first and passed on as plain values.

import type { Comparison } from '../model/comparison.ts';
import { chooseGrouping, type Grouping, keptOf } from '../model/grouping.ts';
import type { Scope } from '../prepare/preparation.ts';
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

/** A library outside the model must not decide which features are tested, nor be TMM's reference. */
export function resolveScope({ samples, scale }: Dataset, comparison: Comparison | undefined): Scope {
  const smallestGroup = comparison && scale === 'counts' && comparison.smallestGroup;
  if (!smallestGroup) return {};
  const { takesPart, grouping } = comparison;
  const bystanders = samples.flatMap((sample, i) => {
    const reason =
      grouping.labels[i] === undefined
        ? grouping.subset
          ? 'not among those compared'
          : 'no group'
        : 'no value in a column of the model';
    return takesPart[i] ? [] : [{ sample, reason }];
  });
  return { smallestGroup, bystanders };
}
