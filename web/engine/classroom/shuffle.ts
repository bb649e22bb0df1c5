// Shuffled labels live only here, in a model that is freed at once. They never enter a study's settings, so no
// ranking, report or saved analysis can hold them.

import type { Design, Evaluation, Question, Scores } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import { type Core, withHandles } from '../base/core.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { scoreBy } from '../methods/run-method.ts';
import { onDataset, scoredRanks } from '../methods/scores.ts';
import { TEST_METHOD } from '../methods/table.ts';

export interface Shuffle {
  seed: number;
  /** The columns of the matrix that were given the other group's label. */
  moved: number[];
  /** How many columns are in either group. */
  compared: number;
}

const MOST_SHUFFLES = 100;

/**
 * Shuffles A and B within each pair and batch, never giving the true labels or their mirror image. `seed` counts
 * through shuffles of which none repeats or mirrors another, and then comes round again.
 */
export function shuffledDesign(
  core: Core,
  design: Design,
  question: Question,
  seed: number,
): { design: Design; shuffle: Shuffle } {
  const real = design.group.codes;
  const drawn = core.drawLabellings(design, question, MOST_SHUFFLES, 1);
  const codes = drawn[seed % drawn.length] ?? real;
  const moved = [...real.keys()].filter((column) => codes[column] !== real[column]);
  const compared = real.filter((code) => question.contrasts[0]?.[code]).length;
  return { design: { ...design, group: { ...design.group, codes } }, shuffle: { seed, moved, compared } };
}

/** A study's results under one labelling. Every column has one value for each prepared feature. */
export interface Outcome {
  log2fc: Float64Array;
  rank: Float64Array;
  /** The moderated t's, where it applies. */
  test: Pick<Scores, 'p' | 'fdr'>;
  /** Set when the study has a truth list. */
  evaluation: Evaluation | undefined;
}

export interface NullComparison {
  shuffle: Shuffle;
  real: Outcome;
  shuffled: Outcome;
}

function outcomeOf(analysis: Analysis, log2fc: Float64Array, scores: Scores, test: Scores | undefined): Outcome {
  const { truth } = analysis.study.description;
  const rank = scoredRanks(scores);
  const { features } = analysis.prepared.description;
  const evaluation = truth && analysis.core.evaluateRanking(onDataset(rank, features, truth.length), truth);
  return { log2fc, rank: scores.rank, test: { p: test?.p, fdr: test?.fdr }, evaluation };
}

/** The study's results beside those of one shuffle, ranked by `method` and tested by the moderated t. */
export async function compareWithNull(
  analysis: Analysis,
  method: string,
  seed: number,
  given: Task = {},
): Promise<NullComparison> {
  const task = analysis.bound(given);
  const { core, description } = analysis;
  const { design, shuffle } = shuffledDesign(core, analysis.design, analysis.question, seed);
  const outcome = async (log2fc: Float64Array, score: (id: string) => Promise<Scores>): Promise<Outcome> =>
    outcomeOf(
      analysis,
      log2fc,
      await score(method),
      analysis.method(TEST_METHOD).obstacle ? undefined : await score(TEST_METHOD),
    );

  const real = await outcome(description.log2fc, (id) => analysis.scores(id, task));
  return withHandles(async (own) => {
    const model = own(core.refitModel(analysis.model, design));
    const shuffled = await outcome(core.reportedEstimates(model), async (id) => {
      await checkpoint(task, 'Ranking under shuffled labels', 0);
      return scoreBy(id, analysis.methodInput(model), task);
    });
    return { shuffle, real, shuffled };
  });
}
