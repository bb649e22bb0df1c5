// Reading one method's scores, which have a row for each prepared feature.
import type { MethodInfo, Scores } from '#core';

export function detail(scores: Scores, name: string): Float64Array | undefined {
  return scores.details.find((column) => column.name === name)?.values;
}

/** A term of the method's formula, for every feature. One that is the same for all is kept as a parameter. */
export function term(scores: Scores, name: string): Float64Array {
  const common = scores.parameters.find((parameter) => parameter.name === name)?.value ?? Number.NaN;
  return detail(scores, name) ?? new Float64Array(scores.score.length).fill(common);
}

/** The rows by the whole parts of their ranks, without comparing any two. NaN is last. */
function byWholeParts(rank: Float64Array): Uint32Array {
  const last = rank.length + 1;
  const bins = new Uint32Array(rank.length);
  const ends = new Uint32Array(last + 1);
  for (let row = 0; row < rank.length; row++) {
    const value = rank[row] ?? 0;
    bins[row] = value < last ? Math.max(value, 0) : last;
    (ends[bins[row] ?? 0] as number)++;
  }
  for (let bin = 1; bin <= last; bin++) (ends[bin] as number) += ends[bin - 1] ?? 0;
  const order = new Uint32Array(rank.length);
  for (let row = bins.length - 1; row >= 0; row--) order[--(ends[bins[row] ?? 0] as number)] = row;
  return order;
}

/** The rows from strongest to weakest, and then those without a rank; ties keep the order of the file. */
export function strongestFirst(rank: Float64Array): Uint32Array {
  const keyOf = (row = 0): number => (Number.isNaN(rank[row]) ? Number.POSITIVE_INFINITY : (rank[row] ?? 0));
  const compare = (a = 0, b = 0): number => keyOf(a) - keyOf(b) || a - b;
  // One method's ranks differ by 1 or more, so this is all that they need.
  const order = byWholeParts(rank);
  for (let place = 1; place < order.length; place++) {
    const before = order[place - 1] ?? 0;
    const row = order[place] ?? 0;
    if (!((rank[before] ?? 0) < (rank[row] ?? 0)) && compare(before, row) > 0) return order.sort(compare);
  }
  return order;
}

/** `rows` runs from the strongest feature to the weakest. */
export type RankedScores = Scores & { rows: Uint32Array };

export const ranked = (scores: Scores): RankedScores => ({ ...scores, rows: strongestFirst(scores.rank) });

/** A column of results, laid out as a truth list is: NaN for the features that were filtered out. */
export function onDataset(values: Float64Array, features: Uint32Array, length: number): Float64Array {
  const spread = new Float64Array(length).fill(Number.NaN);
  for (let row = 0; row < features.length; row++) spread[features[row] ?? 0] = values[row] ?? Number.NaN;
  return spread;
}

/** The ranks, with NaN for the features that have no score. */
export function scoredRanks({ rank, reason }: Scores): Float64Array {
  const ranks = rank.slice();
  for (let row = 0; row < ranks.length; row++) if (reason[row]) ranks[row] = Number.NaN;
  return ranks;
}

/** Positive for what is raised, and large for what is strong. An infinite t takes the largest finite size. */
export function signedScores({ score }: Scores, { direction }: MethodInfo, log2fc: Float64Array): Float64Array {
  const signed = score.map((value, row) => {
    const sign = Math.sign(log2fc[row] ?? 0);
    // A rank product is small when strong.
    if (direction === 'smallest') return sign * Math.log2(score.length / value);
    return direction === 'largest' ? sign * value : value;
  });
  const largest = signed.reduce((most, value) => (Number.isFinite(value) ? Math.max(most, Math.abs(value)) : most), 0);
  return signed.map((value) => Math.max(-largest, Math.min(largest, value)));
}
