import type { Command } from 'commander';
import type { Analysis } from '../../engine/analysis/analysis.ts';
import { findNamed, requireNamed } from '../../engine/base/named.ts';
import { ProblemError } from '../../engine/base/problem.ts';
import { rowsOf, type Table } from '../../engine/base/table.ts';
import { saveAnalysis } from '../../engine/export/saved-analysis.ts';
import type { InputFile } from '../../engine/files/input.ts';
import { compareMethods } from '../../engine/replication/contest.ts';
import { agreeing, describeFrozen, frozenAgreement } from '../../engine/replication/frozen.ts';
import { type Replication, replicate } from '../../engine/replication/index.ts';
import { compareSets } from '../../engine/replication/sets.ts';
import {
  agreementTable,
  contestTable,
  frozenTable,
  overlapTable,
  pooledTable,
  setReplicationTable,
} from '../../engine/replication/tables.ts';
import { describeContest, describeMatching, describeReplicated } from '../../engine/replication/wording.ts';
import { asNumber, choice } from '../arguments.ts';
import { warnOfOnlyOne } from '../comparisons.ts';
import { addOutputOption, emitTable, note, type OutputOption, sayNotices, terminalTask } from '../output.ts';
import { type OutputFile, outputOption } from '../output-files.ts';
import { addResultOptions, limited, type ResultOptions, saveReport } from '../result-options.ts';
import { asOwnOptions, type OwnOptions, openSeveral, studyNames, withStudyRemedies } from '../several-studies.ts';
import { addStudyOptions, type StudyOptions } from '../study-options.ts';
import { setsNamed } from './sets.ts';

const TABLES = ['genes', 'agreement', 'overlap', 'sets', 'methods', 'frozen'] as const;

interface CompareOutputs extends OutputOption, ResultOptions {
  table?: (typeof TABLES)[number];
  save?: OutputFile;
  leastCorrelation?: number;
}

interface CompareOptions extends StudyOptions, CompareOutputs {
  for?: OwnOptions[];
  reversed?: string[];
  asGiven?: string[];
  standardise?: boolean;
  frozen?: string;
  specimen?: string;
  sets?: string;
}

async function replicationOf(analysis: Analysis): Promise<Replication> {
  const replication = await replicate(analysis, terminalTask);
  const [question] = replication.questions;
  if (question) throw new ProblemError(question);
  sayNotices(replication.notices.map((finding) => withStudyRemedies(finding, analysis.settings)));
  const [main, ...others] = replication.studies;
  if (!main || others.length === 0) throw new ProblemError({ cause: 'At least two studies are needed to compare.' });
  warnOfOnlyOne(analysis, 'The replication');
  for (const study of replication.studies) note(`${study.name}: ${describeMatching(study, main)}`);
  for (const { sentence } of replication.agreements) note(sentence);
  note(describeReplicated(replication, analysis.settings.display.fdr));
  return replication;
}

async function genesTable(analysis: Analysis, replication: Replication, outputs: CompareOutputs): Promise<Table> {
  const table = pooledTable(replication);
  if (outputs.leastCorrelation !== undefined) {
    const kept = new Set(agreeing(await frozenAgreement(analysis), outputs.leastCorrelation));
    table.order = rowsOf(table).filter((gene) =>
      kept.has(analysis.description.ids[replication.rows[gene] ?? -1] ?? ''),
    );
  }
  return limited(table, replication.replicated.fdr, outputs);
}

async function frozenGenes(analysis: Analysis, { top, leastCorrelation: least }: CompareOutputs): Promise<Table> {
  const agreement = await frozenAgreement(analysis);
  note(describeFrozen(agreement, analysis.settings.replication.leastCorrelation));
  const table = frozenTable(agreement);
  const passes = (gene: number): boolean => least === undefined || (agreement.correlation[gene] ?? Number.NaN) >= least;
  return { ...table, order: rowsOf(table).filter(passes).slice(0, top) };
}

