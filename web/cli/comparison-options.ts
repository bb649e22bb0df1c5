// The options that say what is asked of a study, and what is allowed for.
import type { Command } from 'commander';
import type { PartialSettings } from '../engine/analysis/settings.ts';
import { findNamed } from '../engine/base/named.ts';
import { ProblemError } from '../engine/base/problem.ts';
import { quoted } from '../engine/base/text.ts';
import { COMPARE, type ComparisonSettings, SUBJECT_NOISE, WEIGHTS } from '../engine/model/settings.ts';
import { asList, asNumber, asPair, choice } from './arguments.ts';

type Pairs = [string, string][];

export type ComparisonOptions = Partial<
  Omit<ComparisonSettings, 'assigned' | 'moved' | 'merged' | 'keep' | 'shown'>
> & {
  comparison?: string;
  move?: Pairs;
  merge?: Pairs;
  keep?: Pairs;
};

const asPairs = (text: string, earlier: Pairs = []): Pairs => [...earlier, asPair(text)];
const asLists = (text: string, earlier: string[][] = []): string[][] => [...earlier, asList(text)];
const isNone = (name: string | null | undefined): boolean => name?.trim().toLowerCase() === 'none';

export function addComparisonOptions(command: Command): Command {
  return command
    .optionsGroup('Question:')
    .option('--group <column>', 'the sheet\'s column of groups (default: "group")')
    .option('--a <level>', 'the reference group')
    .option('--b <level>', 'the other group; scores are positive when it is higher')
    .option('--move <sample=group>', 'put a sample into another group; repeat for each', asPairs)
    .option('--merge <group=into>', 'count a group as part of another, old or new; repeat for each', asPairs)
    .option('--keep <column=level>', 'use only the samples with this level; repeat for more', asPairs)
    .addOption(choice('--compare <which>', 'every pair of groups, each against the rest, or each against A', COMPARE))
    .option('--within <column>', 'B against A within each level of this column')
    .option('--interaction <column>', "(B − A in this column's second level) − (B − A in its first)")
    .option('--trend <column>', 'the slope on this column of numbers, in place of groups')
    .option('--course <column>', 'any change over the times in this column, and a course that differs between A and B')
    .option('--comparison <name>', 'of several, the one for an output that holds only one (default: the first)')
    .option('--time <column>', 'the time to an event or to the last follow-up, in place of groups')
    .option('--event <column>', 'the column that says whether the event happened')
    .option(
      '--event-value <values>',
      'the values of that column that mean it did (default: told from the words)',
      asList,
    )
    .optionsGroup('Design:')
    .option('--strata <column>', 'for time to event: a baseline hazard for each level of this column')
    .option('--subject <column>', 'the column that says whose sample each is, or "none" (default: found by its name)')
    .option('--not-an-id <values>', 'values in that column that name no subject', asList)
    .addOption(
      choice(
        '--subject-noise <from>',
        'for groups of whole subjects (default: between; with --subject, pooled as in limma)',
        SUBJECT_NOISE,
      ),
    )
    .option('--pair <column>', 'give each value of this column a level of its own, and compare only within it')
    .option('--specimens <samples>', 'samples that are one specimen, with commas between; repeat for each', asLists)
    .option(
      '--adjust <columns>',
      'batches and covariates to allow for, or "none" (default: the technical columns)',
      asList,
    )
    .option('--keep-incomplete', 'keep samples that have no value in a column that --adjust names')
    .option('--categorical <columns>', 'read these adjusted columns as categories', asList)
    .option('--numeric <columns>', 'read these adjusted columns as measurements', asList)
    .addOption(
      choice(
        '--weights <kind>',
        'weights for noisy groups or samples (default: groups, where they plainly differ)',
        WEIGHTS,
      ),
    )
    .option('--hidden-factors <count>', 'allow for this many hidden factors, or "auto"', (text) =>
      text === 'auto' ? text : asNumber(text),
    )
    .option('--controls <ids>', 'estimate them from these unchanging features alone, such as "ERCC-*"', asList);
}

/** `--numeric age` alone looks like a request to adjust for age, and would leave the analysis unadjusted. */
function requireAdjusted(options: ComparisonOptions): void {
  const adjusted = (options.adjust ?? []).map((name) => ({ name }));
  for (const kind of ['categorical', 'numeric'] as const) {
    const stray = options[kind]?.find((name) => !findNamed(adjusted, name));
    if (stray === undefined) continue;
    throw new ProblemError({
      cause: `--${kind} names ${quoted(stray)}, but --adjust does not.`,
      remedy: `List the column under --adjust too: --${kind} only says how to read it.`,
    });
  }
}

export function comparisonFromOptions(options: ComparisonOptions): PartialSettings['comparison'] {
  requireAdjusted(options);
  const { group, a, b, compare, within, interaction, trend, course } = options;
  const { time, event, eventValue, strata } = options;
  const {
    pair,
    subject,
    notAnId,
    subjectNoise,
    specimens,
    keepIncomplete,
    categorical,
    numeric,
    weights,
    hiddenFactors,
    controls,
  } = options;
  return {
    ...{ group, a, b, compare, within, interaction, trend, course },
    ...{ time, event, eventValue, strata },
    ...{ pair, subjectNoise, specimens, keepIncomplete, categorical, numeric, weights, hiddenFactors, controls },
    notAnId,
    shown: options.comparison,
    moved: options.move?.map(([sample, level]) => ({ sample, level })),
    merged: options.merge?.map(([level, into]) => ({ level, into })),
    keep: options.keep?.map(([column, level]) => ({ column, level })),
    subject: isNone(subject) ? null : subject,
    adjust: options.adjust?.filter((name) => !isNone(name)),
  };
}
