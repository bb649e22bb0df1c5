import * as z from 'zod/mini';

export const NORMALISATIONS = ['none', 'median', 'quantile', 'stable'] as const;

export const DEFAULT_FLOOR = 1;

/** How the values as read become the log2 values that the methods see. */
export const preparationSchema = z.strictObject({
  /** Linear values below this are raised to it before the logarithm. Unset means 1 for intensities, and less for ratios and TPM. */
  floor: z.optional(z.number().check(z.positive('The floor must be above 0, which has no logarithm'))),
  excluded: z._default(z.array(z.strictObject({ sample: z.string(), reason: z.string() })), []),
  /** Sequencing counts: leave out features with too few counts to test. */
  countFilter: z._default(z.boolean(), true),
  /** NanoString: scale each lane to these probes. Unset means yes for raw counts, and no for other values. */
  positiveControls: z.optional(z.boolean()),
  housekeeping: z.optional(z.boolean()),
  /** The genes to scale to. Unset means geNorm's choice; "all" is every probe that the file calls housekeeping. */
  referenceGenes: z.optional(z.union([z.literal('all'), z.array(z.string())])),
  /** NanoString: model the background. Unset means yes for raw counts. */
  background: z.optional(z.boolean()),
  /** Between samples, on the log2 values. Unset means as the samples need. Sequencing counts have TMM instead. */
  normalise: z.optional(z.enum(NORMALISATIONS)),
  /** The sheet's column that names each specimen, whose repeated runs show what RUV-III is to remove. */
  calibrate: z.optional(z.string()),
  calibrationFactors: z.optional(z.int().check(z.positive())),
  /** The ids of the only features to keep. The rest still serve the normalisation. */
  featureList: z.optional(z.array(z.string())),
  /** The share of features to leave out, from the lowest mean up. */
  dropLowest: z._default(z.number().check(z.nonnegative(), z.lt(1, 'Give a share below 1, such as 0.25 for 25%')), 0),
});

export type Preparation = z.output<typeof preparationSchema>;

/** With fewer features than this, most may truly change. */
export const LARGEST_PANEL = 200;

/** For each lane of the dataset. */
export type LaneAttributes = Record<'imaging' | 'density', number[] | undefined>;

/** What preparation needs to know of the sheet and the design. Lists have a value for each sample of the dataset. */
export interface Scope {
  /** The columns of the dataset to learn from; all if unset. */
  samples?: Uint32Array;
  /** Makes a recipe that can be shared: TMM's reference is the mean library, where edgeR takes one sample's. */
  anonymous?: boolean;
  /** For the low-count filter, which takes half the samples when this is unknown. */
  smallestGroup?: number;
  /** Samples that take no part in the model, and so must not shape the preparation. */
  bystanders?: Preparation['excluded'];
  /** A code for each sample's group, or −1. Only where it takes the groups to tell a technical difference from a real one. */
  groups?: number[];
  /** The same code for runs of one specimen, or −1. */
  replicates?: number[];
  lanes?: LaneAttributes;
}
