import { sum } from 'd3-array';
import { parseSettings } from '../../engine/analysis/settings.ts';
import type { Problem } from '../../engine/base/problem.ts';
import type { InputFile } from '../../engine/files/input.ts';
import { mergeDrop } from '../../engine/infer/drop.ts';
import { readStudy } from '../../engine/infer/open-study.ts';
import { rankProductSeconds } from '../../engine/methods/rank-products.ts';
import { ranked } from '../../engine/methods/scores.ts';
import { familiar } from '../worker/blobs.ts';
import type { Context } from '../worker/context.ts';

export const scores = async ({ analysis, task }: Context, method: string) =>
  ranked(await analysis.scores(method, task));

export const secondsForRankProducts = ({ analysis }: Context): number => rankProductSeconds(analysis);

export const filesAfterDrop = ({ core, task }: Context, current: InputFile[], added: InputFile[]) =>
  mergeDrop(core, familiar(current), familiar(added), task);

/** Past this size, reading files twice would cost more than the look is worth. */
const MOST_BYTES_TRIED = 2e6;

/** The question that these files would raise as a study of their own, if they are few enough bytes to try. */
export async function questionAbout({ core, task }: Context, files: InputFile[]): Promise<Problem | undefined> {
  if (sum(files, ({ blob }) => blob.size) > MOST_BYTES_TRIED) return undefined;
  const study = await readStudy(core, familiar(files), parseSettings().reading, task);
  study.delete();
  return study.description.pending;
}
