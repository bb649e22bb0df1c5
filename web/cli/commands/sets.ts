import { existsSync } from 'node:fs';
import { type Command, InvalidArgumentError } from 'commander';
import type { Analysis } from '../../engine/analysis/analysis.ts';
import { SET_TESTS, type SetSettings } from '../../engine/analysis/set-settings.ts';
import { ProblemError } from '../../engine/base/problem.ts';
import type { Table } from '../../engine/base/table.ts';
import type { Task } from '../../engine/base/task.ts';
import { listed } from '../../engine/base/text.ts';
import { forEachComparison, hasSeveral, type NamedTable } from '../../engine/export/comparisons.ts';
import { rScriptArchive } from '../../engine/export/r-script.ts';
import { saveAnalysis } from '../../engine/export/saved-analysis.ts';
import type { InputFile } from '../../engine/files/input.ts';
import { BUILT_IN } from '../../engine/sets/collections.ts';
import { setsTable, testSets } from '../../engine/sets/index.ts';
import { matchSets } from '../../engine/sets/match.ts';
import { setsScriptFiles } from '../../engine/sets/r-script.ts';
import { sampleScoresTable } from '../../engine/sets/sample-scores.ts';
import { rankingMethod } from '../../engine/sets/tests.ts';
import { assumptionOf, setsAnswer } from '../../engine/sets/wording.ts';
import { openFiles } from '../../node/files.ts';
import { asNumber, choice } from '../arguments.ts';
import { addOutputOption, emitTable, note, type OutputOption, say, sayNotices, terminalTask } from '../output.ts';
import { type OutputFile, outputOption } from '../output-files.ts';
import { addResultOptions, limited, type ResultOptions, saveReport } from '../result-options.ts';
import { analyse } from '../study.ts';
import { addStudyOptions, type StudyOptions, studyFromOptions } from '../study-options.ts';

interface Outputs extends OutputOption, ResultOptions {
  table?: string;
  save?: OutputFile;
  rScript?: OutputFile;
}

type Options = StudyOptions & Outputs & Partial<SetSettings> & { sets?: string; methods?: string };

const IDS = BUILT_IN.map(({ id }) => id);

function asMethod(text: string): string {
  if (/,|^all$/i.test(text)) throw new InvalidArgumentError('It must name one method.');
  return text;
}

/** A built-in collection's id, or a file to add to the study's. */
export async function setsNamed(name: string | undefined): Promise<{ collection?: string; files: InputFile[] }> {
  if (name === undefined) return { files: [] };
  const collection = IDS.find((id) => id === name.toLowerCase());
  if (collection) return { collection, files: [] };
  if (existsSync(name)) return { files: await openFiles([name], 'sets') };
  throw new ProblemError({ file: name, cause: 'There is no such file.', remedy: `Built in are ${listed(IDS)}.` });
}

/** Among several comparisons, one that cannot be tested is passed over. */
async function testOne(analysis: Analysis, outputs: Outputs, task: Task): Promise<NamedTable[]> {
  const { name } = analysis.comparison.asked;
  const opening = hasSeveral(analysis) ? `${name}: ` : '';
  try {
    const results = await testSets(analysis, task);
    const { headline, detail } = setsAnswer(results, analysis.settings.display.fdr, analysis);
    note(`${opening}${headline} ${detail}`);
    return [{ name, table: limited(setsTable(results), results.fdr, outputs) }];
  } catch (error) {
    if (!(error instanceof ProblemError) || !opening) throw error;
    say(`Warning: ${opening}${error.problem.cause}`);
    return [];
  }
}

async function testedTable(analysis: Analysis, outputs: Outputs): Promise<Table | NamedTable[]> {
  const tables = await forEachComparison(analysis, terminalTask, (each, task) => testOne(each, outputs, task));
  const [first, ...rest] = tables.flat();
  if (!first) throw new ProblemError({ cause: 'No comparison could be tested.' });
  return hasSeveral(analysis) ? [first, ...rest] : first.table;
}

export async function emitSets(analysis: Analysis, files: InputFile[], outputs: Outputs): Promise<void> {
  const wantsScores = outputs.table === 'scores';
  const { notices } = await matchSets(analysis, terminalTask);
  sayNotices([...notices, ...(wantsScores ? [] : [assumptionOf(analysis.settings.sets)])]);
  const table = wantsScores ? await sampleScoresTable(analysis, terminalTask) : await testedTable(analysis, outputs);
  const methods = [rankingMethod(analysis)];
  outputs.save?.save(await saveAnalysis(analysis, files, methods, terminalTask));
  outputs.rScript?.save(await rScriptArchive(analysis, terminalTask, await setsScriptFiles(analysis, terminalTask)));
  await saveReport(analysis, { files, methods, inputs: { pathways: {} } }, outputs);
  await emitTable(table, outputs.output);
}

async function sets(inputs: string[], options: Options): Promise<void> {
  const { test, minSize, maxSize, geneCorrelation, methods: ranking, permutations, listSize, fdr } = options;
  const { collection, files: own } = await setsNamed(options.sets);
  const request = await studyFromOptions(inputs, options);
  const files = [...request.files, ...own];
  const settings = {
    ...request.settings,
    display: { fdr },
    sets: { collection, test, minSize, maxSize, geneCorrelation, ranking, permutations, listSize },
  };
  await emitSets(await analyse({ files, settings }), files, options);
}

export function addSetsCommand(program: Command): void {
  const command = program
    .command('sets')
    .description('test which gene sets or pathways differ')
    .option('--sets <file|name>', `a GMT file, a list of genes, or one of ${IDS.join(', ')} (default: hallmark)`)
    .addOption(
      choice('--test <name>', 'the test (default: checked, which is camera checked against replicates)', SET_TESTS),
    )
    .addOption(
      choice('--table <name>', "the tests, or each sample's ssGSEA scores", ['sets', 'scores']).default('sets'),
    )
    .option('--min-size <count>', 'the fewest measured genes in a set (default: 10; less on a panel)', asNumber)
    .option('--max-size <count>', 'the most (default: 500)', asNumber)
    .option('--gene-correlation <number>', 'camera: within a set, or "estimate" (default: 0.01)', (text) =>
      text === 'estimate' ? text : asNumber(text),
    )
    .option('--methods <id>', 'gsea, ora: the method that ranks the genes (default: the moderated t)', asMethod)
    .option('--permutations <count>', 'gsea: how many random sets of each size (default: 10000)', asNumber)
    .option('--list-size <count>', 'ora: take this many genes from the top, in place of those that differ', asNumber)
    .addOption(outputOption('--save <file>', 'save the analysis as JSON, for "foldrank replay" or the page'))
    .addOption(outputOption('--r-script <file>', 'save a zip with R scripts that reproduce the test'));
  addStudyOptions(addResultOptions(addOutputOption(command))).action(sets);
}
