import * as z from 'zod/mini';

const names = () => z._default(z.array(z.string()), []);

/** Which samples are compared, and what is allowed for. Whatever is left unset is proposed from the data. */
export const comparisonSchema = z.strictObject({
  /** The sheet's column that holds the groups. */
  group: z.optional(z.string()),
  /** Groups given by hand, in place of a column. Samples that are not listed take no part. */
  assigned: z.optional(z.array(z.strictObject({ sample: z.string(), level: z.string() }))),
  /** Samples put into another group than their column or name gives them. The last word on a sample holds. */
  moved: z.optional(z.array(z.strictObject({ sample: z.string(), level: z.string() }))),
  a: z.optional(z.string()),
  b: z.optional(z.string()),
  pair: z.optional(z.string()),
  adjust: names(),
  /** Columns of numbers in `adjust` that are to be read as categories, or as measurements. */
  categorical: names(),
  numeric: names(),
});

export type ComparisonSettings = z.output<typeof comparisonSchema>;
