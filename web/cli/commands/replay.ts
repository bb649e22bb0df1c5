import type { Command } from 'commander';
import { ProblemError } from '../../engine/base/problem.ts';
import { matchInputs, readSavedAnalysis, requireAsSaved } from '../../engine/export/saved-analysis.ts';
import { openFiles } from '../../node/files.ts';
import { choice } from '../arguments.ts';
import { sayNotices, terminalTask } from '../output.ts';
import { introduceOthers } from '../several-studies.ts';
import { analyse } from '../study.ts';
import { emitComparison } from './compare.ts';
import { addRankOutputs, emitRanking, type RankOutputs } from './rank.ts';
import { emitSets } from './sets.ts';

export function addReplayCommand(program: Command): void {
  const command = program
    .command('replay')
    .description('run a saved analysis again, on the same inputs')
    .argument('<analysis>', 'the saved analysis')
    .argument('<input...>', 'the files that it was made from, in any order')
    .addOption(
      choice('--table <name>', 'the ranking (the default for one study), or the test of gene sets', [
        'ranking',
        'sets',
      ]),
    );
  addRankOutputs(command).action(async (path: string, inputs: string[], outputs: RankOutputs & { table?: string }) => {
    const [file] = await openFiles([path]);
    const saved = file && (await readSavedAnalysis(file));
    if (!saved) throw new ProblemError({ file: path, cause: 'This is not a saved foldrank analysis.' });
    const { files, notices } = await matchInputs(saved, await openFiles(inputs), terminalTask);
    sayNotices(notices);
    const display = { ...saved.settings.display, fdr: outputs.fdr ?? saved.settings.display.fdr };
    const analysis = await analyse({ files, settings: { ...saved.settings, display } });
    sayNotices(requireAsSaved(saved, analysis));
    const { table, methods, rnk, rScript } = outputs;
    if (table === 'sets') return emitSets(analysis, files, outputs);
    if (analysis.others.length === 0 || table || methods || rnk || rScript) {
      return emitRanking(analysis, files, { methods: saved.methods, ...outputs });
    }
    introduceOthers(analysis);
    await emitComparison(analysis, files, { ...outputs, table: 'genes' });
  });
}
