import type { Prediction } from '../../../engine/analysis/predict.ts';
import { scoreTable } from '../../../engine/signature/tables.ts';
import { describePrediction, RESEARCH_ONLY } from '../../../engine/signature/wording.ts';
import type { Section } from '../../report/section.ts';
import { assessmentBlocks } from '../signature/charts.ts';

export const section: Section<Prediction> = {
  title: 'A locked signature in these samples',
  order: 45,
  async write({ input }) {
    if (!input) return undefined;
    const { locked, cautions, notices, validation } = input;
    return {
      blocks: [
        ...[...cautions, ...notices].map(({ text }) => text),
        [...describePrediction(locked, validation), RESEARCH_ONLY].join(' '),
        ...(validation ? assessmentBlocks(validation) : []),
        { caption: 'The scores.', table: scoreTable(input) },
      ],
    };
  },
};
