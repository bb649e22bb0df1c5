import { transfer } from 'comlink';
import type { Matrix, Model, RankSums, Scores } from '#core';
import type { Core } from '../base/core.ts';
import { checkpoint, type Task } from '../base/task.ts';

export const RANK_PRODUCTS_LABEL = 'Computing rank products';
/** The time to rank one feature in one comparison, on one core of a current laptop. */
const SECONDS_PER_RANK = 15e-9;
/** About a tenth of a second, so that a cancel is heard promptly. */
const RANKS_PER_CHUNK = 6e6;
/** Each chunk has a fixed cost of a few comparisons, which this keeps small beside its work. */
const FEWEST_COMPARISONS_PER_CHUNK = 32;

/** A run that is expected to take longer than this waits to be asked for. */
export const UNASKED_SECONDS = 10;

/** A worker holds a block of 32 columns twice over, and about as much again that awaits collection. */
const BYTES_PER_FEATURE = 800;
/** Sending a column costs about half of what a comparison does, so pairs, which share none, stay at home. */
const FEWEST_USES_OF_A_COLUMN = 8;

function coresFor(core: Core, features: number, comparisons: number, columns: number): number {
  if (2 * comparisons < FEWEST_USES_OF_A_COLUMN * columns) return 1;
  const seconds = features * comparisons * SECONDS_PER_RANK;
  return core.pool.width({ seconds, bytesPerWorker: features * BYTES_PER_FEATURE });
}

/** A rough estimate, for the cores that would be used. */
export function rankProductSeconds({
  core,
  model,
  description,
}: {
  core: Core;
  model: Model;
  description: { ids: string[] };
}): number {
  const { columnsA, columnsB } = core.modelSummary(model);
  const [ranks, features] = [core.rankProductWork(model), description.ids.length];
  return (ranks * SECONDS_PER_RANK) / coresFor(core, features, ranks / features, columnsA.length + columnsB.length);
}

export const emptyRankSums = (features: number): RankSums => ({
  up: new Float64Array(features),
  down: new Float64Array(features),
  count: new Float64Array(features),
});

/** Adds `part` into `total`, or takes it away. The sums are whole numbers, so neither the chunking nor the order matters. */
export function addRankSums(total: RankSums, part: RankSums, sign: 1 | -1 = 1): void {
  for (const name of ['up', 'down', 'count'] as const) {
    const [into, from] = [total[name], part[name]];
    for (let i = 0; i < into.length; i++) into[i] = (into[i] ?? 0) + sign * (from[i] ?? 0);
  }
}

export async function rankSums(core: Core, matrix: Matrix, comparisons: Uint32Array, task: Task): Promise<RankSums> {
  const features = core.matrixRowCount(matrix);
  const total = emptyRankSums(features);
  const cores = coresFor(core, features, comparisons.length / 2, new Set(comparisons).size);
  const length = 2 * Math.max(FEWEST_COMPARISONS_PER_CHUNK, Math.ceil(RANKS_PER_CHUNK / Math.max(1, features)));
  let taken = 0;

  if (cores === 1) {
    for (; taken < comparisons.length; taken += length) {
      await checkpoint(task, RANK_PRODUCTS_LABEL, taken / comparisons.length);
      addRankSums(total, core.sumLogRanks(matrix, comparisons.subarray(taken, taken + length)));
    }
    return total;
  }

  let done = 0;
  await core.pool.run(cores, task, async (jobs) => {
    if (taken === comparisons.length) return false;
    // Blocks shrink towards the end, so that the workers finish together.
    const share = 2 * Math.max(FEWEST_COMPARISONS_PER_CHUNK, Math.ceil((comparisons.length - taken) / 2 / cores));
    const block = core.firstBlock(matrix, comparisons.subarray(taken, taken + Math.min(share, 4 * length)));
    taken += block.comparisons.length;
    addRankSums(total, await jobs.sumBlock(transfer(block, [block.cells.buffer])));
    done += block.comparisons.length;
    task.onProgress?.({ label: RANK_PRODUCTS_LABEL, fraction: done / comparisons.length });
    return true;
  });
  return total;
}

/** `matrix` is the one that `model` was fitted to. */
export async function rankProducts(core: Core, model: Model, matrix: Matrix, task: Task): Promise<Scores> {
  return core.scoreRankSums(await rankSums(core, matrix, core.rankProductComparisons(model), task));
}
