import { descending } from 'd3-array';
import type { ListChange } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import { withHandles } from '../base/core.ts';
import type { Task } from '../base/task.ts';
import { addRankSums, rankSums } from '../methods/rank-products.ts';
import { SLOW_METHOD } from '../methods/table.ts';
import { defaultLeftOut, requireScored, requireTop } from './options.ts';
import type { StabilityOptions } from './resampling.ts';
import { beginStep, modelWithout, ranksUnder } from './variant.ts';

/** What leaving out one sample, or one pair, does to the top list. NaN where the rest cannot be ranked, or were not. */
export interface Influence extends ListChange {
  /** The sample's name, or the pair's. */
  name: string;
  samples: string[];
  /** False if it pulls so little on the list that the study was not ranked without it. */
  tried: boolean;
}

type RanksWithout = (columns: Uint32Array, task: Task) => Promise<Float64Array | undefined>;

const byRefitting =
  (analysis: Analysis, method: string): RanksWithout =>
  (columns, task) =>
    withHandles((own) => ranksUnder(analysis, modelWithout(analysis, columns, own), method, task));

/** Rank sums are exact, so taking away a sample's comparisons costs three runs in all, not one for each sample. */
async function bySubtracting({ core, model, prepared }: Analysis, task: Task): Promise<RanksWithout> {
  const comparisons = core.rankProductComparisons(model);
  const whole = await rankSums(core, prepared.values, comparisons, task);
  return async (columns, step) => {
    const isLeftOut = (at: number): boolean => columns.includes(comparisons[at] ?? -1);
    const lost = comparisons.filter((_, at) => isLeftOut(at) || isLeftOut(at ^ 1));
    if (lost.length === comparisons.length) return undefined;
    const rest = structuredClone(whole);
    addRankSums(rest, await rankSums(core, prepared.values, lost, step), -1);
    return core.scoreRankSums(rest).rank;
  };
}

/** Which of the units are the `most` that pull hardest on the top list. */
function hardestPulling(
  { core, model }: Analysis,
  units: Uint32Array[],
  rank: Float64Array,
  top: number,
  most: number,
) {
  if (units.length <= most) return units.map(() => true);
  const pulls = core.unitPulls(model, units, rank, top);
  const least = pulls.toSorted(descending)[most - 1] ?? 0;
  return Array.from(pulls, (pull) => pull >= least);
}

/**
 * Leaves out each sample in turn, or each subject or pair if there are any. The one that moves the list most comes first.
 * A large study is ranked only without those that pull hardest, so that time is linear in its size. `resamples` can only
 * raise their number.
 */
export async function sampleInfluence(
  analysis: Analysis,
  options: Pick<StabilityOptions, 'method' | 'top' | 'resamples'> = {},
  given: Task = {},
): Promise<Influence[]> {
  const task = analysis.bound(given);
  const { core, design, description } = analysis;
  const top = requireTop(options.top, description.ids.length);
  const { id, name } = analysis.method(options.method ?? description.order);
  const whole = await analysis.scores(id, task);
  task.signal?.throwIfAborted();
  requireScored(name, whole, top);
  const units = core.samplingUnits(design);
  const usual = id === SLOW_METHOD ? units.length : defaultLeftOut(description.ids.length * description.samples.length);
  const most = Math.max(usual, Math.ceil(options.resamples || 0));
  const isTried = hardestPulling(analysis, units, whole.rank, top, most);
  const ranksWithout = id === SLOW_METHOD ? await bySubtracting(analysis, task) : byRefitting(analysis, id);
  const unit = [design.subject, design.pair].find(
    (factor) => factor && units.every((columns) => new Set(Array.from(columns, (j) => factor.codes[j])).size === 1),
  );
  const label = `Leaving out each ${unit ? (unit === design.pair ? 'pair' : 'subject') : 'sample'}`;

  const influences: Influence[] = [];
  const steps = isTried.filter(Boolean).length;
  let done = 0;
  for (const [at, columns] of units.entries()) {
    const tried = isTried[at] ?? false;
    const rank = tried && (await ranksWithout(columns, await beginStep(task, label, done++, steps)));
    const samples = Array.from(columns, (column) => description.samples[column] ?? '');
    influences.push({
      name: unit?.levels[unit.codes[columns[0] ?? 0] ?? -1] ?? samples.join(),
      samples,
      tried,
      ...(rank ? core.listChange(whole.rank, rank, top) : { replaced: Number.NaN, rankShift: Number.NaN }),
    });
  }
  return influences.sort((a, b) => (b.replaced || 0) - (a.replaced || 0) || (b.rankShift || 0) - (a.rankShift || 0));
}
