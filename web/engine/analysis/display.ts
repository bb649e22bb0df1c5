import * as z from 'zod/mini';

const names = () => z.array(z.string());

/** How results are shown, in the page, its figures and the report alike. None of it changes a number. */
export const displaySchema = z.strictObject({
  /** A feature is said to differ at this FDR or less, if its fold change is at least `fold`, up or down. */
  fdr: z._default(z.number().check(z.positive(), z.lte(1)), 0.05),
  fold: z._default(z.number().check(z.gte(1)), 1),
  /** The features that figures name: a number of them from the top, or these ids and symbols. */
  labelled: z._default(z.union([z.uint32(), names()]), 10),
  groupOrder: z._default(names(), []),
  colours: z._default(
    z.array(z.strictObject({ group: z.string(), colour: z.string().check(z.regex(/^#[0-9a-f]{6}$/)) })),
    [],
  ),
  /** The user's titles, each in place of a figure's own. */
  titles: z._default(z.array(z.strictObject({ figure: z.string(), title: z.string() })), []),
  lists: z._default(z.array(z.strictObject({ name: z.string(), genes: names() })), []),
});

export type Display = z.output<typeof displaySchema>;
