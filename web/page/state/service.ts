import type { Scores } from '#core';
import type { InputFile } from '../../engine/files/input.ts';
import { mergeDrop } from '../../engine/infer/drop.ts';
import { rankProductSeconds } from '../../engine/methods/rank-products.ts';
import { familiar } from '../worker/blobs.ts';
import type { Context } from '../worker/context.ts';

export const scores = ({ analysis, task }: Context, method: string): Promise<Scores> => analysis.scores(method, task);

export const secondsForRankProducts = ({ analysis }: Context): number => rankProductSeconds(analysis);

export const filesAfterDrop = ({ core, task }: Context, current: InputFile[], added: InputFile[]) =>
  mergeDrop(core, familiar(current), familiar(added), task);
