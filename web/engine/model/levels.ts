import { naturalOrder } from '../base/text.ts';
import type { SheetColumn } from '../read/study.ts';

export type Labels = SheetColumn['values'];

export interface Level {
  name: string;
  count: number;
}

/** The distinct labels, in an order that does not depend on the order of the samples. */
export function levelsOf(labels: Labels): Level[] {
  const counts = new Map<string, number>();
  for (const label of labels) if (label !== undefined) counts.set(label, (counts.get(label) ?? 0) + 1);
  return Array.from(counts, ([name, count]) => ({ name, count })).sort((a, b) => naturalOrder(a.name, b.name));
}

const anyWord = (words: string): RegExp => new RegExp(`(?<![a-z])(${words})(?![a-z])`, 'i');
const CONTROL = anyWord(
  'normal|[ck]ontr[oô]l(s|l?e|lo)?|t[eé]moin|ctrl|ctl|healthy|wt|wild.?type|untreated|vehicle|dmso|mock|sham|placebo|baseline|reference',
);
/** These give way to a control: "ER negative" is the reference for "ER positive", but not for "normal". */
const LESSER = anyWord('none|benign|adjacent|before|pre|neg|negative|low|primary|parental|naive|scrambled?|sensitive');
/** These are only pointed out. A word that is added to the two lists above turns the signs of scripts and saved analyses. */
const PERHAPS_CONTROL = anyWord(
  'young|pbs|saline|hc|nat|non.?(tumou?r(al|ous)?|cancer(ous)?|malignant|lesional|targeting)|' +
    'un(infected|stimulated|affected)|empty.?vector|(si|sh|sg)?(scr|ntc)|(si|sh|sg)(nt|nc|ctrl|control|gfp|luc)',
);

/** Whether B may be the control, and nothing says that A is. */
export const seemsBackwards = (a: string, b: string): boolean =>
  PERHAPS_CONTROL.test(b) && ![CONTROL, LESSER, PERHAPS_CONTROL].some((words) => words.test(a));

const lettersOf = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');

/** The levels with those that sound like a control first, which makes them A. */
export function referenceFirst(levels: readonly Level[]): Level[] {
  const negations = new Set(
    levels.flatMap(({ name }) => ['no', 'non', 'not', 'un'].map((prefix) => prefix + lettersOf(name))),
  );
  const claim = ({ name }: Level): number => {
    const negates = negations.has(lettersOf(name));
    // "Non-infected" is a control, and "non-normal" is not.
    if (CONTROL.test(name)) return negates ? 1 : 2;
    return Number(negates || LESSER.test(name));
  };
  return levels.toSorted((a, b) => claim(b) - claim(a));
}
