import { columnSurvival, featureSurvival } from '../../../engine/survival/curves.ts';
import type { Context } from '../../worker/context.ts';

export const ofFeature = ({ analysis }: Context, row: number, parts: number) => featureSurvival(analysis, row, parts);

export const ofColumn = ({ analysis }: Context, column: string | undefined, parts: number) =>
  columnSurvival(analysis, column, parts);
