import * as z from 'zod/mini';

const names = () => z._default(z.array(z.string()), []);

export const MAIN_NAME = 'the main study';

const areDistinct = (studies: { name: string }[]): boolean =>
  new Set(studies.map(({ name }) => name)).size === studies.length;

/** The studies that stand beside the main one, and how they are compared. `study` is the schema of one's settings. */
export const replicationSchema = <Study extends z.ZodMiniType<object, object>>(study: Study) =>
  z
    .strictObject({
      /** What the main study is called among them. */
      name: z._default(z.string(), MAIN_NAME),
      studies: z._default(
        z.array(
          z.strictObject({
            name: z.string().check(z.minLength(1)),
            settings: z.prefault(study, {} as z.input<Study>),
            /** The main study's A and B that its own were chosen for, so that they can follow a change of those. */
            against: z.optional(z.tuple([z.string(), z.string()])),
          }),
        ),
        [],
      ),
      /** The studies whose groups are the wrong way round, and those whose groups are right though they disagree. */
      reversed: names(),
      asGiven: names(),
      /** Pools Hedges' g in place of the fold change. */
      standardise: z._default(z.boolean(), false),
      /** The added study that has the same specimens frozen, or the sheet's column that tells FFPE from frozen. */
      frozen: z.optional(z.string()),
      /** The column that matches those specimens. Unset, it is their names, or a column of patients. */
      specimen: z.optional(z.string()),
      /** FFPE and frozen are said to agree on a gene from this correlation up. */
      leastCorrelation: z._default(z.number().check(z.gte(-1), z.lte(1)), 0.7),
    })
    .check(z.refine(({ name, studies }) => areDistinct([{ name }, ...studies]), 'Two studies have the same name'));
