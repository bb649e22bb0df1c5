import { assessQuality } from '../../../engine/quality/index.ts';
import { pValueHistogram } from '../../../engine/quality/p-values.ts';
import { adjustedComponents } from '../../../engine/quality/survey.ts';
import type { Context } from '../../worker/context.ts';

export const quality = ({ core, opened, task }: Context) => assessQuality(core, opened, task);

export const pValues = ({ analysis, task }: Context) => pValueHistogram(analysis, task);

export const adjusted = ({ analysis, task }: Context) => adjustedComponents(analysis, task);
