import type { ListChange } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import { withHandles } from '../base/core.ts';
import type { Task } from '../base/task.ts';
import { addRankSums, rankSums } from '../methods/rank-products.ts';
import { SLOW_METHOD } from '../methods/table.ts';
import { requireScored, requireTop } from './options.ts';
import type { StabilityOptions } from './resampling.ts';
import { beginStep, modelWithout, ranksUnder } from './variant.ts';

/** What leaving out one sample, or one pair, does to the top list. NaN where the rest cannot be ranked. */
export interface Influence extends ListChange {
  /** The sample's name, or the pair's. */
  name: string;
  samples: string[];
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

/** Leaves out each sample in turn, or each subject or pair if there are any. The one that moves the list most comes first. */
export async function sampleInfluence(
  analysis: Analysis,
  options: Pick<StabilityOptions, 'method' | 'top'> = {},
  given: Task = {},
): Promise<Influence[]> {
  const task = analysis.bound(given);
  const { core, design, description } = analysis;
  const top = requireTop(options.top, description.ids.length);
  const { id, name } = analysis.method(options.method ?? description.order);
  const whole = await analysis.scores(id, task);
  task.signal?.throwIfAborted();
  requireScored(name, whole, top);
  const ranksWithout = id === SLOW_METHOD ? await bySubtracting(analysis, task) : byRefitting(analysis, id);
  const units = core.samplingUnits(design);
  const unit = [design.subject, design.pair].find(
    (factor) => factor && units.every((columns) => new Set(Array.from(columns, (j) => factor.codes[j])).size === 1),
  );
  const label = `Leaving out each ${unit ? (unit === design.pair ? 'pair' : 'subject') : 'sample'}`;

  const influences: Influence[] = [];
  for (const [done, columns] of units.entries()) {
    const rank = await ranksWithout(columns, await beginStep(task, label, done, units.length));
    const samples = Array.from(columns, (column) => description.samples[column] ?? '');
    influences.push({
      name: unit?.levels[unit.codes[columns[0] ?? 0] ?? -1] ?? samples.join(),
      samples,
      ...(rank ? core.listChange(whole.rank, rank, top) : { replaced: Number.NaN, rankShift: Number.NaN }),
    });
  }
  return influences.sort((a, b) => (b.replaced || 0) - (a.replaced || 0) || (b.rankShift || 0) - (a.rankShift || 0));
}
