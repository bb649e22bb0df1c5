import { answerOf, differing, testedBy } from '../../../engine/analysis/answer.ts';
import type { Table } from '../../../engine/base/table.ts';
import { ranked } from '../../../engine/methods/scores.ts';
import { pValueHistogram } from '../../../engine/quality/p-values.ts';
import { pValueChart } from '../../plot/p-values.ts';
import type { Block, Section } from '../../report/section.ts';
import { contrastCharts, MOST_LABELS } from './charts.ts';
import { featureColumns } from './columns.ts';
import { fullNames, rowsNamed } from './found.ts';
import type { Results } from './results.ts';
import { passingFirst } from './rows.ts';

const TOP_FEATURES = 50;

export const section: Section = {
  title: 'Genes',
  order: 20,
  async write({ analysis, task }) {
    const {
      core,
      model,
      description,
      settings: { display },
    } = analysis;
    const tested = await testedBy(analysis, task);
    const results: Results = {
      ...tested,
      means: core.modelEffect(model),
      order: ranked(await analysis.scores(description.order, task)),
    };
    const order = results.order.rows;
    const [all, rule] = [Array.from(order), differing(tested, display)];
    const columns = featureColumns(results, await fullNames(analysis), false).filter(
      ({ key, isOptional }) => !isOptional && key !== 'fold',
    );
    const tableOf = (rows: number[]): Table => ({
      columns: [
        { name: 'Rank', values: rows.map((row) => results.order.rank[row]) },
        ...columns.map(({ name, text }) => ({ name, values: rows.map(text) })),
      ],
    });
    const labelled = Array.isArray(display.labelled)
      ? await rowsNamed(analysis, display.labelled)
      : passingFirst(order, rule, display.labelled);
    const histogram = tested.test ? [pValueChart(await pValueHistogram(analysis, task))] : [];
    const top = all.slice(0, TOP_FEATURES);
    const blocks: Block[] = [
      await answerOf(analysis, task),
      [...contrastCharts(results, display, labelled.slice(0, MOST_LABELS)), ...histogram],
      {
        caption: `The first ${top.length} features in the order of ${analysis.method(description.order).name}.`,
        table: tableOf(top),
      },
    ];
    const passing = all.filter((row) => rule?.includes(row));
    if (passing.length <= TOP_FEATURES && passing.some((row) => !top.includes(row)))
      blocks.push({ caption: `Every feature at ${rule?.rule}.`, table: tableOf(passing) });
    for (const { name, genes } of display.lists) {
      const rows = new Set(await rowsNamed(analysis, genes));
      blocks.push({ caption: `The list “${name}”.`, table: tableOf(all.filter((row) => rows.has(row))) });
    }
    return { blocks };
  },
};
