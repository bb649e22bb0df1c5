import type { Command } from 'commander';
import { ProblemError } from '../../engine/base/problem.ts';
import type { Table } from '../../engine/base/table.ts';
import type { PreparedDescription } from '../../engine/prepare/prepared.ts';
import { referencesTable } from '../../engine/prepare/references.ts';
import { driversTable } from '../../engine/quality/drivers.ts';
import { assessQuality, type Quality } from '../../engine/quality/index.ts';
import { qualityTable } from '../../engine/quality/table.ts';
import { verdictsSentence, verdictsTable } from '../../engine/quality/verdicts.ts';
import { choice } from '../arguments.ts';
import { addOutputOption, emitTable, note, type OutputOption, sayNotices, terminalTask } from '../output.ts';
import { openStudy } from '../study.ts';
import { addStudyOptions, type StudyOptions, studyFromOptions } from '../study-options.ts';

const TABLES = {
  samples: qualityTable,
  verdicts: ({ verdicts }: Quality) => verdictsTable(verdicts),
  drivers: ({ drivers }: Quality) => driversTable(drivers),
  references(_: Quality, prepared?: PreparedDescription): Table {
    if (prepared?.references?.length) return referencesTable(prepared.references);
    throw new ProblemError({ cause: 'This study has no reference genes.', choose: ['preparation.referenceGenes'] });
  },
};

/** The kinds of the analysis's findings that are about its samples. */
const ABOUT_SAMPLES = /^(mislabelled|duplicates|strays|shallow|sex|hidden|sample-weights)/;

export function addQualityCommand(program: Command): void {
  const command = program.command('quality').description('print measures of each sample, and flag outlying ones');
  command.addOption(
    choice(
      '--table <name>',
      'the samples’ measures or verdicts, what drives their variation, or the reference genes',
      Object.keys(TABLES),
    ).default('samples'),
  );
  addStudyOptions(addOutputOption(command)).action(
    async (inputs: string[], options: StudyOptions & OutputOption & { table: keyof typeof TABLES }) => {
      const opened = await openStudy(await studyFromOptions(inputs, options));
      const quality = await assessQuality(opened.session.core, opened, terminalTask);
      sayNotices(opened.analysis?.description.notices.filter(({ kind = '' }) => ABOUT_SAMPLES.test(kind)) ?? []);
      note(`${quality.checked} ${verdictsSentence(quality.verdicts)}`);
      sayNotices(
        quality.verdicts.flatMap(({ sample, verdict, reason, summary }) =>
          summary ? { level: 'warning', text: `${sample}: ${reason} Verdict: ${verdict}.` } : [],
        ),
      );
      await emitTable(TABLES[options.table](quality, opened.prepared?.description), options.output);
    },
  );
}
