import type { FeatureStability, RankTally, Reproducibility } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import { withHandles } from '../base/core.ts';
import { ProblemError, requireCount } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { DEFAULT_RESAMPLES, mostResamples, requireScored, requireTop } from './options.ts';
import { beginStep, modelWithout, ranksUnder } from './variant.ts';

export interface StabilityOptions {
  /** The method whose features are followed one by one; the analysis' order when unset. */
  method?: string | undefined;
  /** Further methods, for their reproducibility alone. */
  others?: readonly string[] | undefined;
  /** K, the length of the top list. */
  top?: number | undefined;
  resamples?: number | undefined;
}

export interface MethodReproducibility extends Reproducibility {
  id: string;
  name: string;
}

/** Plain data. Each column has one value for each prepared feature. */
export interface Stability extends FeatureStability {
  /** The method that was followed. */
  method: MethodReproducibility;
  /** Its ranks in the whole study. */
  rank: Float64Array;
  top: number;
  /** The share of a top list that an unrelated one would hold. */
  chance: number;
  /** False when the study is too small to halve, so that the resamples overlap. */
  halves: boolean;
  /** All the methods, most reproducible first. */
  methods: MethodReproducibility[];
}

/** Fits each of the resamples once, and tallies every method that can rank them all. */
function tallyTogether(
  analysis: Analysis,
  leftOut: Uint32Array[],
  tallies: Map<string, RankTally>,
  task: Task,
): Promise<void> {
  return withHandles(async (own) => {
    const models = leftOut.map((columns) => modelWithout(analysis, columns, own));
    for (const [id, tally] of tallies) {
      const ranks = [];
      for (const model of models) ranks.push(await ranksUnder(analysis, model, id, task));
      if (ranks.every((rank) => rank !== undefined)) analysis.core.tallyRanks(tally, ranks);
    }
  });
}

const agreement = ({ halfToHalf, retained }: Reproducibility): number =>
  Number.isNaN(halfToHalf.mean) ? retained.mean || 0 : halfToHalf.mean;

/** How well the top list survives resampling. The settings' seed decides the resamples. */
export async function resampleStability(
  analysis: Analysis,
  options: StabilityOptions = {},
  given: Task = {},
): Promise<Stability> {
  const task = analysis.bound(given);
  const { core, design, description, settings } = analysis;
  const features = description.ids.length;
  const top = requireTop(options.top, features);
  const most = mostResamples(features);
  const count = requireCount(
    'The number of resamples',
    options.resamples ?? Math.min(most, DEFAULT_RESAMPLES),
    2,
    most,
  );
  const followed = analysis.method(options.method ?? description.order);
  const methods = new Set([followed, ...(options.others ?? []).map((id) => analysis.method(id))]);
  const whole = await analysis.scores(followed.id, task);
  task.signal?.throwIfAborted();
  const scored = requireScored(followed.name, whole, top);
  const { leftOut, halves } = core.drawResamples(design, analysis.question, count, settings.seed);

  return withHandles(async (own) => {
    const tallies = new Map<string, RankTally>();
    for (const { id } of methods) {
      const { rank } = await analysis.scores(id, task);
      task.signal?.throwIfAborted();
      tallies.set(id, own(core.newRankTally(rank, top, id === followed.id)));
    }
    const together = halves ? 2 : 1;
    for (let done = 0; done < leftOut.length; done += together) {
      const step = await beginStep(task, 'Ranking the resamples', done, leftOut.length);
      await tallyTogether(analysis, leftOut.slice(done, done + together), tallies, step);
    }

    const results = Array.from(tallies, ([id, tally]) => ({
      tally,
      summary: { id, name: analysis.method(id).name, ...core.reproducibility(tally) },
    }));
    const [first] = results;
    if (!first?.summary.resamples) {
      throw new ProblemError({
        cause: `${followed.name} cannot apply to the resamples, which are smaller than the study.`,
        remedy: 'Follow another method.',
      });
    }
    return {
      ...core.featureStability(first.tally),
      method: first.summary,
      rank: whole.rank,
      top,
      chance: top / scored,
      halves,
      methods: results.map(({ summary }) => summary).sort((a, b) => agreement(b) - agreement(a)),
    };
  });
}
