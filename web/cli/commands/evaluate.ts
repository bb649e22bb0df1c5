import type { Command } from 'commander';
import { evaluationTable } from '../../engine/export/tables.ts';
import { tablesOf } from '../comparisons.ts';
import { addMethodsOption, chooseMethods, type MethodsOption } from '../methods.ts';
import { addOutputOption, emitTable, type OutputOption } from '../output.ts';
import { analyse } from '../study.ts';
import { addStudyOptions, type StudyOptions, studyFromOptions } from '../study-options.ts';

type Options = StudyOptions & MethodsOption & OutputOption;

export function addEvaluateCommand(program: Command): void {
  const command = program.command('evaluate').description("judge each method's ranking against a truth list");
  addStudyOptions(addOutputOption(addMethodsOption(command))).action(async (inputs: string[], options: Options) => {
    const analysis = await analyse(await studyFromOptions(inputs, options));
    const tables = await tablesOf(analysis, (each, task) =>
      evaluationTable(each, chooseMethods(each, options.methods), task),
    );
    await emitTable(tables, options.output);
  });
}
