import type { Command } from 'commander';
import { driversTable } from '../../engine/quality/drivers.ts';
import { assessQuality } from '../../engine/quality/index.ts';
import { qualityTable, reasonsByColumn } from '../../engine/quality/table.ts';
import { choice } from '../arguments.ts';
import { addOutputOption, emitTable, type OutputOption, sayNotices, terminalTask } from '../output.ts';
import { openStudy } from '../study.ts';
import { addStudyOptions, type StudyOptions, studyFromOptions } from '../study-options.ts';

export function addQualityCommand(program: Command): void {
  const command = program.command('quality').description('print measures of each sample, and flag outlying ones');
  command.addOption(
    choice('--table <name>', 'the samples, or what drives their variation', ['samples', 'drivers']).default('samples'),
  );
  addStudyOptions(addOutputOption(command)).action(
    async (inputs: string[], options: StudyOptions & OutputOption & { table: string }) => {
      const opened = await openStudy(await studyFromOptions(inputs, options));
      const quality = await assessQuality(opened.session.core, opened, terminalTask);
      sayNotices(
        opened.analysis?.description.notices.filter(({ kind }) => kind === 'mislabelled' || kind === 'duplicates') ??
          [],
      );
      const flagged = [...reasonsByColumn(quality)];
      sayNotices(
        flagged.map(([column, reason]) => ({ level: 'warning', text: `${quality.samples[column]}: ${reason}` })),
      );
      await emitTable(
        options.table === 'drivers' ? driversTable(quality.drivers) : qualityTable(quality),
        options.output,
      );
    },
  );
}
