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
  return { label: `${comparison.asked.name} (${description.effect.heading})`, values: description.log2fc };
}

/** The top of each comparison, among the features that differ if any does. Against the rest, only what is higher marks a group. */
export async function markerMap(analysis: Analysis, count: number, task: Task = {}): Promise<HeatMap> {
  const { questions, asked } = analysis.comparison;
  const each = Math.max(1, Math.min(count, Math.floor(MOST_HEAT_MAP_FEATURES / questions.length)));
  const areMarkers = asked.kind === 'rest';
  const found = (await summariseComparisons(analysis, task)).map(
    ({ higher, lower }) => new Set(areMarkers ? higher : [...higher, ...lower]),
  );
  const isAnyFound = found.some(({ size }) => size > 0);
  const tops = await forEachComparison(analysis, task, async (one, step) => {
    const { rank, reason } = await one.scores(one.description.order, step);
    const differing = found[questions.indexOf(one.comparison.asked)];
    return Array.from(
      strongestFirst(rank)
        .filter((row) => (isAnyFound ? differing?.has(row) : !reason[row]))
        .subarray(0, each),
    );
  });
  const whose = areMarkers ? 'that are higher in each group' : 'that differ in each comparison';
  const name = isAnyFound ? `Up to ${each} ${whose}` : `The top ${each} of each comparison, though none differs`;
  return heatMap(
    analysis,
    { list: { name, rows: [...new Set(tops.flat())] }, samples: 'modelled', clusterSamples: false },
    task,
  );
}
