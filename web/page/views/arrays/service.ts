import { type Agreement, comparePreprocessings } from '../../../engine/affy/agreement.ts';
import { type ChipQuality, measureArrays } from '../../../engine/affy/quality.ts';
import { detectionTable, expressionTable } from '../../../engine/affy/tables.ts';
import { excludedSamples } from '../../../engine/analysis/resolve.ts';
import { keep } from '../../../engine/base/memo.ts';
import { type TableFormat, tableFile } from '../../../engine/export/file.ts';
import type { InputFile } from '../../../engine/files/input.ts';
import { arrayFilesOf } from '../../../engine/read/affy/chip.ts';
import type { Context } from '../../worker/context.ts';

/** Measuring reads every array again, so the result is kept for as long as the files are. */
export function quality({ core, opened, task }: Context): Promise<ChipQuality> {
  const files = arrayFilesOf(opened.study);
  return keep(files, ['chip quality'], task, (bound) => measureArrays(core, files, bound));
}

export const agreement = ({ analysis, task }: Context, files: InputFile[]): Promise<Agreement> =>
  comparePreprocessings(analysis, files, task);

export type Result = 'matrix' | 'calls' | 'p';

export async function resultFile({ core, opened, task }: Context, result: Result, format: TableFormat): Promise<Blob> {
  const files = arrayFilesOf(opened.study);
  const [{ reading }, excluded] = [opened.settings, excludedSamples(opened.settings)];
  const table =
    result === 'matrix'
      ? await expressionTable(core, files, { preprocess: reading.preprocess, excluded }, task)
      : await detectionTable(core, files, { kind: result, excluded }, task);
  return tableFile(core, table, format, task);
}
