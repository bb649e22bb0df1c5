import { quoted } from '../base/text.ts';
import type { SheetColumn } from '../read/study.ts';
import { type Labels, levelsOf } from './levels.ts';

const MOST_ROWS = 12;

/** For each level of the column that has samples with a group, the groups of those samples. */
export function groupsByLevel(values: Labels, groups: Labels): Map<string, string[]> {
  const levels = new Map(
    levelsOf(values.filter((_, i) => groups[i] !== undefined)).map(({ name }) => [name, [] as string[]]),
  );
  values.forEach((value, i) => {
    const group = groups[i];
    if (value !== undefined && group !== undefined) levels.get(value)?.push(group);
  });
  return levels;
}

/** How many of those levels have samples in more than one group. */
export const spanningCount = (held: Iterable<unknown[]>): number =>
  [...held].filter((groups) => new Set(groups).size > 1).length;

/** Lines to end a problem's cause with: how many samples of each group each level has. */
export function crossTableText({ name, values }: SheetColumn, groups: Labels): string {
  const names = levelsOf(groups)
    .map((level) => level.name)
    .slice(0, MOST_ROWS);
  const lines = Array.from(groupsByLevel(values, groups), ([level, held]) => {
    const counts = names.map((group) => `${held.filter((other) => other === group).length} in ${group}`);
    return `\n${name} ${quoted(level)}: ${counts.join(', ')}`;
  });
  return (
    lines.slice(0, MOST_ROWS).join('') + (lines.length > MOST_ROWS ? `\n… and ${lines.length - MOST_ROWS} more` : '')
  );
}
