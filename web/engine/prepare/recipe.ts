import * as z from 'zod/mini';

const numbers = z.array(z.number());
/** Rows of the matrix as the step finds it. */
const rows = z.array(z.uint32());

const stepSchema = z.discriminatedUnion('step', [
  z.strictObject({ step: z.literal('keep'), rows }),
  z.strictObject({ step: z.literal('floor'), floor: z.number().check(z.positive()) }),
  z.strictObject({
    step: z.literal('counts'),
    reference: numbers,
    referenceSize: z.number(),
    meanLogRatio: z.number(),
    meanSize: z.number(),
  }),
  z.strictObject({ step: z.literal('controls'), rows, negatives: rows, level: z.number() }),
  z.strictObject({ step: z.literal('background'), negatives: rows, affinities: numbers, common: z.number() }),
  z.strictObject({ step: z.literal('stable'), rows, centres: numbers }),
  z.strictObject({ step: z.literal('calibration'), rows, centres: numbers, directions: z.array(numbers) }),
  z.strictObject({ step: z.literal('median'), centre: z.number() }),
  z.strictObject({ step: z.literal('quantile'), quantiles: numbers.check(z.minLength(1)) }),
]);

/** What preparation learnt from some samples, and all that it takes to prepare any other alike. It is plain JSON. */
export const recipeSchema = z.strictObject({
  /** The kind of values that it takes. */
  kind: z.string(),
  /** The features that it starts from. */
  ids: z.array(z.string()),
  steps: z.array(stepSchema),
});

export type Recipe = z.output<typeof recipeSchema>;
export type Step = z.output<typeof stepSchema>;
export type StepOf<Name> = Extract<Step, { step: Name }>;
