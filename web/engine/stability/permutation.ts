import type { Analysis } from '../analysis/analysis.ts';
import { withHandles } from '../base/core.ts';
import { ProblemError, requireCount } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { scoreBy } from '../methods/run-method.ts';
import { SLOW_METHOD, withRole } from '../methods/table.ts';
import { DEFAULT_PERMUTATIONS, MOST_PERMUTATIONS } from './options.ts';
import { beginStep } from './variant.ts';

/** The quickest first. */
export const PERMUTED_METHODS = withRole('permuted').sort(
  (a, b) => Number(a === SLOW_METHOD) - Number(b === SLOW_METHOD),
);

export interface PermutationFdr {
  method: string;
  name: string;
  /** These two have one value for each prepared feature. */
  rank: Float64Array;
  fdr: Float64Array;
  /** Fewer than were asked for when the study has no more. */
  permutations: number;
  /** No rate can be lower than this with so many permutations. */
  floor: number;
}

/** False discovery rates for samT or rank products, from shuffling the groups within pairs and batches. */
export async function permutationFdr(
  analysis: Analysis,
  method: string,
  { permutations = DEFAULT_PERMUTATIONS }: { permutations?: number | undefined } = {},
  given: Task = {},
): Promise<PermutationFdr> {
  const task = analysis.bound(given);
  const { core, design, model, settings } = analysis;
  const { id, name, direction } = analysis.method(method);
  if (!PERMUTED_METHODS.includes(id)) {
    throw new ProblemError({
      cause: `${name} has no permutation FDR.`,
      remedy: `Choose ${PERMUTED_METHODS.join(' or ')}.`,
    });
  }
  requireCount('The number of permutations', permutations, 1, MOST_PERMUTATIONS);
  const observed = await analysis.scores(id, task);
  const fudge = observed.parameters.find((parameter) => parameter.name === 's0')?.value;
  const labellings = core.drawLabellings(design, analysis.question, permutations, settings.seed);

  const scoreUnder = (codes: Int32Array, step: Task): Promise<Float64Array> =>
    withHandles(async (own) => {
      const permuted = own(core.refitModel(model, { ...design, group: { ...design.group, codes } }));
      // A constant that was tuned to the real groups stays as it is.
      if (fudge !== undefined) return core.permutedSamT(model, permuted, fudge);
      return (await scoreBy(id, analysis.methodInput(permuted), step)).score;
    });

  return withHandles(async (own) => {
    const tally = own(core.newPermutationTally(observed.score, direction));
    for (const [done, codes] of labellings.entries()) {
      const step = await beginStep(task, `Permuting ${name}`, done, labellings.length);
      core.tallyPermutation(tally, await scoreUnder(codes, step));
    }
    const fdr = core.permutationFdr(tally);
    const drawn = labellings.length;
    return { method: id, name, rank: observed.rank, fdr, permutations: drawn, floor: 1 / (drawn + 1) };
  });
}
