import { computed } from '@preact/signals';
import type { Tested } from '../../../engine/analysis/answer.ts';
import type { RankedScores } from '../../../engine/methods/scores.ts';
import { scoresOf } from '../../state/scores.ts';
import { snapshot } from '../../state/study.ts';
import type { Means } from '../../worker/messages.ts';

/** What the table and its plots cannot do without, all from one analysis. */
export interface Results extends Tested {
  means: Means;
  /** The scores of the method that gives the order. */
  order: RankedScores;
}

const order = computed(() => scoresOf(snapshot.value?.analysis?.order ?? ''));
const test = computed(() => scoresOf(snapshot.value?.analysis?.test ?? ''));

/** Enough for the answer in words, which does not wait for the order. Undefined while the test is on its way. */
export const tested = computed((): Tested | undefined => {
  const { analysis, comparison } = snapshot.value ?? {};
  if (!analysis || !comparison) return undefined;
  const testApplies = analysis.methods.some(({ id, obstacle }) => id === analysis.test && !obstacle);
  return testApplies && !test.value ? undefined : { analysis, comparison, test: test.value };
});

/** Undefined while any part is still on its way. */
export const results = computed((): Results | undefined => {
  const means = snapshot.value?.means;
  return tested.value && means && order.value && { ...tested.value, means, order: order.value };
});
