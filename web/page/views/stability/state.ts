import type { Influence } from '../../../engine/stability/influence.ts';
import { DEFAULT_PERMUTATIONS, DEFAULT_RESAMPLES } from '../../../engine/stability/options.ts';
import { PERMUTED_METHODS, type PermutationFdr } from '../../../engine/stability/permutation.ts';
import type { Stability } from '../../../engine/stability/resampling.ts';
import { choice } from '../../state/choice.ts';
import { LongRun } from '../../state/long-run.ts';
import { connect } from '../../worker/client.ts';
import type * as service from './service.ts';

export const worker = connect<typeof service>('stability');

/** What the user chose. Whatever is unset, or does not suit the open study, takes its default. */
export const choices = choice<{ method?: string; top?: number; resamples: number; others?: string[] }>({
  resamples: DEFAULT_RESAMPLES,
});
export const permutations = choice(DEFAULT_PERMUTATIONS);

export const keptStability = new LongRun<Stability>();
export const keptInfluence = new LongRun<Influence[]>();
export const keptFdr = new Map(PERMUTED_METHODS.map((id) => [id, new LongRun<PermutationFdr>()]));
