import * as z from 'zod/mini';
import type { CandidateOptions, SignatureModel } from '#core';
import { ProblemError } from '../base/problem.ts';

export const MODELS = {
  panel: {
    name: 'Panel (the default)',
    title: 'a weighted panel of the strongest features',
    needsGroups: false,
    hasPenalty: false,
  },
  dda: { name: 'Diagonal discriminant', title: 'diagonal discriminant analysis', needsGroups: true, hasPenalty: false },
  nsc: { name: 'Shrunken centroids', title: 'nearest shrunken centroids', needsGroups: true, hasPenalty: true },
  net: { name: 'Elastic net', title: 'the elastic net', needsGroups: false, hasPenalty: true },
} satisfies Record<SignatureModel, unknown>;

export const MODEL_IDS = Object.keys(MODELS) as [SignatureModel, ...SignatureModel[]];

/** A PCR or NanoString panel can hold so many. */
export const USUAL_SIZE = 50;
const LARGEST_SIZE = 500;
const SIZES = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200];

const size = z.optional(z.int().check(z.gte(1), z.lte(LARGEST_SIZE)));

export const signatureSchema = z.strictObject({
  model: z._default(z.enum(MODEL_IDS), 'panel'),
  /** The ranking method that chooses the features. Unset, the model does. */
  select: z.optional(z.string()),
  /** How many features. Unset, it is tuned, up to `maxSize`. */
  size,
  maxSize: size,
  /** The threshold of shrunken centroids, or the elastic net's lambda, in place of a size. */
  penalty: z.optional(z.number().check(z.nonnegative())),
  /** The elastic net's mix, from ridge (0) to lasso (1). */
  mix: z._default(z.number().check(z.gte(0), z.lte(1)), 0.5),
  folds: z._default(z.int().check(z.gte(2), z.lte(20)), 5),
  repeats: z._default(z.int().check(z.gte(1), z.lte(100)), 4),
  /** The sheet's columns that the signature should add to. Unset, they are told by their names. */
  clinical: z.optional(z.array(z.string())),
  /** The time by which the risk of the event is given. Unset, about the median follow-up. */
  horizon: z.optional(z.number().check(z.positive())),
  /** In a saved analysis: the choices of preparation that came from the data, and not from the user. */
  learnt: z.optional(z.record(z.string(), z.unknown())),
});

export type SignatureSettings = z.output<typeof signatureSchema>;

function conflictIn({ model, size, penalty, mix }: SignatureSettings, isTimed: boolean): string | false {
  const { title, needsGroups, hasPenalty } = MODELS[model];
  if (isTimed && needsGroups) return `Time to event cannot be predicted by ${title}, which needs two groups.`;
  if (penalty === undefined)
    return model === 'net' && mix === 0 && 'Ridge regression keeps every feature, so it needs a penalty to be given.';
  if (!hasPenalty) return `No penalty can be given for ${title}.`;
  if (model === 'net' && penalty === 0) return 'The elastic net needs a penalty above 0.';
  return size !== undefined && 'A penalty decides the size, so only one of the two can be given.';
}

export function candidateOptions(settings: SignatureSettings, features: number, isTimed: boolean): CandidateOptions {
  const cause = conflictIn(settings, isTimed);
  if (cause) throw new ProblemError({ cause });
  const largest = Math.min(features, settings.size ?? settings.maxSize ?? USUAL_SIZE);
  const sizes = Uint32Array.of(...SIZES.filter((size) => size < largest), largest);
  return { model: settings.model, sizes, penalty: settings.penalty, alpha: settings.mix };
}
