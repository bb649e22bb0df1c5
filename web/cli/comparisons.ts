// What the commands do where a question makes several comparisons.
import type { Analysis } from '../engine/analysis/analysis.ts';
import type { Table } from '../engine/base/table.ts';
import type { Task } from '../engine/base/task.ts';
import { quoted } from '../engine/base/text.ts';
import { forEachComparison, hasSeveral, type NamedTable } from '../engine/export/comparisons.ts';
import { note, sayNotices, terminalTask } from './output.ts';

/** The one comparison's table, or one for each. */
export function tablesOf(
  analysis: Analysis,
  work: (each: Analysis, task: Task) => Promise<Table>,
): Promise<Table | NamedTable[]> {
  if (!hasSeveral(analysis)) return work(analysis, terminalTask);
  return forEachComparison(analysis, terminalTask, async (each, task) => {
    const { name } = each.comparison.asked;
    note(`${name}:`);
    return { name, table: await work(each, task) };
  });
}

/** For an output that can hold only one comparison, unless the user has said which. */
export function warnOfOnlyOne({ comparison: { questions, asked }, settings }: Analysis, output: string): void {
  const next = questions.find((other) => other !== asked);
  if (!next || settings.comparison.shown !== undefined) return;
  const text = `${output} is for ${quoted(asked.name)} alone, of ${questions.length} comparisons.`;
  sayNotices([
    { level: 'warning', text, remedies: [{ label: 'For another', set: { 'comparison.shown': next.name } }] },
  ]);
}
