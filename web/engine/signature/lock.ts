// A signature as a file: its recipe, features and weights, and no sample's name or values.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import type { LinearScore, RiskScale, SignatureModel } from '#core';
import { inFile, ProblemError } from '../base/problem.ts';
import { listed, quoted } from '../base/text.ts';
import { VERSION } from '../base/version.ts';
import type { InputFile } from '../files/input.ts';
import type { Prepared } from '../prepare/prepared.ts';
import { type Recipe, recipeSchema } from '../prepare/recipe.ts';
import type { Dataset } from '../read/study.ts';
import type { Assessment } from './assess.ts';
import { MODEL_IDS } from './settings.ts';
import { aimSchema } from './target.ts';

const FORMAT = 'foldrank-signature';
/** Raise this, and add a migration and its test, whenever a locked file would otherwise score differently. */
const FORMAT_VERSION = 1;
const LARGEST_FILE = 100e6;
const NOTE =
  'For research, and not for diagnosis. The score is the sum over the features of weight × (value − centre) / scale, ' +
  'where the value is on the log2 scale that the recipe gives.';

const featureSchema = z.strictObject({
  id: z.string(),
  symbol: z.optional(z.string()),
  /** Which of the rows with this id it is, from 0, if there are several. */
  copy: z.optional(z.uint32()),
  weight: z.number(),
  centre: z.number(),
  scale: z.number().check(z.positive()),
});

const lockedSchema = z.strictObject({
  format: z.literal(FORMAT),
  version: z.literal(FORMAT_VERSION),
  foldrank: z.string(),
  note: z.string(),
  predicts: aimSchema,
  model: z.enum(MODEL_IDS),
  /** How it did in cross-validation. */
  tested: z.strictObject({ patients: z.uint32(), value: z.number(), low: z.number(), high: z.number() }),
  calibration: z.strictObject({ intercept: z.number(), slope: z.number(), horizon: z.optional(z.number()) }),
  features: z.array(featureSchema).check(z.minLength(1)),
  recipe: recipeSchema,
});

export type LockedSignature = z.output<typeof lockedSchema>;
export type LockedFeature = z.output<typeof featureSchema>;

/** Where no step looks across the features, the recipe needs only the signature's own. */
function narrowed(recipe: Recipe, features: LockedFeature[]): Recipe {
  const steps = recipe.steps.filter(({ step }) => step !== 'keep');
  if (steps.some(({ step }) => step !== 'floor')) return recipe;
  const wanted = new Set(features.map(({ id }) => id));
  return { ...recipe, ids: recipe.ids.filter((id) => wanted.has(id)), steps };
}

interface Parts {
  dataset: Dataset;
  prepared: Prepared;
  name: SignatureModel;
  model: LinearScore;
  calibration: RiskScale;
  assessment: Assessment;
}

export function lock({ dataset, prepared, name, model, calibration, assessment }: Parts): LockedSignature {
  const features = Array.from(model.rows, (row, k): LockedFeature => {
    const feature = prepared.description.features[row] ?? 0;
    const id = dataset.ids[feature] ?? '';
    const isFirst = dataset.ids.indexOf(id) === feature;
    return {
      id,
      symbol: dataset.symbols?.[feature] || undefined,
      copy: isFirst ? undefined : dataset.ids.filter((other, i) => other === id && i < feature).length,
      weight: model.weights[k] ?? 0,
      centre: model.centres[k] ?? 0,
      scale: model.scales[k] ?? 1,
    };
  }).sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
  const { value, low, high } = assessment.discrimination;
  return {
    format: FORMAT,
    version: FORMAT_VERSION,
    foldrank: VERSION,
    note: NOTE,
    predicts: assessment.aim,
    model: name,
    tested: { patients: assessment.patients, value, low, high },
    calibration,
    features,
    recipe: narrowed(prepared.recipe, features),
  };
}

/** Parsing puts the fields in one order, so that the layout of the file does not matter. */
const checksumOf = (locked: LockedSignature): string =>
  bytesToHex(sha256(utf8ToBytes(JSON.stringify(lockedSchema.parse(locked)))));

/** JSON, with a line for each feature and each step of the recipe. */
export function signatureText(locked: LockedSignature): string {
  const { features, recipe, ...head } = locked;
  const { steps, ...start } = recipe;
  const fields = (object: object, indent: string): string[] =>
    Object.entries(object).map(([name, value]) => `${indent}"${name}": ${JSON.stringify(value)},`);
  const items = (list: object[], indent: string): string[] =>
    list.map((item, i) => `${indent}${JSON.stringify(item)}${i + 1 < list.length ? ',' : ''}`);
  return [
    ...['{', ...fields(head, '  '), '  "features": [', ...items(features, '    '), '  ],'],
    ...['  "recipe": {', ...fields(start, '    '), '    "steps": [', ...items(steps, '      '), '    ]', '  },'],
    ...[`  "sha256": "${checksumOf(locked)}"`, '}', ''],
  ].join('\n');
}

const damaged = (how: string): ProblemError =>
  new ProblemError({ cause: `The signature file is damaged: ${how}.`, remedy: 'Use the file as it was saved.' });

function parseJson(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text);
  } catch {
    throw damaged('it is cut short, or is no longer JSON');
  }
}

export async function isSignatureFile({ blob }: InputFile): Promise<boolean> {
  const head = await blob.slice(0, 1 << 16).text();
  return blob.size <= LARGEST_FILE && /^\s*\{/.test(head) && head.includes(`"${FORMAT}"`);
}

export const readSignature = (file: InputFile): Promise<LockedSignature> =>
  inFile(file.name, async () => {
    if (!(await isSignatureFile(file)))
      throw new ProblemError({ cause: 'This is not a signature that foldrank locked.' });
    const { sha256: checksum, ...json } = parseJson(await file.blob.text());
    if (typeof json.version === 'number' && json.version > FORMAT_VERSION) {
      throw new ProblemError({
        cause: 'This signature was locked by a newer foldrank.',
        remedy: 'Apply it with that version.',
      });
    }
    const { data, error } = lockedSchema.safeParse(json);
    if (!data) throw damaged(`see ${listed(error.issues.map(({ path }) => quoted(path.join('.') || 'its fields')))}`);
    if (checksum !== checksumOf(data)) throw damaged('it has been changed since it was locked');
    return data;
  });
