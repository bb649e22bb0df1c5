import { rankProductSeconds } from '../../../engine/methods/rank-products.ts';
import { sampleInfluence } from '../../../engine/stability/influence.ts';
import { permutationFdr } from '../../../engine/stability/permutation.ts';
import { resampleStability, type StabilityOptions } from '../../../engine/stability/resampling.ts';
import type { Context } from '../../worker/context.ts';

export const stability = ({ analysis, task }: Context, options: StabilityOptions) =>
  resampleStability(analysis, options, task);

export const influence = ({ analysis, task }: Context, options: StabilityOptions) =>
  sampleInfluence(analysis, options, task);

export const fdr = ({ analysis, task }: Context, method: string, permutations: number) =>
  permutationFdr(analysis, method, { permutations }, task);

/** For one run of rank products on the whole study. */
export const rankProductTime = ({ analysis }: Context): number => rankProductSeconds(analysis);
