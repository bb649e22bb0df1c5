import { checkpoint } from '../../../engine/base/task.ts';
import type { EvaluationRow } from '../../../engine/export/tables.ts';
import type { Context } from '../../worker/context.ts';

export type Evaluated = EvaluationRow & { name: string };

export async function evaluate({ analysis, task }: Context, methods: string[]): Promise<Evaluated[]> {
  const rows: Evaluated[] = [];
  for (const method of methods) {
    await checkpoint(task, 'Comparing the rankings with the truth', rows.length / methods.length);
    rows.push({ method, name: analysis.method(method).name, evaluation: await analysis.evaluate(method, task) });
  }
  return rows;
}
