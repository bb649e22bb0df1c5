import { en } from 'zod/locales';
import * as z from 'zod/mini';
import { ProblemError } from '../base/problem.ts';
import { optionsSchema } from '../methods/options.ts';
import { comparisonSchema } from '../model/settings.ts';
import { readingSchema } from '../plan/reading.ts';
import { preparationSchema } from '../prepare/preparation.ts';
import { sheetSchema } from '../sheet/edits.ts';
import { signatureSchema } from '../signature/settings.ts';
import { displaySchema } from './display.ts';
import { replicationSchema } from './replication-settings.ts';
import { setsSchema } from './set-settings.ts';

z.config(en());

/** How one study is read, prepared and fitted. */
const studySchema = z.strictObject({
  reading: z.prefault(readingSchema, {}),
  sheet: z.prefault(sheetSchema, {}),
  preparation: z.prefault(preparationSchema, {}),
  comparison: z.prefault(comparisonSchema, {}),
  options: z.prefault(optionsSchema, {}),
});

export type StudySettings = z.output<typeof studySchema>;

export const ownSettings = ({ reading, sheet, preparation, comparison, options }: StudySettings): StudySettings => ({
  reading,
  sheet,
  preparation,
  comparison,
  options,
});

/** A whole analysis. Results are a pure function of the input files and this value. */
export const settingsSchema = z.strictObject({
  ...studySchema.shape,
  /** Set once a signature is wanted. */
  signature: z.optional(signatureSchema),
  /** The method that orders the results; unset for the default. */
  order: z.optional(z.string()),
  sets: z.prefault(setsSchema, {}),
  replication: z.prefault(replicationSchema(studySchema), {}),
  display: z.prefault(displaySchema, {}),
  seed: z._default(z.uint32(), 1),
});

export type Settings = z.output<typeof settingsSchema>;
export type PartialSettings = z.input<typeof settingsSchema>;

/** Checks the settings and fills in the defaults. */
export function parseSettings(settings: unknown = {}): Settings {
  const { data, error } = settingsSchema.safeParse(settings, {
    error: ({ input }) => (input === undefined ? 'It is missing' : undefined),
  });
  if (data) return data;
  const faults = error.issues.map(({ path, message }) => `The setting "${path.join('.')}" is not valid. ${message}.`);
  throw new ProblemError({ cause: faults.join(' ') });
}
