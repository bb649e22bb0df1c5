import type { Command } from 'commander';
import type { Analysis } from '../../engine/analysis/analysis.ts';
import { rScriptArchive } from '../../engine/export/r-script.ts';
import { rankedList } from '../../engine/export/ranked-list.ts';
import { saveAnalysis } from '../../engine/export/saved-analysis.ts';
import { rankingTable } from '../../engine/export/tables.ts';
import type { InputFile } from '../../engine/files/input.ts';
import { addMethodsOption, chooseMethods, type MethodsOption } from '../methods.ts';
import { addOutputOption, emitTable, type OutputOption, terminalTask } from '../output.ts';
import { type OutputFile, outputOption } from '../output-files.ts';
import { analyse } from '../study.ts';
import { addStudyOptions, type StudyOptions, studyFromOptions } from '../study-options.ts';

export interface RankOutputs extends MethodsOption, OutputOption {
  save?: OutputFile;
  rnk?: OutputFile;
  rScript?: OutputFile;
}

export function addRankOutputs(command: Command): Command {
  return addOutputOption(addMethodsOption(command))
    .addOption(outputOption('--save <file>', 'save the analysis as JSON, for "foldrank replay" or the page'))
    .addOption(outputOption('--rnk <file>', "save the first method's ranked list for GSEA"))
    .addOption(
      outputOption('--r-script <file>', 'save a zip with an R script that reproduces the moderated t with limma'),
    );
}

export async function emitRanking(analysis: Analysis, files: InputFile[], outputs: RankOutputs): Promise<void> {
  const methods = chooseMethods(analysis, outputs.methods);
  const table = await rankingTable(analysis, methods, terminalTask);
  outputs.save?.save(await saveAnalysis(analysis, files, methods, terminalTask));
  outputs.rnk?.save(await rankedList(analysis, methods[0] ?? analysis.description.order));
  outputs.rScript?.save(await rScriptArchive(analysis, terminalTask));
  await emitTable(table, outputs.output);
}

export function addRankCommand(program: Command): void {
  const command = program.command('rank').description('rank the features by each method');
  addStudyOptions(addRankOutputs(command)).action(async (inputs: string[], options: StudyOptions & RankOutputs) => {
    const request = await studyFromOptions(inputs, options);
    await emitRanking(await analyse(request), request.files, options);
  });
}
