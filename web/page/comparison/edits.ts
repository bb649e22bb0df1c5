import type { ComparisonSettings } from '../../engine/model/settings.ts';
import { updateSettings } from '../state/study.ts';

export function changeComparison(change: Partial<ComparisonSettings>): Promise<boolean> {
  return updateSettings(({ comparison }) => {
    Object.assign(comparison, change);
    // A column has one use at most.
    if (comparison.pair === comparison.group) comparison.pair = undefined;
    comparison.adjust = comparison.adjust.filter((name) => name !== comparison.group && name !== comparison.pair);
  });
}

/** `names`, with or without `name`. */
export const withName = (names: string[], name: string, wanted: boolean): string[] => [
  ...names.filter((other) => other !== name),
  ...(wanted ? [name] : []),
];
