// Values with what the design allows for taken out, for pictures only.
import type { Design, Matrix } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import { withHandles } from '../base/core.ts';
import { runSteps } from '../base/steps.ts';
import type { Task } from '../base/task.ts';
import { listed } from '../base/text.ts';

/** What can be taken out, in words. Undefined when there is nothing. */
export function nuisanceOf({ pair, batches, covariates }: Design): string | undefined {
  const names = [pair ?? [], batches, covariates].flat().map(({ name }) => name);
  return names.length > 0 ? listed(names) : undefined;
}

/** The caller owns the result. */
export const adjustedRows = ({ core, prepared, design }: Analysis, rows: Uint32Array, task: Task): Promise<Matrix> =>
  withHandles((own) =>
    runSteps(
      core,
      core.withoutNuisance(own(core.copyRows(prepared.values, rows)), design),
      task,
      'Adjusting the values',
    ),
  );
