// Which features differ, and the answer in words: for the page, the command line and the report.

import type { Scores } from '#core';
import type { Task } from '../base/task.ts';
import { counted, formatCount } from '../base/text.ts';
import { testName } from '../methods/table.ts';
import type { Comparison } from '../model/comparison.ts';
import { signsOf } from '../model/questions.ts';
import type { Analysis } from './analysis.ts';
import type { AnalysisDescription } from './description.ts';
import type { Display } from './display.ts';

/** Plain data, all from one analysis. */
export interface Tested {
  analysis: AnalysisDescription;
  comparison: Comparison;
  /** The scores of the method that gives p-values, where it applies. */
  test: Scores | undefined;
}

export type Thresholds = Pick<Display, 'fdr' | 'fold'>;

/** Some of the rows of the results, and what they have in common, such as "FDR ≤ 0.05". */
export interface Rule {
  rule: string;
  includes(row: number): boolean;
}

/** Undefined where nothing can be tested. A missing value passes no threshold. */
export function differing({ analysis, test }: Tested, thresholds: Thresholds): Rule | undefined {
  const [fdr, fold] = [thresholds.fdr, analysis.effect.isFoldChange ? thresholds.fold : 1];
  const [rates, least] = [test?.fdr, Math.log2(fold)];
  return (
    rates && {
      rule: fold > 1 ? `FDR ≤ ${fdr} and ≥ ${fold}-fold` : `FDR ≤ ${fdr}`,
      includes: (row) => (rates[row] ?? 1) <= fdr && (fold === 1 || Math.abs(analysis.log2fc[row] ?? 0) >= least),
    }
  );
}

export interface Answer {
  headline: string;
  detail: string;
  /** Rows of the results. */
  higher: number[];
  lower: number[];
}

function survivalAnswer(higher: number, lower: number, all: string, rule: string): Pick<Answer, 'headline' | 'detail'> {
  if (higher + lower === 0) {
    return {
      headline: `No feature is linked to the time to event at ${rule}.`,
      detail: `None of the ${all} passes, so the top of the list may be there by chance. Together they may still predict, which a signature would show.`,
    };
  }
  return {
    headline: `${counted(higher + lower, 'feature is', 'features are')} linked to the time to event: ${formatCount(higher)} with a higher hazard and ${formatCount(lower)} with a lower.`,
    detail: `That is of ${all}, at ${rule} by Cox regression.`,
  };
}

const firstReason = ({ analysis, test }: Tested): string =>
  `Take ${analysis.ids[0]}, for example. ${test?.reasons[test.reason[0] ?? 0]}`;

export function answerTo(tested: Tested, thresholds: Thresholds): Answer {
  const { ids, log2fc, methods } = tested.analysis;
  const [found, all] = [differing(tested, thresholds), counted(ids.length, 'feature')];
  if (!found || tested.test?.fdr?.every(Number.isNaN)) {
    const obstacle = methods.find(({ id }) => id === tested.analysis.test)?.obstacle ?? firstReason(tested);
    return {
      headline: 'Nothing can be tested.',
      detail: `${obstacle} The ${all} are ranked, with no p-values.`,
      higher: [],
      lower: [],
    };
  }
  const [higher, lower]: [number[], number[]] = [[], []];
  for (let row = 0; row < ids.length; row++)
    if (found.includes(row)) ((log2fc[row] ?? 0) > 0 ? higher : lower).push(row);
  const count = higher.length + lower.length;
  if (tested.comparison.survival)
    return { ...survivalAnswer(higher.length, lower.length, all, found.rule), higher, lower };
  if (count === 0) {
    return {
      headline: `No feature differs at ${found.rule}.`,
      detail: `None of the ${all} passes, so the top of the list may be there by chance. That does not show that there is no difference: a small study can miss one.`,
      higher,
      lower,
    };
  }
  const { contrasts } = tested.comparison.asked;
  const { plus, minus } = signsOf(tested.comparison.asked);
  const sides = `${formatCount(higher.length)} ${plus} and ${formatCount(lower.length)} ${minus}`;
  return {
    headline: `${counted(count, 'feature differs', 'features differ')}: ${sides}.`,
    detail: `That is of ${all}, at ${found.rule} by ${testName(tested.analysis.test, contrasts.length)}.`,
    higher,
    lower,
  };
}

export async function testedBy(analysis: Analysis, task: Task): Promise<Tested> {
  const id = analysis.description.test;
  const test = analysis.applicable.includes(id) ? await analysis.scores(id, task) : undefined;
  return { analysis: analysis.description, comparison: analysis.comparison, test };
}

export async function answerOf(analysis: Analysis, task: Task = {}): Promise<string> {
  const { headline, detail } = answerTo(await testedBy(analysis, task), analysis.settings.display);
  return `${headline} ${detail}`;
}
