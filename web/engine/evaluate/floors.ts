// The floor sweep: what raising small linear values before the logarithm does to each method.

import { Session } from '../analysis/session.ts';
import { type Core, withHandles } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import { stepOf, type Task } from '../base/task.ts';
import type { TableOptions } from './options.ts';
import { judgedSets, type Query } from './query.ts';
import { columnsOf, placedColumns, type ResultTable } from './result-table.ts';
import { runSet } from './run.ts';
import { type BenchSet, measureOf } from './set.ts';

const MOST_FLOORS = 20;

type Swept = Pick<BenchSet, 'name' | 'files' | 'settings'>;
type SweepOptions = Pick<TableOptions, 'methods' | 'measure' | 'floors'>;

async function sweep(session: Session, set: Swept, { methods, measure, floors }: SweepOptions, task: Task) {
  const rows = [];
  for (const [done, floor] of floors.entries()) {
    const settings = { ...set.settings, preparation: { ...set.settings.preparation, floor } };
    const part = stepOf(task, done, floors.length);
    const results = await runSet(session, { files: set.files, settings, methods }, part);
    const values = Float64Array.from(methods, (method) => measureOf(session.core, results, method, measure));
    rows.push({ name: set.name, floor, replaced: results.floored, values });
  }
  return rows;
}

/** Reads each set's files again, since its matrix is not kept. */
export async function floorSweep(
  core: Core,
  sets: readonly Swept[],
  options: SweepOptions,
  task: Task,
): Promise<ResultTable> {
  const { floors } = options;
  if (
    floors.length === 0 ||
    floors.length > MOST_FLOORS ||
    !floors.every((floor) => floor > 0 && Number.isFinite(floor))
  ) {
    throw new ProblemError({ cause: `The floors must be 1 to ${MOST_FLOORS} numbers above 0, such as 1, 5, 10, 15.` });
  }
  const rows = [];
  for (const [done, set] of sets.entries()) {
    const part = stepOf(task, done, sets.length);
    rows.push(...(await withHandles((own) => sweep(own(new Session(core)), set, options, part))));
  }
  const heads = columnsOf(rows, [
    ['set', 'Data set', 'text', (row) => row.name],
    ['floor', 'Floor', 'count', (row) => row.floor],
    ['replaced', 'Values replaced', 'percent', (row) => row.replaced],
  ]);
  return {
    columns: [
      ...heads,
      ...placedColumns(
        core,
        options.methods,
        'percent',
        rows.map((row) => row.values),
      ),
    ],
  };
}

export const nothingToFloor = (): ProblemError =>
  new ProblemError({ cause: 'A floor applies only to linear values, such as MAS5 signals, and there are none here.' });

export function floorTable(query: Query, task: Task): Promise<ResultTable> {
  const linear = judgedSets(query).filter((set) => set.floored !== undefined);
  if (linear.length === 0) throw nothingToFloor();
  const methods = query.methods.filter((method) => !linear.some((set) => set.postponed.includes(method)));
  return floorSweep(query.core, linear, { ...query, methods }, task);
}
