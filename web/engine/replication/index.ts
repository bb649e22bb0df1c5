// An analysis set beside the other studies that were opened with it.

import type { Intervals, Pooled, Replicated } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import type { Finding } from '../base/finding.ts';
import { placesWhere } from '../base/mapped.ts';
import { type Problem, ProblemError } from '../base/problem.ts';
import { checkpoint, stepOf, subtask, type Task } from '../base/task.ts';
import { rounded } from '../base/text.ts';
import { agreementOf, foundGenes, type GeneAgreement, reversalQuestions } from './agreement.ts';
import { type Alignment, type Answers, align, answersOf, inBoth, obstacleOf } from './align.ts';
import { independentOf } from './independence.ts';

export interface StudyResult {
  name: string;
  /** Its comparison, spelled out. */
  sentence: string;
  features: number;
  /** Fewer than its features where several stand for one gene. */
  genes: number;
  /** How many of its genes the main study has. */
  matched: number;
  isReversed: boolean;
  isIndependent: boolean;
  /** Gene by gene, as it was pooled. */
  intervals: Intervals;
  p: Float64Array;
}

/** Plain data. Every column has a value for each of `ids`. */
export interface Replication extends Omit<Alignment, 'rows'> {
  /** Each gene's row in the main study's results, or −1. */
  rows: Int32Array;
  /** The main study first, and then those that take part. */
  studies: StudyResult[];
  /** What was pooled, such as "log2 fold change". */
  effectName: string;
  /** The same, in the name of a column. */
  unit: string;
  isStandardised: boolean;
  /** The genes whose fate in the other studies the agreements tell. */
  found: Uint32Array;
  agreements: GeneAgreement[];
  pooled: Pooled;
  replicated: Replicated;
  /** The best replicated first, and then by the random-effects test. A gene that no study could test is left out. */
  order: Uint32Array;
  notices: Finding[];
  /** An added study takes no part until its question is answered. */
  questions: Problem[];
}

function orderOf(replicated: Replicated, pooled: Pooled): Uint32Array {
  const keysOf = (values: Float64Array): Float64Array => values.map((p) => (Number.isNaN(p) ? 2 : p));
  const [first, second] = [keysOf(replicated.p), keysOf(pooled.random.p)];
  return Uint32Array.from(placesWhere(pooled.studies, Boolean)).sort(
    (a, b) => (first[a] ?? 0) - (first[b] ?? 0) || (second[a] ?? 0) - (second[b] ?? 0) || a - b,
  );
}

/** The studies that take part, gene by gene. It holds their analyses, and so lasts as long as they do. */
export interface Gathered {
  alignment: Alignment;
  main: Answers;
  others: Answers[];
  /** Those of all the studies that can confirm each other. */
  independent: Answers[];
  notices: Finding[];
  questions: Problem[];
}

/** The task, cancelled also when any of the studies is closed or changed. */
export const boundToAll = (analysis: Analysis, task: Task): Task =>
  analysis.others.reduce((bound, { opened }) => opened?.analysis?.bound(bound) ?? bound, analysis.bound(task));

function usableStudies(analysis: Analysis): { studies: { name: string; analysis: Analysis }[]; notices: Finding[] } {
  const studies = [{ name: analysis.settings.replication.name, analysis }];
  const notices: Finding[] = [];
  for (const { name, opened, question } of analysis.others) {
    if (!opened?.analysis || question) continue;
    const isAlike = opened.analysis.comparison.asked.kind === analysis.comparison.asked.kind;
    const obstacle = isAlike
      ? obstacleOf(opened.analysis)
      : 'It is asked another kind of question than the main study.';
    if (obstacle) notices.push({ level: 'warning', text: `${name} takes no part. ${obstacle}` });
    else studies.push({ name, analysis: opened.analysis });
  }
  return { studies, notices };
}

const unmatchedNotice = (name: string, main: string): Finding => ({
  level: 'warning',
  kind: 'no genes in common',
  text: `${name} takes no part, since it has no gene in common with ${main}. If either has the ids of probes, add its platform's annotation to its files.`,
});

