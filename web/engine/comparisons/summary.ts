// Several comparisons side by side: which features differ in each, and which each has at its top.
import type { Analysis } from '../analysis/analysis.ts';
import { answerTo, testedBy } from '../analysis/answer.ts';
import type { Task } from '../base/task.ts';
import { forEachComparison } from '../export/comparisons.ts';
import { strongestFirst } from '../methods/scores.ts';
import { type HeatMap, heatMap, MOST_HEAT_MAP_FEATURES } from '../quality/heat-map.ts';

/** Plain data. */
export interface Compared {
  name: string;
  /** What a positive value means. */
  up: string;
  /** Rows of the results, at the thresholds of the settings. */
  higher: number[];
  lower: number[];
}

export function summariseComparisons(analysis: Analysis, task: Task = {}): Promise<Compared[]> {
  return forEachComparison(analysis, task, async (each, step) => {
    const { higher, lower } = answerTo(await testedBy(each, step), analysis.settings.display);
    const { name, up } = each.comparison.asked;
    return { name, up, higher, lower };
  });
}

/** One comparison's log2 fold changes, and what they are called. */
export function changesOf(analysis: Analysis, name: string): { label: string; values: Float64Array } {
  const { comparison, description } = analysis.about(name);
  return { label: `${comparison.asked.name} (${description.effect.name})`, values: description.log2fc };
}

/** The top of each comparison. Against the rest, only what is higher marks a group. */
export async function markerMap(analysis: Analysis, count: number, task: Task = {}): Promise<HeatMap> {
  const { questions, asked } = analysis.comparison;
  const each = Math.max(1, Math.min(count, Math.floor(MOST_HEAT_MAP_FEATURES / questions.length)));
  const areMarkers = asked.kind === 'rest';
  const tops = await forEachComparison(analysis, task, async (one, step) => {
    const { rank, reason } = await one.scores(one.description.order, step);
    const isWanted = (row: number): boolean => !reason[row] && (!areMarkers || (one.description.log2fc[row] ?? 0) > 0);
    return Array.from(strongestFirst(rank).filter(isWanted).subarray(0, each));
  });
  const name = areMarkers ? `The top ${each} markers of each group` : `The top ${each} of each comparison`;
  return heatMap(
    analysis,
    { list: { name, rows: [...new Set(tops.flat())] }, samples: 'modelled', clusterSamples: false },
    task,
  );
}
