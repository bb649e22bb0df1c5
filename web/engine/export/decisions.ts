// What a saved analysis keeps of all that was inferred, so that other rules of inference cannot change it.

import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import * as z from 'zod/mini';
import type { Analysis } from '../analysis/analysis.ts';
import { ownSettings, type Settings } from '../analysis/settings.ts';
import { hasOwnUnits, settledChoices } from '../model/comparison.ts';
import { chooseGrouping } from '../model/grouping.ts';
import { leadOf } from '../model/matching.ts';
import type { ComparisonSettings } from '../model/settings.ts';
import { settle } from '../plan/plan.ts';

/** Groups that were read out of names or titles are written down sample by sample, the excluded ones too. */
function settledGroups({ dataset, study, settings }: Analysis): Pick<ComparisonSettings, 'group' | 'assigned'> {
  const { sheet } = study.description;
  const { source, column, labels } = chooseGrouping(dataset.samples, sheet, {
    ...settings.comparison,
    moved: [],
    merged: [],
  });
  if (source === 'sheet' || source === 'none') return { group: column };
  const assigned = dataset.samples.flatMap((sample, i) => {
    const level = labels[i];
    return level === undefined ? [] : [{ sample, level }];
  });
  return { group: undefined, assigned };
}

function learntChoices({ settings, prepared }: Analysis): Record<string, unknown> {
  const given: Record<string, unknown> = settings.preparation;
  const learnt = Object.entries(prepared.description.choices).filter(([name]) => given[name] === undefined);
  return { ...settings.signature?.learnt, ...Object.fromEntries(learnt) };
}

/** A study that has no result yet, or an open question, stays as it is. */
function settledStudies({ settings, others, comparison }: Analysis): Settings['replication']['studies'] {
  const { sides } = leadOf(comparison, settings.comparison);
  return settings.replication.studies.map((entry, place) => {
    const { opened, question } = others[place] ?? {};
    if (!opened?.analysis || question) return entry;
    return { name: entry.name, settings: ownSettings(settledSettings(opened.analysis)), against: sides };
  });
}

/** The analysis's settings with every inference and proposal written down. */
export function settledSettings(analysis: Analysis, order = analysis.description.order): Settings {
  const { settings, study, prepared } = analysis;
  return {
    ...settings,
    order,
    replication: { ...settings.replication, studies: settledStudies(analysis) },
    reading: { ...settings.reading, settled: settle(study.description) },
    preparation: { ...settings.preparation, ...prepared.description.choices },
    signature: settings.signature && { ...settings.signature, learnt: learntChoices(analysis) },
    comparison: {
      ...settings.comparison,
      ...settledGroups(analysis),
      ...settledChoices(analysis.comparison),
      subjectNoise: analysis.design.betweenSubjects || hasOwnUnits(analysis.comparison) ? 'between' : 'pooled',
      weights: analysis.fitted.weighting?.kind ?? 'none',
    },
  };
}

/** Some rules have no setting, such as which rows are tallies. This shows whether they led to the same study. */
export const outcomeSchema = z.object({
  features: z.string(),
  samples: z.string(),
  truth: z.optional(z.string()),
  /** The sum over features of the size of the log2 fold change. */
  totalChange: z.number(),
});

export type Outcome = z.output<typeof outcomeSchema>;

const digest = (items: ArrayLike<string | number>): string =>
  bytesToHex(sha256(utf8ToBytes(JSON.stringify(Array.from(items)))));

export function outcomeOf({ description, study }: Analysis): Outcome {
  const { truth } = study.description;
  return {
    features: digest(description.ids),
    samples: digest(description.samples),
    truth: truth && digest(truth),
    totalChange: description.log2fc.reduce((total, change) => total + (Math.abs(change) || 0), 0),
  };
}

/** The correlation within subjects is searched for to six digits, and the order of arithmetic moves where that ends. */
const ROUNDING = 1e-6;

export function differences(then: Outcome, now: Outcome): string[] {
  return [
    then.features !== now.features && 'features',
    then.samples !== now.samples && 'samples',
    then.truth !== now.truth && 'truth labels',
    Math.abs(then.totalChange - now.totalChange) > ROUNDING * (1 + then.totalChange) && 'fold changes',
  ].filter((part) => part !== false);
}
