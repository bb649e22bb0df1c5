// A column of numbers is not a sample until something says so: a sheet, its heading, or how it behaves beside the others.
import { difference, group, mean, median, quantile, sum, transpose } from 'd3-array';
import type { Finding } from '../base/finding.ts';
import type { Problem } from '../base/problem.ts';
import { listed, quoted } from '../base/text.ts';
import { columnNamed, columnReference } from '../files/text/columns.ts';
import { isNumber } from '../files/text/text-file.ts';
import type { Outline } from '../formats/format.ts';
import { columnsWith } from '../plan/plan.ts';
import { ORIENTATIONS, type Reading } from '../plan/reading.ts';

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

/** A summary of each row of some columns. */
const across = (columns: number[][], summary: (cells: number[]) => number | undefined): number[] =>
  transpose<number>(columns).map((cells) => summary(cells) ?? Number.NaN);

const areEqual = (a: number[], b: number[]): boolean =>
  a.every((value, row) => Math.abs(value - (b[row] ?? 0)) <= 0.006 + Math.abs(value) / 2000);

function firstValues({ rows, decimal }: Outline, column: number): number[] {
  const thousands = decimal === 'comma' ? /[^\d,eE+-]/g : /[^\d.eE+-]/g;
  const parse = (cell = ''): number => Number(cell.replace(thousands, '').replace(',', '.'));
  return rows.slice(0, MOST_ROWS).map((row) => (isNumber(row, column) ? parse(row.cells[column]) : Number.NaN));
}

interface Doubts {
  /** Columns that are plainly no samples, and those that could be. */
  aside: number[];
  unclear: number[];
  isOtherData?: boolean;
}

/** `known` are the columns that a sheet or the user calls samples. */
function doubtsAbout(layout: Outline, known: Set<number>): Doubts {
  const samples = columnsWith(layout, 'sample');
  const headingOf = (column: number): string => layout.columns[column]?.heading ?? '';
  const valuesOf = (column: number): number[] => firstValues(layout, column);
  const byShape = group(samples, (column) => {
    const heading = headingOf(column);
    return /\d/.test(heading) ? heading.replace(/\p{L}+/gu, 'a').replace(/\d+/g, '0') : heading;
  });
  const lone = new Set([...byShape.values()].flatMap((same) => (same.length === 1 ? same : [])));
  const vouched = samples.filter((column) => known.has(column) || !lone.has(column));
  const peers = (vouched.length >= 2 ? vouched : samples).slice(0, MOST_COMPARED).map(valuesOf);
  const usual = median(peers.slice(1), (values, i) => agreement(values, peers[i] ?? [])) ?? 0;
  const isOtherData =
    vouched.length === 0 && usual < NO_AGREEMENT && peers.some((a) => peers.some((b) => isAbove(a, b, 0.4)));
  const doubts: Doubts = { aside: [], unclear: [], isOtherData };
  if (isOtherData || (vouched.length < 2 && peers.length < 4)) return doubts;

  // A program may give each sample several measures, such as an intensity and a count of peptides.
  const series = [...group(vouched, (column) => headingOf(column).replace(/\d+/g, '')).values()]
    .filter(({ length }) => length > 1)
    .slice(0, MOST_COMPARED)
    .map((columns) => ({ columns, values: columns.slice(0, MOST_COMPARED).map(valuesOf) }));
  const lower = series.filter(({ values }) => series.some((other) => isAbove(other.values.flat(), values.flat(), 0.1)));
  doubts[known.size > 0 ? 'aside' : 'unclear'] = lower.flatMap(({ columns }) =>
    columns.filter((column) => !known.has(column)),
  );

  const strangers = difference(lone, known);
  if (strangers.size === 0) return doubts;
  const typical = across(peers, median);
  const summaries = [peers, ...series.map(({ values }) => values)].flatMap((same) => [
    across(same, mean),
    across(same, sum),
  ]);
  for (const column of strangers) {
    const values = valuesOf(column);
    const fit = agreement(values, typical);
    const isApart =
      isAbove(values, typical, 0.1) ||
      isAbove(typical, values, 0.1) ||
      (usual >= CLEAR_AGREEMENT && fit < NO_AGREEMENT);
    const isPlain = vouched.length >= 2 && (known.size > 0 || !(fit >= CLEAR_AGREEMENT));
    if (vouched.length >= 2 && summaries.some((summary) => areEqual(values, summary))) doubts.aside.push(column);
    else if (isApart) doubts[isPlain ? 'aside' : 'unclear'].push(column);
  }
  return doubts;
}

/** Gives the columns to set aside, with the evidence or a question. `named` are the headings that a sheet lists. */
export function judgeColumns(layout: Outline, named: Set<string>, reading: Reading) {
  const headings = layout.columns.map(({ heading }) => heading);
  const stated = reading.sampleColumns?.map((name) => columnNamed(headings, name)) ?? [];
  const known = new Set([...stated, ...headings.flatMap((heading, i) => (named.has(heading) ? i : []))]);
  const {
    aside = [],
    unclear = [],
    isOtherData = false,
  } = layout.rows.length < FEWEST_ROWS ? {} : doubtsAbout(layout, known);
  if (aside.length + unclear.length === 0 && !isOtherData) return { aside, decisions: [], question: undefined };
  const names = (columns: number[]) =>
    listed(
      columns.map((column) => quoted(headings[column] ?? '')),
      6,
    );
  const remedy = (label: string, list: 'sampleColumns' | 'annotationColumns', columns: number[]) => {
    const references = columns.map((column) => columnReference(headings, column));
    return { label, set: { [`reading.${list}`]: [...(reading[list] ?? []), ...references] } };
  };
  const decision: Finding = {
    level: 'info',
    kind: 'columns',
    text: `Set aside, as they are neither named like the samples nor behave like one: ${names(aside)}.`,
    remedies: [remedy('They are samples', 'sampleColumns', aside)],
  };
  const otherData: Problem = {
    cause: `This does not look like expression data: ${names(columnsWith(layout, 'sample'))} are not named as samples are, lie at different levels, and do not rise and fall together.`,
    remedy: 'Give a table with a row for each gene and a column for each sample.',
    remedies: ORIENTATIONS.map((way) => ({
      label: `It is, with samples in ${way}`,
      set: { 'reading.samplesIn': way },
    })),
  };
  const oddColumns: Problem = {
    cause: `The values under ${names(unclear)} are unlike those of the other columns, and nothing says whether they are samples.`,
    remedy: 'Say which, or add a sample sheet.',
    remedies: [
      remedy('Set them aside', 'annotationColumns', unclear),
      remedy('They are samples', 'sampleColumns', unclear),
    ],
  };
  const question = isOtherData && !reading.samplesIn ? otherData : unclear.length > 0 ? oddColumns : undefined;
  return { aside, decisions: aside.length > 0 ? [decision] : [], question };
}
