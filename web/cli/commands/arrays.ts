import type { Command } from 'commander';
import { arrayQualityTable, measureArrays } from '../../engine/affy/quality.ts';
import { detectionTable } from '../../engine/affy/tables.ts';
import { excludedSamples } from '../../engine/analysis/resolve.ts';
import { arrayFilesOf } from '../../engine/read/affy/chip.ts';
import { choice } from '../arguments.ts';
import { addOutputOption, emitTable, type OutputOption, terminalTask } from '../output.ts';
import { openStudy, refusal } from '../study.ts';
import { addStudyOptions, type StudyOptions, studyFromOptions } from '../study-options.ts';

const TABLES = ['quality', 'calls', 'p'] as const;

type Options = StudyOptions & OutputOption & { table: (typeof TABLES)[number] };

export function addArraysCommand(program: Command): void {
  const command = program
    .command('arrays')
    .description('print the quality or the detection calls of CEL files')
    .addOption(
      choice('--table <name>', 'quality measures, detection calls or their p-values', TABLES).default('quality'),
    );
  addStudyOptions(addOutputOption(command)).action(async (inputs: string[], options: Options) => {
    const opened = await openStudy(await studyFromOptions(inputs, options));
    if (!opened.study.description.dataset) throw refusal(opened);
    const [{ core }, files] = [opened.session, arrayFilesOf(opened.study)];
    const excluded = excludedSamples(opened.settings);
    const table =
      options.table === 'quality'
        ? arrayQualityTable(await measureArrays(core, files, terminalTask), excluded)
        : await detectionTable(core, files, { kind: options.table, excluded }, terminalTask);
    await emitTable(table, options.output);
  });
}