export async function gather(analysis: Analysis, task: Task): Promise<Gathered> {
  const { core, settings } = analysis;
  const { reversed, asGiven, frozen, studies: added } = settings.replication;
  const { studies, notices } = usableStudies(analysis);
  const alignment = await align(
    core,
    studies.map(({ analysis: each }) => ({ ...each, means: core.modelEffect(each.model).average })),
  );
  const all: Answers[] = [];
  for (const [done, study] of studies.entries()) {
    const part = stepOf(subtask(task, 0, 0.7), done, studies.length);
    await checkpoint(part, 'Matching the genes', 0);
    const rows = alignment.rows[done] ?? new Int32Array();
    all.push(await answersOf(study.name, study.analysis, rows, reversed.includes(study.name) ? -1 : 1, part));
  }
  const [main, ...rest] = all;
  if (!main) throw new ProblemError({ cause: 'There is no study.' });
  const matched = rest.filter(({ rows }) => inBoth(main.rows, rows).genes.length > 0);
  notices.push(...rest.flatMap((other) => (matched.includes(other) ? [] : unmatchedNotice(other.name, main.name))));
  const questions = reversalQuestions(core, main, matched, [...reversed, ...asGiven]);
  const others = matched.filter(({ name }) => !questions.has(name) && !questions.has(main.name));
  const candidates = [main, ...others.filter(({ name }) => name !== frozen)];
  const sharing = await independentOf(
    core,
    candidates,
    added.map(({ name }) => name),
    subtask(task, 0.7, 1),
  );
  return {
    alignment,
    main,
    others,
    independent: sharing.independent,
    notices: [...notices, ...sharing.notices],
    questions: [...questions.values()],
  };
}

/** Platforms compress fold changes to different degrees, and pooling would read that as heterogeneity. */
function scaleNotices(main: string, agreements: GeneAgreement[]): Finding[] {
  return agreements
    .filter(({ line }) => line.correlation > 0.4 && Math.abs(Math.log2(line.slope)) > 1)
    .map(({ study, line }) => ({
      level: 'warning',
      kind: 'scales differ',
      facts: { study, slope: line.slope },
      text: `The effects in ${study} are ${rounded(line.slope)} times those in ${main}, so pooling them mixes two scales. The replicated FDR does not depend on the scale.`,
      remedies: [{ label: 'Pool standardised effects', set: { 'replication.standardise': true } }],
    }));
}

function effectOf({
  description,
  comparison: { survival },
  settings,
}: Analysis): Pick<Replication, 'effectName' | 'unit'> {
  if (!settings.replication.standardise)
    return { effectName: description.effect.name, unit: survival ? 'log2_hr' : 'log2fc' };
  return survival
    ? { effectName: 'log2 hazard ratio for each standard deviation', unit: 'log2_hr_sd' }
    : { effectName: 'Hedges’ g', unit: 'g' };
}

export async function replicate(analysis: Analysis, given: Task = {}): Promise<Replication> {
  const { core, settings } = analysis;
  const { standardise, reversed, frozen } = settings.replication;
  const task = boundToAll(analysis, given);
  const { alignment, main, others, independent, notices, questions } = await gather(analysis, subtask(task, 0, 0.8));
  const all = [main, ...others];
  const scaled = ({ estimates }: Answers) => (standardise ? core.standardisedEstimates(estimates) : estimates);
  const found = await foundGenes(main, task);
  const agreements: GeneAgreement[] = [];
  for (const other of others) {
    await checkpoint(task, 'Comparing the studies', 0.8);
    const line = core.effectLine(scaled(main), scaled(other));
    agreements.push({ ...agreementOf(core, main.verdicts, found, other, 'gene'), line });
  }
  const pooled = core.poolStudies(all.filter(({ name }) => name !== frozen).map(scaled));
  const replicated = core.replicatedInTwo(independent.map(({ estimates }) => estimates));
  return {
    ...alignment,
    rows: main.rows,
    studies: all.map((study) => ({
      name: study.name,
      sentence: study.analysis.description.sentence,
      features: study.analysis.description.ids.length,
      genes: inBoth(study.rows, study.rows).genes.length,
      matched: inBoth(main.rows, study.rows).genes.length,
      isReversed: reversed.includes(study.name),
      isIndependent: independent.includes(study),
      intervals: core.estimateIntervals(scaled(study)),
      p: study.verdicts.p,
    })),
    ...effectOf(analysis),
    isStandardised: standardise,
    found: found.places,
    agreements,
    pooled,
    replicated,
    order: orderOf(replicated, pooled),
    notices: [...notices, ...(standardise ? [] : scaleNotices(main.name, agreements))],
    questions,
  };
}
