import type { Analysis } from '../analysis/analysis.ts';
import { delimited, tableOf } from '../base/table.ts';
import type { Task } from '../base/task.ts';
import { strongestFirst } from '../methods/scores.ts';

/**
 * A GSEA .rnk file: most raised in B first, most lowered last. GSEA wants each name once and a finite,
 * signed metric, so a symbol keeps its strongest feature, and an infinite t takes the largest finite size.
 */
export async function rankedList(analysis: Analysis, method: string, task: Task = {}): Promise<string> {
  const { ids, symbols, log2fc } = analysis.description;
  const { score, rank } = await analysis.scores(method, task);
  // A rank product is unsigned and small when strong.
  const signed =
    analysis.method(method).direction === 'smallest'
      ? score.map((value, row) => Math.sign(log2fc[row] ?? 0) * Math.log2(ids.length / value))
      : score;
  const largest = signed.reduce((most, value) => (Number.isFinite(value) ? Math.max(most, Math.abs(value)) : most), 0);
  const metrics = new Map<string, number>();
  for (const row of strongestFirst(rank)) {
    const name = (symbols ?? ids)[row];
    const value = signed[row] ?? Number.NaN;
    if (name && !Number.isNaN(value) && !metrics.has(name))
      metrics.set(name, Math.max(-largest, Math.min(largest, value)));
  }
  const table = tableOf(
    [...metrics].sort((a, b) => b[1] - a[1]),
    [
      ['name', ([name]) => name],
      ['metric', ([, metric]) => metric],
    ],
  );
  return [...delimited(analysis.core, table, { format: 'tsv', header: false })].join('');
}
