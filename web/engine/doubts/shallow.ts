// A library that failed has a count of 0 for most genes, which no normalisation can mend.
import { group, median } from 'd3-array';
import type { Outlier } from '#core';
import type { Finding } from '../base/finding.ts';
import { formatCount, listed } from '../base/text.ts';
import type { Preparation } from '../prepare/preparation.ts';
import type { PreparedDescription } from '../prepare/prepared.ts';
import { excluding } from './excluding.ts';

/** Of the usual library of its group. Groups may rightly differ in depth. */
const LEAST_SHARE = 0.05;

/** `codes` are the groups of the columns, and are negative for those that take no part. */
export function shallowLibraries({ libraries }: PreparedDescription, codes: Int32Array): Outlier[] {
  const totals = libraries?.totals ?? new Float64Array();
  const groups = group(totals.keys(), (column) => codes[column] ?? -1);
  return [...groups].flatMap(([code, columns]) => {
    const usual = median(columns, (column) => totals[column]) ?? 0;
    return columns.flatMap((column): Outlier[] => {
      const value = totals[column] ?? 0;
      return code >= 0 && value < LEAST_SHARE * usual ? [{ column, measure: 'library', value, usual }] : [];
    });
  });
}

export function shallowFindings(shallow: Outlier[], names: string[], preparation: Preparation): Finding[] {
  if (shallow.length === 0) return [];
  const samples = shallow.map(({ column }) => names[column] ?? '');
  const each = shallow.map(
    ({ column, value, usual }) =>
      `${names[column]} (${formatCount(Math.round(value))} counts, against ${formatCount(Math.round(usual))} in its group)`,
  );
  return [
    {
      level: 'warning',
      kind: 'shallow',
      text: `The sequencing of ${listed(each)} seems to have failed. So small a library can hide true differences.`,
      facts: { samples },
      remedies: [excluding(samples, 'small library', preparation)],
    },
  ];
}
