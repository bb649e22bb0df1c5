import { findingsIn } from '../../../engine/analysis/findings.ts';
import type { OtherStudy } from '../../../engine/analysis/other-studies.ts';
import { featureNamer } from '../../../engine/base/named.ts';
import { describeProblem } from '../../../engine/base/problem.ts';
import { tableOf } from '../../../engine/base/table.ts';
import { methodsParagraph } from '../../../engine/export/methods-text.ts';
import type { Contest } from '../../../engine/replication/contest.ts';
import { describeFrozen, frozenAgreement } from '../../../engine/replication/frozen.ts';
import { type Replication, replicate } from '../../../engine/replication/index.ts';
import type { SetReplication } from '../../../engine/replication/sets.ts';
import {
  describeContest,
  describeMatching,
  describeReplicated,
  replicationMethods,
} from '../../../engine/replication/wording.ts';
import { formatFixed, formatP, formatPercent } from '../../plot/format.ts';
import type { Block, Section } from '../../report/section.ts';
import { effectsChart, forestChart, frozenChart, overlapChart, setsChart } from './charts.ts';

const GENES_LISTED = 25;

function cautionsOf({ name, opened, problem, question }: OtherStudy): string[] {
  const obstacle = problem ?? question;
  if (obstacle) return [`${name} takes no part. ${describeProblem(obstacle)}`];
  return findingsIn(opened).flatMap(({ level, text }) => (level === 'warning' ? `${name}: ${text}` : []));
}

function resultBlocks(replication: Replication, fdr: number): Block[] {
  const { studies, agreements, pooled, replicated } = replication;
  const [main] = studies;
  if (!main || agreements.length === 0) return [];
  const top = Array.from(replication.order.slice(0, GENES_LISTED));
  const figures = [
    ...agreements.map((_, other) => effectsChart(replication, other)),
    overlapChart(agreements, 'genes'),
    ...top.slice(0, 1).map((gene) => forestChart(replication, gene)),
  ];
  const table = tableOf(top, [
    ['Gene', featureNamer(replication)],
    ['Studies', (gene) => pooled.studies[gene]],
    ['Replicated FDR', (gene) => formatP(replicated.fdr[gene])],
    ['Fixed effects', (gene) => formatFixed(pooled.fixed.effect[gene])],
    ['Random effects', (gene) => formatFixed(pooled.random.effect[gene])],
    ['Its SE', (gene) => formatFixed(pooled.random.se[gene])],
    ['I², %', (gene) => Math.round(pooled.i2[gene] ?? Number.NaN)],
  ]);
  return [
    describeReplicated(replication, fdr),
    ...agreements.map(({ sentence }) => sentence),
    ...studies.map((study) => `${study.name} compares ${study.sentence}. ${describeMatching(study, main)}`),
    ...figures.flatMap((_, at) => (at % 2 === 0 ? [figures.slice(at, at + 2)] : [])),
    { caption: `The best replicated genes, with their pooled ${replication.effectName}.`, table },
  ];
}

const setBlocks = (sets: SetReplication): Block[] =>
  sets.agreements.length > 0
    ? [
        ...sets.agreements.map(({ sentence }) => sentence),
        [setsChart(sets), overlapChart(sets.agreements, 'gene sets')],
      ]
    : [];

const contestBlock = (contest: Contest): Block => ({
  caption: describeContest(contest),
  table: tableOf(contest.methods, [
    ['Method', ({ name }) => name],
    ['Confirmed, %', ({ confirmed }) => formatPercent(confirmed)],
    ['AUC, %', ({ auc }) => formatPercent(auc)],
  ]),
});

export const section: Section<{ contest?: Contest | undefined; sets?: SetReplication | undefined }> = {
  title: 'Replication',
  order: 50,
  async write({ analysis, task, input, cite }) {
    const { others, settings } = analysis;
    const { frozen, leastCorrelation } = settings.replication;
    const agreement = frozen === undefined ? undefined : await frozenAgreement(analysis);
    const frozenBlocks: Block[] = agreement
      ? [describeFrozen(agreement, leastCorrelation), [frozenChart(agreement, leastCorrelation)]]
      : [];
    if (others.length === 0) return agreement && { blocks: frozenBlocks };

    const replication = await replicate(analysis, task);
    const { studies, questions, notices } = replication;
    const texts = others.flatMap(({ name, opened }) =>
      opened?.analysis && studies.some((study) => study.name === name)
        ? `Methods of ${name}. ${methodsParagraph(opened.analysis, cite)}`
        : [],
    );
    return {
      blocks: [
        ...others.flatMap(cautionsOf),
        ...questions.map(({ cause }) => `${cause} That is unanswered, so the comparison is left out.`),
        ...notices.map(({ text }) => text),
        ...resultBlocks(replication, settings.display.fdr),
        ...(input?.sets ? setBlocks(input.sets) : []),
        ...(input?.contest ? [contestBlock(input.contest)] : []),
        ...frozenBlocks,
        ...texts,
      ],
      summary: texts.length > 0 ? describeReplicated(replication, settings.display.fdr) : undefined,
      methods: texts.length > 0 ? replicationMethods(replication, cite) : undefined,
    };
  },
};
