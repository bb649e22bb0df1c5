import * as z from 'zod/mini';

export const NORMALISATIONS = ['none', 'median', 'quantile'] as const;

export const DEFAULT_FLOOR = 1;

/** How the values as read become the log2 values that the methods see. */
export const preparationSchema = z.strictObject({
  /** Linear values below this are raised to it before the logarithm. */
  floor: z._default(z.number().check(z.positive('The floor must be above 0, which has no logarithm')), DEFAULT_FLOOR),
  excluded: z._default(z.array(z.strictObject({ sample: z.string(), reason: z.string() })), []),
  /** Sequencing counts: leave out features with too few counts to test. */
  countFilter: z._default(z.boolean(), true),
  /** NanoString: scale each lane to these probes. Unset means yes for raw counts, and no for other values. */
  positiveControls: z.optional(z.boolean()),
  housekeeping: z.optional(z.boolean()),
  /** Between samples, on the log2 values. Sequencing counts have TMM instead. */
  normalise: z._default(z.enum(NORMALISATIONS), 'none'),
  /** The share of features to leave out, from the lowest mean up. */
  dropLowest: z._default(z.number().check(z.nonnegative(), z.lt(1, 'Give a share below 1, such as 0.25 for 25%')), 0),
});

export type Preparation = z.output<typeof preparationSchema>;

/** What preparation needs to know of the design. It holds no sample's group. */
export interface Scope {
  /** The columns of the dataset to learn from; all if unset. */
  samples?: Uint32Array;
  /** Makes a recipe that can be shared: TMM's reference is the mean library, where edgeR takes one sample's. */
  anonymous?: boolean;
  /** For the low-count filter, which takes half the samples when this is unknown. */
  smallestGroup?: number;
  /** Samples that take no part in the model, and so must not shape the preparation. */
  bystanders?: Preparation['excluded'];
}
