import type { Analysis } from '../../../engine/analysis/analysis.ts';
import { answerOf, testedBy } from '../../../engine/analysis/answer.ts';
import { rowsOf, type Table } from '../../../engine/base/table.ts';
import type { Task } from '../../../engine/base/task.ts';
import { rankingTable } from '../../../engine/export/tables.ts';
import { TEST_METHOD } from '../../../engine/methods/table.ts';
import { pValueHistogram } from '../../../engine/quality/p-values.ts';
import type { Section } from '../../report/section.ts';
import { pValueChart } from '../quality/p-value-chart.ts';
import { contrastCharts } from './charts.ts';

const TOP_FEATURES = 50;

const HEADINGS = new Map([
  ['id', 'Feature'],
  ['symbol', 'Symbol'],
  ['log2fc', 'log2 fold change'],
  [`${TEST_METHOD}_low`, '95% from'],
  [`${TEST_METHOD}_high`, '95% to'],
  [`${TEST_METHOD}_p`, 'p'],
  [`${TEST_METHOD}_fdr`, 'FDR'],
]);

async function topTable(analysis: Analysis, task: Task): Promise<Table> {
  const { order } = analysis.description;
  const table = await rankingTable(analysis, [order, ...analysis.applicable.filter((id) => id === TEST_METHOD)], task);
  const columns = Array.from([[`${order}_rank`, 'Rank'] as const, ...HEADINGS]).flatMap(([key, name]) =>
    table.columns.filter((column) => column.name === key).map(({ values }) => ({ name, values })),
  );
  return { columns, order: Array.from(table.order ?? []).slice(0, TOP_FEATURES) };
}

export const section: Section = {
  title: 'Genes',
  order: 20,
  async write({ analysis, task }) {
    const { order } = analysis.description;
    const tested = await testedBy(analysis, task);
    const results = {
      ...tested,
      average: analysis.core.modelEffect(analysis.model).average,
      order: await analysis.scores(order, task),
    };
    const table = await topTable(analysis, task);
    const histogram = tested.test ? [pValueChart(await pValueHistogram(analysis, task))] : [];
    const caption = `The first ${rowsOf(table).length} features in the order of ${analysis.method(order).name}.`;
    return {
      blocks: [
        await answerOf(analysis, task),
        [...contrastCharts(results, rowsOf(table).slice(0, 10)), ...histogram],
        { caption, table },
      ],
    };
  },
};