/** The table to print, and what the report would not otherwise compute. */
async function resultsFor(analysis: Analysis, outputs: CompareOutputs): Promise<{ table: Table; input?: object }> {
  const { table = analysis.others.length === 0 && analysis.settings.replication.frozen ? 'frozen' : 'genes', top } =
    outputs;
  if (table === 'frozen') return { table: await frozenGenes(analysis, outputs) };
  const replication = await replicationOf(analysis);
  if (table === 'methods') {
    const contest = await compareMethods(analysis, { top }, terminalTask);
    note(describeContest(contest));
    return { table: contestTable(contest), input: { contest } };
  }
  if (table === 'sets') {
    const sets = await compareSets(analysis, terminalTask);
    sayNotices(sets.notices);
    for (const { sentence } of sets.agreements) note(sentence);
    return { table: limited(setReplicationTable(sets), undefined, { ...(top && { top }) }), input: { sets } };
  }
  if (table === 'genes') return { table: await genesTable(analysis, replication, outputs) };
  return { table: (table === 'overlap' ? overlapTable : agreementTable)(replication.agreements) };
}

export async function emitComparison(analysis: Analysis, files: InputFile[], outputs: CompareOutputs): Promise<void> {
  const { table, input } = await resultsFor(analysis, outputs);
  const methods = [analysis.description.order];
  outputs.save?.save(await saveAnalysis(analysis, files, methods, terminalTask));
  await saveReport(analysis, { files, methods, inputs: { replication: input } }, outputs);
  await emitTable(table, outputs.output);
}

async function compare(folders: string[], options: CompareOptions): Promise<void> {
  const { standardise, frozen, specimen, leastCorrelation, fdr, seed } = options;
  if (folders.length < 2 && frozen === undefined) {
    throw new ProblemError({ cause: 'At least two studies are needed to compare.', remedy: 'Give a folder for each.' });
  }
  const studies = studyNames(folders).map((name) => ({ name }));
  const [reversed, asGiven] = [options.reversed, options.asGiven].map((names) =>
    names?.map((name) => requireNamed(studies, name, 'study').name),
  );
  const replication = {
    standardise,
    specimen,
    leastCorrelation,
    reversed,
    asGiven,
    frozen: frozen && (findNamed(studies, frozen)?.name ?? frozen),
  };
  const { collection, files: setFiles } = await setsNamed(options.sets);
  const shared = { replication, display: { fdr }, sets: { collection }, seed };
  const { analysis, files } = await openSeveral(folders, options, shared, setFiles);
  await emitComparison(analysis, files, options);
}

const asMore = (text: string, earlier: string[] = []): string[] => [...earlier, text];

export function addCompareCommand(program: Command): void {
  const command = program
    .command('compare')
    .description('set studies side by side: what replicates, and the pooled effects');
  addResultOptions(addOutputOption(command))
    .addOption(choice('--table <name>', 'the table to print (default: genes)', TABLES))
    .addOption(outputOption('--save <file>', 'save all the studies as one analysis, for "foldrank replay" or the page'))
    .optionsGroup('Between studies:')
    .option(
      '--for <study=options>',
      'options for one study alone, as in "kidney=--pair patient"; repeat for each',
      asOwnOptions,
    )
    .option('--reversed <study>', "this study's groups are the wrong way round; repeat for each", asMore)
    .option('--as-given <study>', 'its groups are right, though it mostly disagrees; repeat for each', asMore)
    .option('--sets <file|name>', 'the gene sets of --table sets (default: hallmark)')
    .option('--standardise', "pool Hedges' g, for platforms whose scales differ")
    .option('--frozen <study>', 'the study with the same specimens frozen, or a column that says FFPE or frozen')
    .option('--specimen <column>', 'the column that matches FFPE with frozen (default: by name)')
    .option('--least-correlation <r>', 'print only the genes whose FFPE and frozen values agree this well', asNumber);
  addStudyOptions(command, [
    '<folder...>',
    "a folder or archive of each study's files; the first is the main study",
  ]).action(compare);
}
