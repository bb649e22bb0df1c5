import * as z from 'zod/mini';

const names = () => z._default(z.array(z.string()), []);
const samplesAndLevels = () => z.optional(z.array(z.strictObject({ sample: z.string(), level: z.string() })));

/** Every pair of groups, each against the mean of the others, or each against A. */
export const COMPARE = ['all', 'rest', 'control'] as const;
export const SUBJECT_NOISE = ['between', 'pooled'] as const;
export const WEIGHTS = ['none', 'groups', 'samples'] as const;

/** What is asked, and what is allowed for. Whatever is left unset is decided from the sheet and the data. */
export const comparisonSchema = z.strictObject({
  /** The sheet's column that holds the groups. */
  group: z.optional(z.string()),
  /** Groups given by hand, in place of a column. Samples that are not listed take no part. */
  assigned: samplesAndLevels(),
  /** Samples put into another group than their column or name gives them. The last word on a sample holds. */
  moved: samplesAndLevels(),
  /** Groups that count as part of another, which may have a new name. */
  merged: z.optional(z.array(z.strictObject({ level: z.string(), into: z.string() }))),
  /** Only samples that have one of the levels listed for each column take part. */
  keep: z.optional(z.array(z.strictObject({ column: z.string(), level: z.string() }))),
  a: z.optional(z.string()),
  b: z.optional(z.string()),

  /** At most one of these five is set. Without any, the question is B − A. All but the first name a column. */
  compare: z.optional(z.enum(COMPARE)),
  within: z.optional(z.string()),
  interaction: z.optional(z.string()),
  trend: z.optional(z.string()),
  course: z.optional(z.string()),
  /** The comparison in view, by its name, where the question makes several. */
  shown: z.optional(z.string()),

  /** The columns of a time to event, in place of groups. Null keeps a sheet's follow-up from being taken up unasked. */
  time: z.optional(z.nullable(z.string())),
  event: z.optional(z.string()),
  /** The values of `event` that mean that it happened. Unset, they are told from the words. */
  eventValue: z.optional(z.array(z.string())),
  /** A column whose levels each have their own baseline hazard. */
  strata: z.optional(z.string()),

  pair: z.optional(z.string()),
  /** The column that says whose sample each is; null for none. */
  subject: z.optional(z.nullable(z.string())),
  /**
   * Where groups are of whole subjects, and features plainly differ in how alike a subject's samples are, `between` takes
   * the noise from the subjects' means alone. It also makes one unit of a subject's repeats within a group, and tells
   * apart ids that start afresh in each sex or genotype.
   * `pooled` is limma's way. Unset, it is that only if `subject` names a column.
   */
  subjectNoise: z.optional(z.enum(SUBJECT_NOISE)),
  /** Values in the column of subjects that stand for none, such as "control". */
  notAnId: z.optional(z.array(z.string())),
  /** Lists of samples that are one specimen, though the sheet does not say so. */
  specimens: z.optional(z.array(z.array(z.string()))),
  /** The whole list. Unset, it is the sheet's technical columns. */
  adjust: z.optional(z.array(z.string())),
  /** Whether a sample with no value in a column adjusted for stays in. Unset, it does only if `adjust` is unset. */
  keepIncomplete: z.optional(z.boolean()),
  /** Columns of numbers in `adjust` that are to be read as categories, or as measurements. */
  categorical: names(),
  numeric: names(),
  /** Unset, groups that plainly differ in noise are weighted, unless the subject and `adjust` are both given. */
  weights: z.optional(z.enum(WEIGHTS)),
  /** How many hidden factors to estimate and allow for, or as many as stand out from noise. */
  hiddenFactors: z.optional(z.union([z.literal('auto'), z.int().check(z.gte(0), z.lte(20))])),
  /** Ids of features known not to change, from which alone to estimate them. One that ends in * is a prefix. */
  controls: z.optional(z.array(z.string())),
});

export type ComparisonSettings = z.output<typeof comparisonSchema>;

export const QUESTION_SETTINGS = ['compare', 'within', 'interaction', 'trend', 'course'] as const;

export function weightsWanted({ weights, adjust, subject, pair }: ComparisonSettings): (typeof WEIGHTS)[number] {
  const isSpelledOut = adjust !== undefined && (subject !== undefined || pair !== undefined);
  return weights ?? (isSpelledOut ? 'none' : 'groups');
}

export const wantsBetween = ({ subjectNoise, subject }: ComparisonSettings): boolean =>
  (subjectNoise ?? (subject ? 'pooled' : 'between')) === 'between';
