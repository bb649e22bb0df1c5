import type { Command } from 'commander';
import { NORMALISATIONS, type Preparation, preparationSchema } from '../engine/prepare/preparation.ts';
import { asNumber, choice } from './arguments.ts';

export type PreparationOptions = Partial<Omit<Preparation, 'excluded'>> & { exclude?: Preparation['excluded'] };

function asExclusion(text: string, earlier: Preparation['excluded'] = []): Preparation['excluded'] {
  const [sample = '', ...reason] = text.split('=');
  return [...earlier, { sample: sample.trim(), reason: reason.join('=').trim() }];
}

const asGenes = (text: string): Preparation['referenceGenes'] =>
  text === 'all' ? text : text.split(',').filter((gene) => gene.trim() && gene !== 'none');

export function addPreparationOptions(command: Command): Command {
  return command
    .option(
      '--floor <number>',
      'raise linear values to this before the logarithm (default: 1 for intensities, less for ratios and TPM)',
      asNumber,
    )
    .option('--exclude <sample[=reason]>', 'leave a sample out; repeat for each', asExclusion)
    .addOption(choice('--normalise <method>', 'between samples (default: as the samples need)', NORMALISATIONS))
    .option('--drop-lowest <share>', 'leave out this share of features, by mean value, such as 0.25', asNumber)
    .option('--no-count-filter', 'counts: keep features with few counts')
    .option('--positive-controls', 'NanoString: scale lanes to the positive controls (default: for raw counts)')
    .option('--no-positive-controls', 'NanoString: do not scale lanes to the positive controls')
    .option('--housekeeping', 'NanoString: scale lanes to the housekeeping genes (default: for raw counts)')
    .option('--no-housekeeping', 'NanoString: do not scale lanes to the housekeeping genes')
    .option(
      '--reference-genes <genes>',
      "normalise to these, with commas between, or to all (default: geNorm's choice)",
      asGenes,
    )
    .option('--background', 'NanoString: model the background (default: for raw counts)')
    .option('--no-background', 'NanoString: leave the background in, and keep probes that do not pass it')
    .option(
      '--calibrate <column>',
      'remove what differs between runs of one specimen, named in this column, by RUV-III',
    )
    .option('--calibration-factors <count>', 'how many factors that removes (default: up to 3)', asNumber);
}

export function preparationFromOptions(options: PreparationOptions): {
  [Name in keyof Preparation]?: Preparation[Name] | undefined;
} {
  const names = Object.keys(preparationSchema.shape) as (keyof PreparationOptions)[];
  return { ...Object.fromEntries(names.map((name) => [name, options[name]])), excluded: options.exclude };
}
