// A library that failed has a count of 0 for most genes, which no normalisation can mend.
import { group, median } from 'd3-array';
import type { Finding } from '../base/finding.ts';
import { formatCount, listed } from '../base/text.ts';
import type { Preparation } from '../prepare/preparation.ts';
import { excluding } from './excluding.ts';

/** Of the usual library of its group. Groups may rightly differ in depth. */
const LEAST_SHARE = 0.05;

/** `codes` are the groups of the columns, and are negative for those that take no part. */
export function shallowFindings(
  totals: Float64Array,
  codes: Int32Array,
  names: string[],
  preparation: Preparation,
): Finding[] {
  const groups = group(totals.keys(), (column) => codes[column] ?? -1);
  const shallow = [...groups].flatMap(([code, columns]) => {
    const usual = median(columns, (column) => totals[column]) ?? 0;
    return columns.flatMap((column) => {
      const total = totals[column] ?? 0;
      return code >= 0 && total < LEAST_SHARE * usual ? [{ sample: names[column] ?? '', total, usual }] : [];
    });
  });
  if (shallow.length === 0) return [];
  const samples = shallow.map(({ sample }) => sample);
  const each = shallow.map(
    ({ sample, total, usual }) =>
      `${sample} (${formatCount(Math.round(total))} counts, against ${formatCount(Math.round(usual))} in its group)`,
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
