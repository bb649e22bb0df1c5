import { computed } from '@preact/signals';
import type { Scores } from '#core';
import type { AnalysisDescription } from '../../../engine/analysis/analysis.ts';
import { TEST_METHOD } from '../../../engine/methods/table.ts';
import type { Comparison } from '../../../engine/model/comparison.ts';
import { scoresOf } from '../../state/scores.ts';
import { snapshot } from '../../state/study.ts';

/** What the table and its plots cannot do without, all from one analysis. */
export interface Results {
  analysis: AnalysisDescription;
  comparison: Comparison;
  average: Float64Array;
  /** The scores of the method that gives the order. */
  order: Scores;
  /** The moderated t, where it applies. */
  test: Scores | undefined;
}

const order = computed(() => scoresOf(snapshot.value?.analysis?.order ?? ''));
const test = computed(() => scoresOf(TEST_METHOD));

/** Undefined while any part is still on its way. */
export const results = computed((): Results | undefined => {
  const { analysis, comparison, average } = snapshot.value ?? {};
  if (!analysis || !comparison || !average || !order.value) return undefined;
  const testApplies = analysis.methods.some(({ id, obstacle }) => id === TEST_METHOD && !obstacle);
  if (testApplies && !test.value) return undefined;
  return { analysis, comparison, average, order: order.value, test: test.value };
});
