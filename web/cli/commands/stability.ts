import type { Command } from 'commander';
import type { Analysis } from '../../engine/analysis/analysis.ts';
import type { Table } from '../../engine/base/table.ts';
import type { Task } from '../../engine/base/task.ts';
import { rankProductSeconds } from '../../engine/methods/rank-products.ts';
import { sampleInfluence } from '../../engine/stability/influence.ts';
import {
  DEFAULT_PERMUTATIONS,
  DEFAULT_RESAMPLES,
  resampledRankProductSeconds,
  usualMethods,
} from '../../engine/stability/options.ts';
import { PERMUTED_METHODS, permutationFdr } from '../../engine/stability/permutation.ts';
import { resampleStability } from '../../engine/stability/resampling.ts';
import * as tables from '../../engine/stability/tables.ts';
import { describePermutations, describeStability } from '../../engine/stability/wording.ts';
import { asNumber, choice } from '../arguments.ts';
import { tablesOf } from '../comparisons.ts';
import { addMethodsOption, chooseMethods, expandAll, type MethodsOption } from '../methods.ts';
import { addOutputOption, emitTable, note, type OutputOption } from '../output.ts';
import { analyse } from '../study.ts';
import { addStudyOptions, type StudyOptions, studyFromOptions } from '../study-options.ts';

interface Options extends StudyOptions, MethodsOption, OutputOption {
  table: keyof typeof TABLES;
  top?: number;
  resamples?: number;
  permutations?: number;
}

const chosen = (analysis: Analysis, { methods }: Options, usual: string[]): string[] =>
  chooseMethods(analysis, methods ?? usual);

const TABLES = {
  async features(analysis: Analysis, options: Options, task: Task): Promise<Table> {
    const [method] = chosen(analysis, options, [analysis.description.order]);
    const stability = await resampleStability(analysis, { ...options, method }, task);
    note(describeStability(stability));
    return tables.featureStabilityTable(analysis.description, stability);
  },

  async methods(analysis: Analysis, options: Options, task: Task): Promise<Table> {
    const once = rankProductSeconds(analysis);
    const usual = usualMethods(resampledRankProductSeconds(once, options.resamples ?? DEFAULT_RESAMPLES));
    const [method, ...others] = chosen(analysis, options, [analysis.description.order, ...usual]);
    const stability = await resampleStability(analysis, { ...options, method, others }, task);
    note(describeStability(stability));
    return tables.reproducibilityTable(stability);
  },

  async samples(analysis: Analysis, options: Options, task: Task): Promise<Table> {
    const [method] = chosen(analysis, options, [analysis.description.order]);
    return tables.influenceTable(await sampleInfluence(analysis, { ...options, method }, task));
  },

  async fdr(analysis: Analysis, options: Options, task: Task): Promise<Table> {
    const results = [];
    const wanted = expandAll(options.methods ?? PERMUTED_METHODS.slice(0, 1), PERMUTED_METHODS);
    for (const method of chooseMethods(analysis, wanted)) {
      const result = await permutationFdr(analysis, method, options, task);
      note(describePermutations(result));
      results.push(result);
    }
    return tables.permutationTable(analysis.description, results);
  },
};

export function addStabilityCommand(program: Command): void {
  const command = program
    .command('stability')
    .description('say how far to trust a top list, without a truth list')
    .addOption(
      choice(
        '--table <name>',
        "the first method's features or samples, all the methods, or the permutation FDR",
        Object.keys(TABLES),
      ).default('features'),
    )
    .option('--top <count>', 'the length of the top list (default: 100, or a tenth of a small panel)', asNumber)
    .option('--resamples <count>', `how many resamples (default: ${DEFAULT_RESAMPLES})`, asNumber)
    .option('--permutations <count>', `how many permutations (default: ${DEFAULT_PERMUTATIONS})`, asNumber);
  addStudyOptions(addOutputOption(addMethodsOption(command))).action(async (inputs: string[], options: Options) => {
    const analysis = await analyse(await studyFromOptions(inputs, options));
    await emitTable(
      await tablesOf(analysis, (each, task) => TABLES[options.table](each, options, task)),
      options.output,
    );
  });
}
