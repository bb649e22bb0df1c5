import * as z from 'zod/mini';

export const SET_TESTS = ['checked', 'camera', 'fry', 'gsea', 'ora', 'ssgsea'] as const;
export type SetTestId = (typeof SET_TESTS)[number];

const count = (least: number, most = 2 ** 31) => z.int().check(z.gte(least), z.lte(most));

/** Which gene sets are tested, and how. */
export const setsSchema = z.strictObject({
  /** A built-in collection's id, a file's name, or "lists". Unset for the last file given, or else Hallmark. */
  collection: z.optional(z.string()),
  test: z._default(z.enum(SET_TESTS), 'checked'),
  /** How many measured genes a set must have to be tested. Unset, they suit the study and the collection. */
  minSize: z.optional(count(1)),
  maxSize: z.optional(count(1)),
  /** camera: of two genes in a set. */
  geneCorrelation: z._default(z.union([z.literal('estimate'), z.number().check(z.gte(0), z.lte(1))]), 0.01),
  /** GSEA: the id of the method that ranks the genes. Unset for the one that gives p-values. */
  ranking: z.optional(z.string()),
  permutations: z._default(count(100, 10_000_000), 10_000),
  /** Over-representation: the list is this many of the strongest genes. Unset for those that differ. */
  listSize: z.optional(count(1)),
});

export type SetSettings = z.output<typeof setsSchema>;
