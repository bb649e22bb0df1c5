// Slips of the finger in a sample sheet, each with its correction. None is corrected unasked.
import { rollups } from 'd3-array';
import { distance } from 'fastest-levenshtein';
import type { Finding } from '../base/finding.ts';
import { quoted } from '../base/text.ts';
import type { SheetColumn, SheetPlan } from '../plan/plan.ts';

const MOST_FINDINGS = 5;
const MOST_COMPARED = 200;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/\p{L}+|\d+|[+−]|-$/gu) ?? [];

/** Short words, numerals and last letters are how real groups differ: LumA and LumB, stages III and IIIa. */
function isSlip(typed: string, meant: string): boolean {
  if (meant.length < 4 || /\d/.test(typed + meant) || /^[ivx]+[abc]?$/.test(meant)) return false;
  const at = [...typed].findIndex((letter, i) => letter !== meant[i]);
  if (at >= 0 && typed === meant.slice(0, at) + meant.charAt(at + 1) + meant.charAt(at) + meant.slice(at + 2))
    return true;
  const isLastLetter = at >= meant.length - 1;
  return meant.length >= 5 && at !== 0 && !isLastLetter && distance(typed, meant) === 1;
}

/** The one candidate that differs from `typed` by a slip in a single word. */
function meantBy(typed: string, candidates: readonly string[]): string | undefined {
  const own = wordsOf(typed);
  const near = candidates.filter((candidate) => {
    const words = wordsOf(candidate);
    const unlike = [...own.keys()].filter((i) => own[i] !== words[i]);
    return (
      words.length === own.length && unlike.length === 1 && unlike.every((i) => isSlip(own[i] ?? '', words[i] ?? ''))
    );
  });
  return near.length === 1 ? near[0] : undefined;
}

/** A value that one sample has, beside a very like one that several have. */
function misspeltLevels({ name: column, values }: SheetColumn, samples: readonly string[]): Finding[] {
  const counts = rollups(
    values,
    ({ length }) => length,
    (value) => value,
  );
  if (counts.length > MOST_COMPARED) return [];
  const usual = counts.flatMap(([level, count]) => (level !== undefined && count > 1 ? [level] : []));
  return counts.flatMap(([typed, count]): Finding[] => {
    const value = typed !== undefined && count === 1 ? meantBy(typed, usual) : undefined;
    if (typed === undefined || value === undefined) return [];
    const sample = samples[values.indexOf(typed)] ?? '';
    const text = `Only ${sample} has ${quoted(typed)} in the column ${quoted(column)}, which may be a slip for ${quoted(value)}.`;
    const remedy = { label: `Change it to ${value}`, add: { 'sheet.cells': { sample, column, value } } };
    return [{ kind: 'misspelt-level', level: 'warning', text, facts: { sample, column }, remedies: [remedy] }];
  });
}

function misspeltSamples({ matched, spare }: SheetPlan, samples: readonly string[]): Finding[] {
  const unmatched = samples.filter((_, i) => matched[i] === undefined).slice(0, MOST_COMPARED);
  return spare.slice(0, MOST_COMPARED).flatMap((row): Finding[] => {
    const sample = meantBy(row, unmatched);
    if (sample === undefined) return [];
    const text = `The sheet's ${quoted(row)} may be a slip for the sample ${quoted(sample)}, which has no row.`;
    const remedy = { label: `Match it to ${sample}`, add: { 'reading.matches': { sample, row } } };
    return [{ kind: 'misspelt-sample', level: 'warning', text, facts: { sample, row }, remedies: [remedy] }];
  });
}

export const nearMisses = (samples: readonly string[], sheet: SheetColumn[], plans: SheetPlan[]): Finding[] =>
  [
    ...plans.flatMap((plan) => misspeltSamples(plan, samples)),
    ...sheet.flatMap((column) => misspeltLevels(column, samples)),
  ].slice(0, MOST_FINDINGS);
