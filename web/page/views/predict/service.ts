import { predict } from '../../../engine/analysis/predict.ts';
import type { InputFile } from '../../../engine/files/input.ts';
import { readSignature } from '../../../engine/signature/lock.ts';
import type { Context } from '../../worker/context.ts';

export const apply = async ({ core, opened, task }: Context, file: InputFile, standardise: boolean) =>
  predict(core, opened, await readSignature(file), { standardise }, task);
