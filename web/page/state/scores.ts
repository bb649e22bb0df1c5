// Every method's scores for the present analysis, fetched in the background, the most wanted first.

import { computed, effect, signal, untracked } from '@preact/signals';
import type { Problem } from '../../engine/base/problem.ts';
import type { Progress } from '../../engine/base/task.ts';
import { RANK_PRODUCTS_LABEL, UNASKED_SECONDS } from '../../engine/methods/rank-products.ts';
import type { RankedScores } from '../../engine/methods/scores.ts';
import { SLOW_METHOD, TEST_METHOD } from '../../engine/methods/table.ts';
import { connect, problemOf } from '../worker/client.ts';
import type * as service from './service.ts';
import { analysis, halted, opening, snapshot } from './study.ts';

const worker = connect<typeof service>('state');

export { SLOW_METHOD };

export interface Run {
  key: string;
  controller?: AbortController;
  scores?: RankedScores;
  problem?: Problem;
  /** The expected time of a run that waits to be asked for. */
  seconds?: number;
}

const runs = signal<ReadonlyMap<string, Run>>(new Map());
/** Apart from `runs`, so that progress redraws nothing but its bar. */
export const slowProgress = signal<Progress | undefined>();
/** Of whichever other method is running, once it has taken long enough to report any. */
export const otherProgress = signal<Progress | undefined>();

/** For each method that applies, all that its scores depend on. */
const keys = computed(() => {
  const { keys, settings, analysis } = snapshot.value ?? {};
  const options = Object.entries(settings?.options ?? {});
  return new Map(
    analysis?.methods
      .filter(({ obstacle }) => !obstacle)
      .map(({ id, usesOptions }) => [
        id,
        JSON.stringify([keys?.model, options.filter(([name]) => usesOptions.includes(name))]),
      ]),
  );
});

export function runOf(id: string): Run | undefined {
  const run = runs.value.get(id);
  return run && run.key === keys.value.get(id) ? run : undefined;
}

/** Undefined until they are ready, and for a method that does not apply. */
export const scoresOf = (id: string): RankedScores | undefined => runOf(id)?.scores;

function record(id: string, run: Run): void {
  runs.value = new Map(runs.peek()).set(id, run);
}

async function start(id: string, asked: boolean): Promise<void> {
  const key = keys.value.get(id) ?? '';
  const controller = new AbortController();
  const { signal } = controller;
  const report = (progress: Progress | undefined): void => {
    (id === SLOW_METHOD ? slowProgress : otherProgress).value = progress;
  };
  record(id, { key, controller });
  report(asked ? { label: RANK_PRODUCTS_LABEL, fraction: 0 } : undefined);
  let seconds = 0;
  let ending: Omit<Run, 'key'>;
  try {
    if (id === SLOW_METHOD) seconds = await worker.secondsForRankProducts({ signal });
    const wait = seconds > UNASKED_SECONDS && !asked;
    ending = wait ? { seconds } : { scores: await worker.scores({ signal, onProgress: report }, id) };
  } catch (error) {
    ending = signal.aborted ? { seconds } : { problem: problemOf(error) };
  }
  if (id !== SLOW_METHOD) report(undefined);
  if (runs.peek().get(id)?.controller === controller) record(id, { key, ...ending });
}

export const runSlowMethod = (): Promise<void> => start(SLOW_METHOD, true);

effect(() => {
  const current = [...runs.value].filter(([id, run]) => run.key === keys.value.get(id));
  if (current.length < runs.value.size) {
    for (const [id, run] of runs.value) if (!runOf(id)) run.controller?.abort();
    runs.value = new Map(current);
    return;
  }
  // One at a time, so that the user's next change never waits behind a queue of methods.
  if (opening.value || halted.value || current.some(([id, run]) => run.controller && id !== SLOW_METHOD)) return;
  const quick = [...keys.value.keys()].filter((id) => id !== SLOW_METHOD);
  const next = [TEST_METHOD, analysis.value?.order ?? '', ...quick, SLOW_METHOD].find(
    (id) => keys.value.has(id) && !runOf(id),
  );
  if (next) untracked(() => void start(next, false));
});
