import type { Analysis } from '../analysis/analysis.ts';
import type { Task } from '../base/task.ts';

const BINS = 20;

/** How many of the moderated t's p-values fall in each of equal bins from 0 to 1. */
export async function pValueHistogram(analysis: Analysis, task: Task = {}): Promise<number[]> {
  const { p = [] } = await analysis.scores(analysis.description.test, task);
  const counts = new Array<number>(BINS).fill(0);
  for (const value of p) {
    if (Number.isNaN(value)) continue;
    const bin = Math.min(BINS - 1, Math.floor(value * BINS));
    counts[bin] = (counts[bin] ?? 0) + 1;
  }
  return counts;
}
