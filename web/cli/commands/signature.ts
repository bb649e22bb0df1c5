import type { Command } from 'commander';
import { signatureOf } from '../../engine/analysis/signature.ts';
import { saveAnalysis } from '../../engine/export/saved-analysis.ts';
import { signatureText } from '../../engine/signature/lock.ts';
import { MODEL_IDS, type SignatureSettings, USUAL_SIZE } from '../../engine/signature/settings.ts';
import { SIGNATURE_TABLES } from '../../engine/signature/tables.ts';
import { describeSignature, RESEARCH_ONLY } from '../../engine/signature/wording.ts';
import { asList, asNumber, choice } from '../arguments.ts';
import { warnOfOnlyOne } from '../comparisons.ts';
import { addOutputOption, emitTable, note, type OutputOption, sayNotices, terminalTask } from '../output.ts';
import { type OutputFile, outputOption } from '../output-files.ts';
import { addReportOption, addTopOption, limited, type ResultOptions, saveReport } from '../result-options.ts';
import { analyse } from '../study.ts';
import { addStudyOptions, type StudyOptions, studyFromOptions } from '../study-options.ts';

type Options = StudyOptions &
  OutputOption &
  ResultOptions &
  Partial<Omit<SignatureSettings, 'repeats'>> & {
    rounds?: number;
    table: keyof typeof SIGNATURE_TABLES;
    saveModel?: OutputFile;
    save?: OutputFile;
  };

export const addClinicalOption = (command: Command): Command =>
  command.option(
    '--clinical <columns>',
    'the columns that the score should add to, or "none" (default: age, stage, grade and the like)',
    (text, earlier?: string[]) => asList(text, earlier).filter((name) => name.toLowerCase() !== 'none'),
  );

async function run(inputs: string[], options: Options): Promise<void> {
  const { model, select, size, maxSize, penalty, mix, folds, rounds: repeats, clinical, horizon } = options;
  const { files, settings } = await studyFromOptions(inputs, options);
  const analysis = await analyse({
    files,
    settings: {
      ...settings,
      signature: { model, select, size, maxSize, penalty, mix, folds, repeats, clinical, horizon },
    },
  });
  const signature = await signatureOf(analysis, terminalTask);
  warnOfOnlyOne(analysis, 'The signature');
  sayNotices(signature.cautions);
  note([...describeSignature(signature), RESEARCH_ONLY].join('\n'));
  const methods = [analysis.description.order];
  options.saveModel?.save(signatureText(signature.locked));
  options.save?.save(await saveAnalysis(analysis, files, methods, terminalTask));
  await saveReport(analysis, { files, methods }, options);
  await emitTable(limited(SIGNATURE_TABLES[options.table](signature), undefined, options), options.output);
}

export function addSignatureCommand(program: Command): void {
  const command = program
    .command('signature')
    .description('build a signature for two groups or time to event, and cross-validate it')
    .addOption(choice('--table <name>', 'what to print', Object.keys(SIGNATURE_TABLES)).default('samples'))
    .addOption(outputOption('--save-model <file>', 'lock the signature in a file, for "foldrank predict"'))
    .addOption(outputOption('--save <file>', 'save the analysis as JSON, for the page'))
    .option('--size <count>', 'how many features (default: tuned)', asNumber)
    .option('--max-size <count>', `the most features that tuning may choose (default: ${USUAL_SIZE})`, asNumber)
    .addOption(
      choice(
        '--model <name>',
        'a weighted panel (the default), diagonal discriminant, shrunken centroids or elastic net',
        MODEL_IDS,
      ),
    )
    .option('--select <method>', 'choose the features by this ranking method')
    .option('--penalty <number>', "the centroids' threshold or the elastic net's lambda, in place of a size", asNumber)
    .option('--mix <share>', "the elastic net's alpha, from ridge (0) to lasso (1) (default: 0.5)", asNumber)
    .option('--folds <count>', 'how many folds (default: 5)', asNumber)
    .option('--rounds <count>', 'how many times to cross-validate (default: 4)', asNumber)
    .option(
      '--horizon <time>',
      'give the risk of the event by this time (default: about the median follow-up)',
      asNumber,
    );
  addStudyOptions(addOutputOption(addReportOption(addTopOption(addClinicalOption(command))))).action(run);
}
