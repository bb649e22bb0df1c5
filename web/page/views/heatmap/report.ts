import { type HeatMapOptions, heatMap } from '../../../engine/quality/heat-map.ts';
import type { Section } from '../../report/section.ts';
import { heatMapChart } from './heat-map-chart.ts';

export const section: Section<Partial<HeatMapOptions>> = {
  title: 'Heat map',
  order: 22,
  write: async ({ analysis, input, task }) => ({ blocks: [[heatMapChart(await heatMap(analysis, input, task))]] }),
};
