import { signatureOf } from '../../../engine/analysis/signature.ts';
import type { Context } from '../../worker/context.ts';

export const build = ({ analysis, task }: Context) => signatureOf(analysis, task);
