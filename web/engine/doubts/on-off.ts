// Features that one group has and the other lacks. No method can score them, yet they may be the largest changes.
import type { OnOff } from '#core';
import type { Finding } from '../base/finding.ts';
import type { Column } from '../base/table.ts';
import { counted, listed } from '../base/text.ts';
import type { Level } from '../model/levels.ts';

/** The same rows, with the plain on/off features first. */
export function onOffFirst(order: Uint32Array, found: readonly OnOff[]): Uint32Array {
  const first = new Set(found.filter(({ isPlain }) => isPlain).map(({ row }) => row));
  if (first.size === 0) return order;
  const moved = new Uint32Array(order.length);
  moved.set([...first]);
  moved.set(
    order.filter((row) => !first.has(row)),
    first.size,
  );
  return moved;
}

export const directionOf = ({ countB }: OnOff): 'up' | 'down' => (countB > 0 ? 'up' : 'down');

/** None unless there are such features. */
export function onOffColumns(found: readonly OnOff[], features: number): Column[] {
  const byRow = new Map(found.map((each) => [each.row, each]));
  const column = (name: string, value: (each: OnOff) => string | number): Column => ({
    name,
    values: Array.from({ length: features }, (_, row) => {
      const each = byRow.get(row);
      return each && value(each);
    }),
  });
  if (found.length === 0) return [];
  return [
    column('on_off', directionOf),
    column('on_off_n_a', ({ countA }) => countA),
    column('on_off_n_b', ({ countB }) => countB),
    column('on_off_p', ({ p }) => p),
  ];
}

export function onOffFindings(found: readonly OnOff[], names: readonly string[], a: Level, b: Level): Finding[] {
  const inSide = (direction: string, on: Level, off: Level): Finding[] => {
    const plain = found.filter((each) => each.isPlain && directionOf(each) === direction);
    const features = plain.map(({ row }) => names[row] ?? '');
    const each = plain.map(({ countA, countB }, i) => `${features[i]} (${countA + countB} of ${on.count})`);
    if (plain.length === 0) return [];
    return [
      {
        level: 'warning',
        kind: 'on-off',
        text: `${counted(plain.length, 'feature is', 'features are')} present in ${on.name} and missing from every sample of ${off.name} (0 of ${off.count}): ${listed(each, 12)}. No test can score such a feature, so it is listed first.`,
        facts: { direction, features },
      },
    ];
  };
  const dim = found.filter(({ isPlain }) => !isPlain).map(({ row }) => names[row] ?? '');
  const byChance: Finding = {
    level: 'info',
    kind: 'on-off by chance',
    text: `${counted(dim.length, 'feature is', 'features are')} missing from one group only, but may be by chance, since others as dim are often missing: ${listed(dim)}.`,
    facts: { features: dim },
  };
  return [...inSide('up', b, a), ...inSide('down', a, b), ...(dim.length > 0 ? [byChance] : [])];
}
