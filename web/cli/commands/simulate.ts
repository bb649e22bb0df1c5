import { join } from 'node:path';
import type { Command } from 'commander';
import { requireCount } from '../../engine/base/problem.ts';
import { DEFAULT_SIMULATION, describeSimulation, parseSimulation, RANGES } from '../../engine/simulate/settings.ts';
import { folderOf, MOST_REPLICATES, replicatesOf, simulatedFiles } from '../../engine/simulate/study.ts';
import { sharedCore } from '../../node/core.ts';
import { asNumber } from '../arguments.ts';
import { note, terminalTask } from '../output.ts';
import { fillFolder } from '../output-folder.ts';

const MEANINGS: Record<keyof typeof RANGES, string> = {
  features: 'features in all',
  samples: 'samples in each group',
  changed: 'features that truly differ',
  effect: 'their mean absolute log2 fold change',
  brightness: 'how far they tend to be dim or bright',
  biological: 'standard deviation between subjects',
  degradation: 'a cartoon of FFPE damage',
  seed: 'fixes the random draws',
};

async function simulate(folder: string, { replicates, ...given }: { replicates?: number }): Promise<void> {
  const simulation = parseSimulation(given);
  requireCount('The number of replicates', replicates ?? 1, 1, MOST_REPLICATES);
  const studies = replicatesOf(simulation, replicates ?? 1);
  async function* files(): AsyncGenerator<{ name: string; blob: Blob }> {
    for (const study of studies) {
      for (const { name, blob } of await simulatedFiles(await sharedCore(), study, terminalTask))
        yield { name: replicates === undefined ? name : join(folderOf(study), name), blob };
    }
  }
  await fillFolder(folder, files());
  note(`Wrote simulated data to ${folder}: ${describeSimulation(simulation)}.`);
}

export function addSimulateCommand(program: Command): void {
  const command = program
    .command('simulate')
    .description('write a simulated study with known answers: a matrix, a sample sheet and a truth list')
    .argument('<folder>', 'a new or empty folder')
    .option('--noise <kind>', 'rma or mas5', DEFAULT_SIMULATION.noise);
  for (const name of Object.keys(RANGES) as (keyof typeof RANGES)[]) {
    const { min, max } = RANGES[name];
    command.option(
      `--${name} <number>`,
      `${MEANINGS[name]}, from ${min} to ${max}`,
      asNumber,
      DEFAULT_SIMULATION[name],
    );
  }
  command
    .option('--replicates <count>', 'write so many studies, with consecutive seeds, in a sub-folder each', asNumber)
    .action(simulate);
}
