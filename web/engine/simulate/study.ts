// A simulated study as names, a design and files. Every name says "simulated", so every table made from it does too.
import { range } from 'd3-array';
import type { Design } from '#core';
import { type Core, withHandles } from '../base/core.ts';
import type { Task } from '../base/task.ts';
import { tableFile } from '../export/file.ts';
import { type InputFile, inputFile } from '../files/input.ts';
import { describeSimulation, NOISES, parseSimulation, type Simulation } from './settings.ts';

const GROUPS = ['simulated A', 'simulated B'];

export const simulatedId = (row: number): string => `simulated_${row + 1}`;

/** Whether features with these ids are the simulator's, even after a download. */
export const areSimulated = (ids: readonly string[]): boolean => ids[0] === simulatedId(0);

export const simulatedTitle = ({ noise, samples, seed }: Simulation): string =>
  `Simulated ${NOISES[noise]} study, ${samples} v ${samples}, seed ${seed}`;

export function simulatedDesign({ samples }: Simulation): Design {
  const codes = new Int32Array(2 * samples).fill(1, samples);
  return { group: { name: 'group', levels: GROUPS, codes }, batches: [], covariates: [] };
}

/** The matrix, sample sheet and truth list, laid out as a set of the workbench is. */
export function simulatedFiles(core: Core, simulation: Simulation, task: Task = {}): Promise<InputFile[]> {
  const ids = range(simulation.features).map(simulatedId);
  const samples = ['A', 'B'].flatMap((group) => range(simulation.samples).map((i) => `simulated_${group}${i + 1}`));
  const groups = Array.from(simulatedDesign(simulation).group.codes, (code) => GROUPS[code]);
  const sheet = {
    columns: [
      { name: 'sample', values: samples },
      { name: 'group', values: groups },
    ],
  };
  const { labels } = core.simulatedTruth(simulation);
  return withHandles(async (own) => {
    const values = own(core.simulateValues(simulation));
    const columns = samples.map((name, column) => ({ name, values: core.matrixColumn(values, column) }));
    const matrix = { columns: [{ name: 'id', values: ids }, ...columns] };
    return [
      inputFile('simulated-matrix.tsv', await tableFile(core, matrix, 'tsv', task)),
      inputFile('samples.tsv', await tableFile(core, sheet, 'tsv', task)),
      inputFile('true.txt', new Blob(ids.flatMap((id, row) => (labels[row] ? `${id}\n` : [])))),
    ];
  });
}

export const MOST_REPLICATES = 100;

/** The same settings under consecutive seeds. */
export const replicatesOf = (simulation: Simulation, count: number): Simulation[] =>
  range(count).map((i) => parseSimulation({ ...simulation, seed: simulation.seed + i }));

export const folderOf = ({ seed }: Simulation): string => `simulated-seed-${seed}`;

/** The command that writes the same files again. */
function simulateCommand(simulation: Simulation): string {
  const options = Object.entries(simulation).map(([name, value]) => `--${name}=${value}`);
  return `foldrank simulate FOLDER ${options.join(' ')}`;
}

/** What is kept beside downloaded files, so that they are not taken for measurements. */
export const simulatedNote = (simulation: Simulation): string =>
  `These data are simulated, not measured.\n${describeSimulation(simulation)}.\n\n${simulateCommand(simulation)}\n`;
