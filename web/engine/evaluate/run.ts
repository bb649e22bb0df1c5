import { sum } from 'd3-array';
import type { Session } from '../analysis/session.ts';
import type { Settings } from '../analysis/settings.ts';
import type { Core } from '../base/core.ts';
import { checkpoint, stepOf, type Task } from '../base/task.ts';
import { counted } from '../base/text.ts';
import type { InputFile } from '../files/input.ts';
import { rankProductSeconds, UNASKED_SECONDS } from '../methods/rank-products.ts';
import { isGeneral, METHODS, SLOW_METHOD } from '../methods/table.ts';
import { DEFAULT_FLOOR } from '../prepare/preparation.ts';
import { type PairAnalysis, pairAnalyses } from './pairs.ts';
import { countLabelled, MOST_TOP, type SetResults } from './set.ts';

export interface Run {
  files: InputFile[];
  settings: Settings;
  /** Unset for all of them, bar rank products where those would take long. */
  methods?: readonly string[] | undefined;
}

export const methodIds = (core: Core): string[] => core.methodTable().map((method) => method.id);

/** What the first pair tells of the whole set. */
function emptyResults({ analysis, pairs, notices }: PairAnalysis): SetResults {
  return {
    ids: analysis.dataset.ids,
    truth: analysis.study.description.truth,
    content: '',
    pairs: [],
    comparison: pairs === 1 ? analysis.comparison.asked.phrase : `${counted(pairs, 'pair')} of groups`,
    results: new Map(),
    obstacles: new Map(),
    postponed: [],
    notices,
  };
}

function postponeSlowMethods(set: SetResults, { analysis, pairs }: PairAnalysis): void {
  const seconds = analysis.applicable.includes(SLOW_METHOD) ? pairs * rankProductSeconds(analysis) : 0;
  if (seconds <= UNASKED_SECONDS) return;
  set.postponed.push(SLOW_METHOD);
  set.obstacles.set(SLOW_METHOD, `It would take about ${Math.round(seconds)} s, so it runs only when asked for.`);
}

async function addResult(set: SetResults, method: string, { analysis, pairs, task }: PairAnalysis): Promise<void> {
  const { core } = analysis;
  const obstacle = set.obstacles.get(method) ?? analysis.method(method).obstacle;
  if (obstacle) {
    // A mean over only some of the pairs could not be set beside the other methods'.
    set.results.delete(method);
    set.obstacles.set(method, obstacle);
    return;
  }
  const ranks = await analysis.datasetRanks(method, task);
  const result = set.results.get(method) ?? { tops: [], evaluations: [], ranks: pairs === 1 ? ranks : undefined };
  result.tops.push(core.topFeatures(ranks, MOST_TOP));
  if (set.truth) result.evaluations.push(core.evaluateRanking(ranks, set.truth));
  set.results.set(method, result);
}

/** Sums that change with any value, group or term, but by far less than their last digit with the order of adding. */
function contentOf({ analysis: { core, model, study, prepared } }: PairAnalysis): string {
  const { estimate, variance } = core.modelEffect(model);
  const isTrue = (row: number): boolean => study.description.truth?.[prepared.description.features[row] ?? 0] === 1;
  const judged = countLabelled(study.description.truth, 0);
  const totals = [estimate, variance, estimate.filter((_, row) => isTrue(row))].map((values) => sum(values, Math.abs));
  return [estimate.length, judged, ...totals.map((total) => total.toPrecision(9))].join(' ');
}

/** Ranks one data set by each method, for every pair of its groups. */
export async function runSet(session: Session, { files, settings, methods }: Run, task: Task): Promise<SetResults> {
  const wanted = methods ?? METHODS.filter(isGeneral).map(({ id }) => id);
  const contents: string[] = [];
  const floored: number[] = [];
  let set: SetResults | undefined;
  // A set comes prepared, and gets only the terms that are asked for. The papers floor every linear value at 1.
  const { normalise = 'none', floor = DEFAULT_FLOOR } = settings.preparation ?? {};
  const { subject = null, adjust = [] } = settings.comparison ?? {};
  const asGiven = {
    ...settings,
    preparation: { ...settings.preparation, normalise, floor },
    comparison: { ...settings.comparison, subject, adjust },
  };
  for await (const pair of pairAnalyses(session, files, asGiven, task)) {
    const { comparison, prepared } = pair.analysis;
    set ??= emptyResults(pair);
    if (!methods && set.pairs.length === 0) postponeSlowMethods(set, pair);
    contents.push(contentOf(pair));
    set.pairs.push([comparison.a.name, comparison.b.name]);
    if (prepared.description.floored) floored.push(prepared.description.floored.share);
    for (const [done, method] of wanted.entries()) {
      const part = stepOf(pair.task, done, wanted.length);
      await checkpoint(part, 'Ranking', 0);
      await addResult(set, method, { ...pair, task: part });
    }
  }
  if (!set) throw new Error('A set has at least one pair of groups');
  return {
    ...set,
    content: contents.sort().join(),
    floored: floored.length > 0 ? session.core.meanOf(Float64Array.from(floored)) : undefined,
  };
}
