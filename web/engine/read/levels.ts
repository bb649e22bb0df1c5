import { greatest, group, rollup } from 'd3-array';
import type { Finding } from '../base/finding.ts';
import { listed, quoted } from '../base/text.ts';
import type { SheetColumn } from '../plan/plan.ts';

/** "None" and "-" are left alone: in a sheet they are often a level. */
const MISSING =
  /^(|na|n\/a|nan|null|#n\/a|#(div\/0|value|num|ref)!|<na>|-666|'--|\[(not (available|applicable|evaluated|reported)|unknown|discrepancy|pending)\])$/i;
const DECIMAL_COMMA = /^-?\d+,(\d{1,2}|\d{4,})$/;

const GROUPED = /^[1-9]\d{0,2}(,\d{3})+$/;

export const areWholeOrGrouped = (values: string[]): boolean =>
  values.every((value) => GROUPED.test(value) || /^\d+$/.test(value));

/** "1,234" could be a decimal, but not beside "987" or "1,234,567". */
export const hasThousands = (values: string[]): boolean =>
  areWholeOrGrouped(values) && values.some((value) => /^\d{3,}$|,.*,/.test(value));

/** "Non-responder" is "non responder", but a sign or a number's punctuation tells levels apart. */
const folded = (level: string): string =>
  level
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/(?<=\p{L}{2})[ _-](?=\p{L}{2})/gu, '');

/** Values with one key get their commonest spelling. `sets` has the spellings of each that had several. */
export function respelt(values: SheetColumn['values'], keyOf: (value: string) => string) {
  const chosen = new Map<string, string | undefined>();
  const sets: string[][] = [];
  for (const same of group(
    values.filter((value) => value !== undefined),
    keyOf,
  ).values()) {
    const counts = rollup(
      same.toSorted(),
      (all) => all.length,
      (spelling) => spelling,
    );
    const commonest = greatest(counts, ([, count]) => count)?.[0];
    for (const spelling of counts.keys()) chosen.set(spelling, commonest);
    if (counts.size > 1) sets.push([...counts.keys()]);
  }
  return { values: values.map((value) => value && chosen.get(value)), sets };
}

/** Gives each level its commonest spelling, marks the missing values, and writes numbers with a point. */
export function tidyColumn({ name, values }: SheetColumn): { column: SheetColumn; notices: Finding[] } {
  const typed = values.map((value) => (value === undefined || MISSING.test(value) ? undefined : value));
  const present = typed.filter((value) => value !== undefined);
  if (hasThousands(present)) {
    return { column: { name, values: typed.map((value) => value?.replaceAll(',', '')) }, notices: [] };
  }
  if (present.some((value) => DECIMAL_COMMA.test(value)) && present.every((value) => /^-?\d+(,\d+)?$/.test(value))) {
    return { column: { name, values: typed.map((value) => value?.replace(',', '.')) }, notices: [] };
  }
  const { values: tidy, sets } = respelt(typed, folded);
  const notices = sets.map(
    (set): Finding => ({
      level: 'warning',
      text: `In the column ${quoted(name)}, ${listed(set.map(quoted))} were read as one level.`,
    }),
  );
  return { column: { name, values: tidy }, notices };
}
