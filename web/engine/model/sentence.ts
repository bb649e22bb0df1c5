import { listed } from '../base/text.ts';
import type { Comparison } from './comparison.ts';
import { subjectCount } from './subject.ts';

/** What the model allows for, each in a few words: "paired by patient". */
function allowances({ pair, subject, adjust, cells, trend, grouping, survival }: Comparison): string[] {
  const terms = adjust.map(({ name, kind }) => (kind === 'numeric' ? `${name} (as a number)` : name));
  return [
    ...(trend && grouping.source !== 'none' ? ['within the groups'] : []),
    ...(survival?.strata ? [`stratified by ${survival.strata.name}`] : []),
    ...(pair ? [`paired by ${pair.name}`] : []),
    ...(subject ? [`with ${subject.name} as the unit (${subjectCount(subject, cells)} in all)`] : []),
    ...(terms.length > 0 ? [`adjusted for ${listed(terms, terms.length)}`] : []),
  ];
}

/** "tumour (16) against normal (16), paired by patient; positive means higher in tumour". `also` adds to the list. */
export function describeComparison(comparison: Comparison, also: string[] = []): string {
  const { asked, grouping } = comparison;
  const parts = [
    asked.phrase,
    ...(grouping.subset ? [`only where ${grouping.subset}`] : []),
    ...allowances(comparison),
    ...also,
  ];
  return `${parts.join(', ')}; positive means ${asked.up}`;
}

/** What the analysis is about, for a title. */
export function subjectOf({ questions, asked, a, b }: Comparison): string {
  if (questions.length > 1) return `${questions.length} comparisons`;
  return asked.kind === 'difference' && !asked.within ? `${b.name} against ${a.name}` : asked.name;
}
