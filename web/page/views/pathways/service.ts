import { heatMap, MOST_HEAT_MAP_FEATURES } from '../../../engine/quality/heat-map.ts';
import { testSets } from '../../../engine/sets/index.ts';
import { familiesOf, setDetail, setMap } from '../../../engine/sets/overview.ts';
import { sampleScoresTable } from '../../../engine/sets/sample-scores.ts';
import type { Context } from '../../worker/context.ts';

export async function overview({ analysis, task }: Context) {
  const { sets, ...results } = await testSets(analysis, task);
  return { results, families: familiesOf(analysis, { sets, ...results }) };
}

export const detail = ({ analysis, task }: Context, set: number) => setDetail(analysis, set, task);

export const cluster = ({ analysis, task }: Context, name: string, rows: number[]) =>
  heatMap(analysis, { list: { name, rows: rows.slice(0, MOST_HEAT_MAP_FEATURES) }, clusterSamples: false }, task);

export const allScores = ({ analysis, task }: Context) => sampleScoresTable(analysis, task);

export const map = ({ analysis, task }: Context) => setMap(analysis, task);
