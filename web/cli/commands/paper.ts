import type { Command } from 'commander';
import { readSets } from '../../engine/evaluate/archives.ts';
import { PAPER_METHODS, paperSets, paperTable } from '../../engine/evaluate/paper.ts';
import { Workbench } from '../../engine/evaluate/workbench.ts';
import { sharedCore } from '../../node/core.ts';
import { openFiles } from '../../node/files.ts';
import { addOutputOption, emitTable, type OutputOption, terminalTask } from '../output.ts';
import { addSkipBadOption, reportSets, type SkipBadOption } from '../sets.ts';

export function addPaperCommand(program: Command): void {
  const command = program
    .command('paper')
    .description("print our AUCs beside those of the WAD paper's Tables 1 and 2")
    .argument('<folder...>', 'folders that hold the Affymetrix Latin square sets, laid out as for benchmark');
  addSkipBadOption(addOutputOption(command)).action(
    async (folders: string[], options: SkipBadOption & OutputOption) => {
      const sets = paperSets(await readSets(await openFiles(folders), terminalTask));
      const workbench = new Workbench(await sharedCore());
      await workbench.add(
        sets.map((set) => ({ ...set, methods: PAPER_METHODS })),
        terminalTask,
      );
      reportSets(workbench, { ...options, needsTruth: true });
      await emitTable(await paperTable(workbench, terminalTask), options.output);
    },
  );
}
