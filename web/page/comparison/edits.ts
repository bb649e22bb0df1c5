import type { ComparisonSettings } from '../../engine/model/settings.ts';
import { updateSettings } from '../state/study.ts';

const USES = ['group', 'within', 'interaction', 'trend', 'course', 'subject', 'pair', 'strata'] as const;

export function changeComparison(change: Partial<ComparisonSettings>): Promise<boolean> {
  return updateSettings(({ comparison }) => {
    // A column has one use at most, and its latest one holds.
    const taken = USES.flatMap((use) => change[use] ?? []);
    for (const use of USES) if (taken.includes(comparison[use] ?? '')) comparison[use] = undefined;
    comparison.adjust = comparison.adjust?.filter((name) => !taken.includes(name));
    Object.assign(comparison, change);
  });
}

/** `names`, with or without `name`. */
export const withName = (names: string[], name: string, wanted: boolean): string[] => [
  ...names.filter((other) => other !== name),
  ...(wanted ? [name] : []),
];
