import type { LibraryContents } from '#core';
import type { Core } from '../base/core.ts';
import { keep } from '../base/memo.ts';
import { runSteps } from '../base/steps.ts';
import type { Task } from '../base/task.ts';
import { type Prepared, rowsNamed } from '../prepare/prepared.ts';
import type { Dataset } from '../read/study.ts';

const MITOCHONDRIAL = /^MT-/i;
/** The ribosome's proteins, but not the kinases that are named after one of them. */
const RIBOSOMAL = /^(RP[LS]\d+([AXL]|Y\d|AL)?|RPLP[012]|RPSA)$/i;

export const libraryRows = async (dataset: Dataset, prepared: Prepared) => ({
  mitochondrial: await rowsNamed(dataset, prepared, MITOCHONDRIAL),
  ribosomal: await rowsNamed(dataset, prepared, RIBOSOMAL),
});

/** Of the features that passed the filter. Undefined unless the values were sequencing counts. */
export async function libraryContents(
  core: Core,
  dataset: Dataset,
  prepared: Prepared,
  task: Task,
): Promise<LibraryContents | undefined> {
  const { values, counts } = prepared;
  if (!counts) return undefined;
  const { mitochondrial, ribosomal } = await libraryRows(dataset, prepared);
  return keep(prepared, ['contents', mitochondrial, ribosomal], task, (bound) =>
    runSteps(
      core,
      core.libraryContents(values, counts.librarySizes, mitochondrial, ribosomal),
      bound,
      'Measuring the libraries',
    ),
  );
}
