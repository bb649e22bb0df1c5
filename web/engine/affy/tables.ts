// The tables with a row for each probe set and a column for each array.
import { type Core, withHandles } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import type { Column, Table } from '../base/table.ts';
import { subtask, type Task } from '../base/task.ts';
import { type ArrayFiles, openChip } from '../read/affy/chip.ts';
import { type Recipe, readArrays } from '../read/affy/read.ts';

/** As the preprocessing gives it, with no floor or filter: linear for MAS5, otherwise log2. */
export function expressionTable(core: Core, files: ArrayFiles, recipe: Recipe, task: Task = {}): Promise<Table> {
  return withHandles(async (own) => {
    const { ids, samples, values } = await readArrays(core, { ...files, ...recipe }, task);
    own(values);
    const columns = samples.map((name, index) => ({ name, values: core.matrixColumn(values, index) }));
    return {
      columns: [{ name: 'id', values: ids }, ...columns.filter(({ name }) => !recipe.excluded?.includes(name))],
    };
  });
}

/** MAS5's detection calls (P, M or A), or the p-values behind them. */
export function detectionTable(
  core: Core,
  files: ArrayFiles,
  { kind, excluded }: { kind: 'calls' | 'p'; excluded: readonly string[] },
  task: Task = {},
): Promise<Table> {
  return withHandles(async (own) => {
    const chip = await openChip(core, files, own, subtask(task, 0, 0.05));
    if (!chip.hasMismatchProbes) {
      throw new ProblemError({ cause: 'Detection calls need mismatch probes, which this chip lacks.' });
    }
    const columns: Column[] = [{ name: 'id', values: chip.ids }];
    await chip.eachArray(subtask(task, 0.05, 1), (cel, index) => {
      columns.push({ name: chip.samples[index] ?? '', values: core.detectProbeSets(chip.layout, cel)[kind] });
    });
    return { columns: columns.filter(({ name }, j) => j === 0 || !excluded.includes(name)) };
  });
}
