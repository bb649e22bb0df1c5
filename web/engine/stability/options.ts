import type { Scores } from '#core';
import { ProblemError, requireCount } from '../base/problem.ts';
import { counted, formatCount } from '../base/text.ts';
import { UNASKED_SECONDS } from '../methods/rank-products.ts';
import { scoredRanks } from '../methods/scores.ts';
import { SLOW_METHOD, withRole } from '../methods/table.ts';

export const DEFAULT_RESAMPLES = 100;
export const DEFAULT_PERMUTATIONS = 100;
export const MOST_PERMUTATIONS = 10_000;

/** Every rank of every resample is kept, at four bytes each. */
const MOST_RANKS = 1e8;

/** From the time of one run of rank products. Half the samples make a quarter of the comparisons. */
export const resampledRankProductSeconds = (once: number, resamples: number): number => (once * resamples) / 4;

/** The methods to compare unasked, given the time that rank products would add. */
export const usualMethods = (rankProductSeconds: number): string[] =>
  withRole('resampled').filter((id) => id !== SLOW_METHOD || rankProductSeconds <= UNASKED_SECONDS);

/** 100, or a tenth of a small panel, where a longer list would be stable by chance alone. */
export const defaultTop = (features: number): number => Math.max(1, Math.min(100, Math.round(features / 10)));

export const mostResamples = (features: number): number => Math.min(1000, Math.floor(MOST_RANKS / features));

export function requireTop(top: number | undefined, features: number): number {
  return requireCount('The length of the top list', top ?? defaultTop(features), 1, Math.max(1, features - 1));
}

/** The number of features scored. A list filled up with others would be the same every time, and so look stable. */
export function requireScored(name: string, scores: Scores, top: number): number {
  const scored = scoredRanks(scores).filter((rank) => !Number.isNaN(rank)).length;
  if (scored >= top) return scored;
  throw new ProblemError({
    cause: `${name} can score ${counted(scored, 'feature')}, too few for a top list of ${formatCount(top)}.`,
    remedy: 'Check the missing values, or ask for a shorter list.',
  });
}
