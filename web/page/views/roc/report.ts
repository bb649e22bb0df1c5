import type { Evaluation } from '#core';
import { type Table, tableOf } from '../../../engine/base/table.ts';
import { rocChart } from '../../plot/roc.ts';
import type { Section } from '../../report/section.ts';

/** As the ROC view shows it: in per cent, with the best first. */
function accuracyTable(judged: { name: string; evaluation: Evaluation }[]): Table {
  return tableOf(
    judged.toSorted((a, b) => b.evaluation.auc - a.evaluation.auc),
    [
      ['Method', ({ name }) => name],
      ['AUC (%)', ({ evaluation }) => 100 * evaluation.auc],
      ['95% from', ({ evaluation }) => 100 * evaluation.aucLow],
      ['95% to', ({ evaluation }) => 100 * evaluation.aucHigh],
      ['SPA at 0.01 (%)', ({ evaluation }) => 100 * evaluation.spa01],
      ['SPA at 0.05 (%)', ({ evaluation }) => 100 * evaluation.spa05],
      ['Youden (%)', ({ evaluation }) => 100 * evaluation.youden],
    ],
  );
}

export const section: Section = {
  title: 'Against the truth list',
  order: 60,
  async write({ analysis, methods, task }) {
    if (!analysis.study.description.truth) return undefined;
    const judged = [];
    for (const id of methods)
      judged.push({ id, name: analysis.method(id).name, evaluation: await analysis.evaluate(id, task) });
    const curves = judged.map(({ id, name, evaluation }) => ({ id, name, curve: evaluation.curve }));
    const figures = [rocChart({ curves }), rocChart({ curves, logAxis: true })];
    return {
      blocks: [figures, { caption: 'How well each method finds the true features.', table: accuracyTable(judged) }],
    };
  },
};
