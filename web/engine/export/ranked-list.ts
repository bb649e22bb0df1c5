import type { Analysis } from '../analysis/analysis.ts';
import { delimitedText, tableOf } from '../base/table.ts';
import type { Task } from '../base/task.ts';
import { signedScores, strongestFirst } from '../methods/scores.ts';

/**
 * A GSEA .rnk file: most raised in B first, most lowered last. GSEA wants each name once,
 * so a symbol keeps its strongest feature.
 */
export async function rankedList(analysis: Analysis, method: string, task: Task = {}): Promise<string> {
  const { ids, symbols, log2fc } = analysis.description;
  const scores = await analysis.scores(method, task);
  const signed = signedScores(scores, analysis.method(method), log2fc);
  const names = analysis.dataset.symbolsBuiltIn ? ids : (symbols ?? ids);
  const metrics = new Map<string, number>();
  for (const row of strongestFirst(scores.rank)) {
    const name = names[row];
    const value = signed[row] ?? Number.NaN;
    if (name && !Number.isNaN(value) && !metrics.has(name)) metrics.set(name, value);
  }
  const table = tableOf(
    [...metrics].sort((a, b) => b[1] - a[1]),
    [
      ['name', ([name]) => name],
      ['metric', ([, metric]) => metric],
    ],
  );
  return delimitedText(analysis.core, table, { format: 'tsv', header: false });
}
