// A column of numbers is not a sample until something says so: a sheet, its heading, or how it behaves beside the others.
import { group, mean, median, quantile, sum } from 'd3-array';
import type { Finding } from '../base/finding.ts';
import type { Problem } from '../base/problem.ts';
import { listed, quoted } from '../base/text.ts';
import { columnNamed, columnReference } from '../files/text/columns.ts';
import { isNumber } from '../files/text/text-file.ts';
import type { Outline } from '../formats/format.ts';
import { columnsWith } from '../plan/plan.ts';
import type { Reading } from '../plan/reading.ts';

const [FEWEST_ROWS, MOST_ROWS, MOST_COMPARED] = [10, 60, 24];
/** Of two features, samples mostly agree which is higher. Unrelated columns agree half the time. */
const [CLEAR_AGREEMENT, NO_AGREEMENT] = [0.8, 0.63];

function agreement(a: number[], b: number[]): number {
  let [same, pairs] = [0, 0];
  for (let i = 0; i < a.length; i++) {
    for (let j = 0; j < i; j++) {
      const product = ((a[i] ?? 0) - (a[j] ?? 0)) * ((b[i] ?? 0) - (b[j] ?? 0));
      same += Number(product > 0);
      pairs += Number(product > 0 || product < 0);
    }
  }
  return pairs < 40 ? Number.NaN : same / pairs;
}

const isAbove = (a: number[], b: number[], share: number): boolean =>
  Number(quantile(a, share)) > Number(quantile(b, 0.9));

export interface ColumnVerdict {
  aside: number[];
  decisions: Finding[];
  question?: Problem;
}

/** `named` are the headings that a sheet lists. */
export function judgeColumns(layout: Outline, named: Set<string>, reading: Reading): ColumnVerdict {
  const headings = layout.columns.map(({ heading }) => heading);
  const samples = columnsWith(layout, 'sample');
  const shapeOf = (column: number) =>
    /\d/.test(headings[column] ?? '')
      ? headings[column]?.replace(/\p{L}+/gu, 'a').replace(/\d+/g, '0')
      : headings[column];
  const shapes = group(samples, shapeOf);
  const stated = new Set(reading.sampleColumns?.map((name) => columnNamed(headings, name)));
  const isVouched = (column: number) =>
    stated.has(column) || named.has(headings[column] ?? '') || shapes.get(shapeOf(column))?.length !== 1;
  const [vouched, doubtful] = [samples.filter(isVouched), samples.filter((column) => !isVouched(column))];
  const rows = layout.rows.slice(0, MOST_ROWS);
  if (doubtful.length === 0 || rows.length < FEWEST_ROWS || samples.length < 2) return { aside: [], decisions: [] };

  const thousands = layout.decimal === 'comma' ? /[^\d,eE+-]/g : /[^\d.eE+-]/g;
  const valuesOf = (column: number): number[] =>
    rows.map((row) =>
      isNumber(row, column) ? Number(row.cells[column]?.replace(thousands, '').replace(',', '.')) : Number.NaN,
    );
  const across = (columns: number[][], summary: (cells: number[]) => number | undefined): number[] =>
    rows.map((_, row) => summary(columns.map((values) => values[row] ?? Number.NaN)) ?? Number.NaN);
  const peers = (vouched.length >= 2 ? vouched : samples).slice(0, MOST_COMPARED).map(valuesOf);
  const usual = median(peers.slice(1), (values, i) => agreement(values, peers[i] ?? [])) ?? 0;
  const names = (columns: number[]) =>
    listed(
      columns.map((column) => quoted(headings[column] ?? '')),
      6,
    );

  if (
    vouched.length === 0 &&
    !reading.samplesIn &&
    usual < NO_AGREEMENT &&
    peers.some((a) => peers.some((b) => isAbove(a, b, 0.4)))
  ) {
    const remedies = ['columns', 'rows'].map((way) => ({
      label: `It is, with samples in ${way}`,
      set: { 'reading.samplesIn': way },
    }));
    const cause = `This does not look like expression data: ${names(samples)} are not named as samples are, lie at different levels, and do not rise and fall together.`;
    return {
      aside: [],
      decisions: [],
      question: { cause, remedy: 'Give a table with a row for each gene and a column for each sample.', remedies },
    };
  }
  if (peers.length < (vouched.length >= 2 ? 2 : 4)) return { aside: [], decisions: [] };

  const typical = across(peers, median);
  const series = [vouched, ...group(vouched, (column) => headings[column]?.replace(/\d+/g, '')).values()];
  const summaries = series
    .filter(({ length }) => length > 1 && length <= 200)
    .slice(0, MOST_COMPARED)
    .flatMap((same) => [mean, sum].map((summary) => across(same.map(valuesOf), summary)));
  const [aside, unclear]: [number[], number[]] = [[], []];
  for (const column of doubtful) {
    const values = valuesOf(column);
    const isSummary = summaries.some((summary) =>
      values.every((value, row) => Math.abs(value - (summary[row] ?? 0)) <= 0.006 + Math.abs(value) / 2000),
    );
    const fit = agreement(values, typical);
    const isApart =
      isAbove(values, typical, 0.1) ||
      isAbove(typical, values, 0.1) ||
      (usual >= CLEAR_AGREEMENT && fit < NO_AGREEMENT);
    if (isSummary || isApart)
      (isSummary || (vouched.length >= 2 && (named.size > 0 || !(fit >= CLEAR_AGREEMENT))) ? aside : unclear).push(
        column,
      );
  }
  const remedy = (label: string, list: 'sampleColumns' | 'annotationColumns', columns: number[]) => ({
    label,
    set: {
      [`reading.${list}`]: [...(reading[list] ?? []), ...columns.map((column) => columnReference(headings, column))],
    },
  });
  const text = `Set aside, as they are neither named like the samples nor behave like one: ${names(aside)}.`;
  const decisions: Finding[] =
    aside.length > 0
      ? [{ level: 'info', kind: 'columns', text, remedies: [remedy('They are samples', 'sampleColumns', aside)] }]
      : [];
  if (unclear.length === 0) return { aside, decisions };
  const remedies = [
    remedy('Set them aside', 'annotationColumns', unclear),
    remedy('They are samples', 'sampleColumns', unclear),
  ];
  const cause = `The values under ${names(unclear)} are unlike those of the other columns, and nothing says whether they are samples.`;
  return { aside, decisions, question: { cause, remedy: 'Say which, or add a sample sheet.', remedies } };
}
