import type { Command } from 'commander';
import { openFor, predict } from '../../engine/analysis/predict.ts';
import { Session } from '../../engine/analysis/session.ts';
import { ProblemError } from '../../engine/base/problem.ts';
import { readSignature } from '../../engine/signature/lock.ts';
import { performanceTable, scoreTable } from '../../engine/signature/tables.ts';
import { describePrediction, RESEARCH_ONLY } from '../../engine/signature/wording.ts';
import { sharedCore } from '../../node/core.ts';
import { openFiles } from '../../node/files.ts';
import { choice } from '../arguments.ts';
import { addOutputOption, emitTable, note, type OutputOption, sayNotices, terminalTask } from '../output.ts';
import { addStudyOptions, type StudyOptions, studyFromOptions } from '../study-options.ts';
import { addClinicalOption } from './signature.ts';

interface Options extends StudyOptions, OutputOption {
  standardise?: boolean;
  clinical?: string[];
  table: 'samples' | 'summary';
}

async function run(path: string, inputs: string[], options: Options): Promise<void> {
  const [file, ...others] = await openFiles([path]);
  if (!file || others.length > 0) throw new ProblemError({ file: path, cause: 'This is not one signature file.' });
  const locked = await readSignature(file);
  const { files, settings } = await studyFromOptions(inputs, options);
  const session = new Session(await sharedCore());
  const opened = await openFor(locked, session, files, settings, terminalTask);
  sayNotices(opened.study.description.notices);
  const prediction = await predict(session.core, opened, locked, options, terminalTask);
  const { notices, cautions, validation } = prediction;
  sayNotices([...notices, ...cautions]);
  note([...describePrediction(locked, validation), RESEARCH_ONLY].join('\n'));
  if (options.table === 'samples') return emitTable(scoreTable(prediction), options.output);
  if (validation) return emitTable(performanceTable(validation, locked.features.length), options.output);
  throw new ProblemError({ cause: 'A summary needs the outcome of these samples, in a sample sheet.' });
}

export function addPredictCommand(program: Command): void {
  const command = program
    .command('predict')
    .description('score new samples by a locked signature, and test it if their outcome is known')
    .argument('<model>', 'a file from "foldrank signature --save-model"')
    .option('--standardise', 'for a whole cohort from another platform: standardise each feature within it')
    .addOption(choice('--table <name>', 'what to print', ['samples', 'summary']).default('samples'));
  addStudyOptions(addOutputOption(addClinicalOption(command))).action(run);
}
