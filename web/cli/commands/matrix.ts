import type { Command } from 'commander';
import { matrixTables } from '../../engine/export/tables.ts';
import { printTables } from '../output.ts';
import { openStudy, refusal } from '../study.ts';
import { addStudyOptions, type StudyOptions, studyFromOptions } from '../study-options.ts';

export function addMatrixCommand(program: Command): void {
  const command = program.command('matrix').description('print the log2 values that the methods would see');
  addStudyOptions(command).action(async (inputs: string[], options: StudyOptions) => {
    // Told only that they are Ct values, it prints them as they are. Groups that show in names alone do not count.
    const isPlainCt = options.scale === 'ct' && !options.samples && !options.group && !options.referenceGenes;
    const given = isPlainCt ? { ...options, housekeeping: options.housekeeping ?? false } : options;
    const opened = await openStudy(await studyFromOptions(inputs, given));
    const { dataset } = opened.study.description;
    if (!dataset || !opened.prepared) throw refusal(opened);
    await printTables(matrixTables(opened.session.core, dataset, opened.prepared));
  });
}
