import { computed } from '@preact/signals';
import type { Scores } from '#core';
import type { Tested } from '../../../engine/analysis/answer.ts';
import { scoresOf } from '../../state/scores.ts';
import { snapshot } from '../../state/study.ts';
import type { Means } from '../../worker/messages.ts';

/** What the table and its plots cannot do without, all from one analysis. */
export interface Results extends Tested {
  means: Means;
  /** The scores of the method that gives the order. */
  order: Scores;
}

const order = computed(() => scoresOf(snapshot.value?.analysis?.order ?? ''));
const test = computed(() => scoresOf(snapshot.value?.analysis?.test ?? ''));

/** Undefined while any part is still on its way. */
export const results = computed((): Results | undefined => {
  const { analysis, comparison, means } = snapshot.value ?? {};
  if (!analysis || !comparison || !means || !order.value) return undefined;
  const testApplies = analysis.methods.some(({ id, obstacle }) => id === analysis.test && !obstacle);
  if (testApplies && !test.value) return undefined;
  return { analysis, comparison, means, order: order.value, test: test.value };
});
