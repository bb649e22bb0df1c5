// Everything that the report says, as plain data. The page adds the pictures.

import type { Evaluation } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import { findingsOf } from '../analysis/findings.ts';
import type { Opened } from '../analysis/session.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { counted, formatCount } from '../base/text.ts';
import type { InputFile } from '../files/input.ts';
import { TEST_METHOD } from '../methods/table.ts';
import { heatMap } from '../quality/heat-map.ts';
import { assessQuality, type Quality } from '../quality/index.ts';
import { pValueHistogram } from '../quality/p-values.ts';
import { reasonsByColumn } from '../quality/table.ts';
import { methodsText } from './methods-text.ts';
import { describeInputs } from './saved-analysis.ts';
import { type Table, tableOf } from './table.ts';
import { rankingTable } from './tables.ts';

const TOP_FEATURES = 50;
const FDR_LEVEL = 0.05;

const HEADINGS = new Map([
  ['id', 'Feature'],
  ['symbol', 'Symbol'],
  ['log2fc', 'log2 fold change'],
  [`${TEST_METHOD}_low`, '95% from'],
  [`${TEST_METHOD}_high`, '95% to'],
  [`${TEST_METHOD}_p`, 'p'],
  [`${TEST_METHOD}_fdr`, 'FDR'],
]);

async function topTable(analysis: Analysis, task: Task): Promise<Table> {
  const { order } = analysis.description;
  const table = await rankingTable(analysis, [order, ...analysis.applicable.filter((id) => id === TEST_METHOD)], task);
  const columns = Array.from([[`${order}_rank`, 'Rank'] as const, ...HEADINGS]).flatMap(([key, name]) =>
    table.columns.filter((column) => column.name === key).map(({ values }) => ({ name, values })),
  );
  return { columns, order: Array.from(table.order ?? []).slice(0, TOP_FEATURES) };
}

async function findings(analysis: Analysis, task: Task): Promise<string> {
  const { ids, log2fc, order } = analysis.description;
  const listing = `The table lists the first ${Math.min(TOP_FEATURES, ids.length)} in the order of ${analysis.method(order).name}.`;
  const { obstacle } = analysis.method(TEST_METHOD);
  if (obstacle)
    return `${counted(ids.length, 'feature')} were ranked, and none could be tested. ${obstacle} ${listing}`;
  const { fdr } = await analysis.scores(TEST_METHOD, task);
  const found = log2fc.filter((_, row) => (fdr?.[row] ?? 1) <= FDR_LEVEL);
  const higher = found.filter((effect) => effect > 0).length;
  return `Of ${counted(ids.length, 'feature')}, ${formatCount(found.length)} had an FDR of at most ${FDR_LEVEL} by the moderated t: ${formatCount(higher)} higher in ${analysis.comparison.b.name} and ${formatCount(found.length - higher)} lower. ${listing}`;
}

function sampleTable(
  { dataset, comparison, settings, prepared, description }: Analysis,
  quality: Quality | undefined,
): Table {
  const remarks = new Map<string | undefined, string>();
  for (const [column, reason] of quality ? reasonsByColumn(quality) : []) {
    remarks.set(dataset.samples[prepared.description.samples[column] ?? -1], `Flagged, and kept. ${reason}`);
  }
  for (const column of description.summary.uninformative) {
    const sample = description.samples[column];
    remarks.set(sample, `${remarks.get(sample) ?? ''} It adds nothing under this design.`.trim());
  }
  for (const [i, sample] of dataset.samples.entries()) {
    if (!comparison.takesPart[i]) remarks.set(sample, 'Left out, for want of a group or of a value to adjust for.');
  }
  for (const { sample, reason } of settings.preparation.excluded) remarks.set(sample, `Excluded. ${reason}`);
  const { grouping, pair, adjust } = comparison;
  return {
    columns: [
      { name: 'Sample', values: dataset.samples },
      { name: 'Group', values: grouping.labels },
      ...[...(pair ? [pair] : []), ...adjust].map(({ name, values }) => ({ name, values })),
      { name: 'Remarks', values: dataset.samples.map((sample) => remarks.get(sample)) },
    ],
  };
}

/** As the ROC view shows it: in per cent, with the best first. */
function accuracyTable(judged: { name: string; evaluation: Evaluation }[]): Table {
  return tableOf(
    judged.toSorted((a, b) => b.evaluation.auc - a.evaluation.auc),
    [
      ['Method', ({ name }) => name],
      ['AUC (%)', ({ evaluation }) => 100 * evaluation.auc],
      ['95% from', ({ evaluation }) => 100 * evaluation.aucLow],
      ['95% to', ({ evaluation }) => 100 * evaluation.aucHigh],
      ['SPA at 0.01 (%)', ({ evaluation }) => 100 * evaluation.spa01],
      ['SPA at 0.05 (%)', ({ evaluation }) => 100 * evaluation.spa05],
      ['Youden (%)', ({ evaluation }) => 100 * evaluation.youden],
    ],
  );
}

export async function reportContents(
  analysis: Analysis,
  opened: Opened,
  { files, methods }: { files: InputFile[]; methods: string[] },
  task: Task,
) {
  const { core, study, prepared, description, comparison } = analysis;
  const cautions = findingsOf({ study: study.description, prepared: prepared.description, analysis: description })
    .filter(({ level }) => level === 'warning')
    .map(({ text }) => text);
  /** A part that this study cannot have is left out, with the reason among the cautions. */
  const optional = <T>(name: string, part: Promise<T>): Promise<T | undefined> =>
    part.catch((error) => {
      if (!(error instanceof ProblemError)) throw error;
      cautions.push(`The report has no ${name}. ${error.problem.cause}`);
      return undefined;
    });

  const judged = [];
  for (const id of study.description.truth ? methods : [])
    judged.push({ id, name: analysis.method(id).name, evaluation: await analysis.evaluate(id, task) });
  const quality = await optional('quality control', assessQuality(core, opened, task));
  return {
    title: `Differential expression: ${comparison.b.name} against ${comparison.a.name}`,
    sentence: description.sentence,
    text: methodsText(analysis),
    findings: await findings(analysis, task),
    top: await topTable(analysis, task),
    heatMap: await optional('heat map', heatMap(analysis, {}, task)),
    pValues: await optional('p-value histogram', pValueHistogram(analysis, task)),
    quality,
    samples: sampleTable(analysis, quality),
    curves: judged.map(({ id, name, evaluation }) => ({ id, name, curve: evaluation.curve })),
    evaluation: judged.length > 0 ? accuracyTable(judged) : undefined,
    inputs: tableOf(await describeInputs(files, task), [
      ['File', (input) => input.name],
      ['Bytes', (input) => input.bytes],
      ['SHA-256', (input) => input.sha256],
    ]),
    cautions,
  };
}

export type ReportContents = Awaited<ReturnType<typeof reportContents>>;
