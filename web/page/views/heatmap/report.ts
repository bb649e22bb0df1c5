import { type HeatMapOptions, heatMap } from '../../../engine/quality/heat-map.ts';
import type { Block, Section } from '../../report/section.ts';
import { rowsNamed } from '../ranking/found.ts';
import { heatMapChart } from './heat-map-chart.ts';

export const section: Section<Partial<HeatMapOptions>> = {
  title: 'Heat map',
  order: 22,
  async write({ analysis, input, task }) {
    const blocks: Block[] = [[heatMapChart(await heatMap(analysis, input, task))]];
    for (const { name, genes } of analysis.settings.display.lists) {
      const rows = await rowsNamed(analysis, genes);
      if (rows.length > 1)
        blocks.push([heatMapChart(await heatMap(analysis, { ...input, list: { name, rows } }, task))]);
    }
    return { blocks };
  },
};
