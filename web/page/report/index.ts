// The report of an analysis. The page's worker and the command line both make it here.

import { Document } from 'slimdom';
import type { Analysis } from '../../engine/analysis/analysis.ts';
import { answerOf } from '../../engine/analysis/answer.ts';
import { findingsIn } from '../../engine/analysis/findings.ts';
import { citing } from '../../engine/base/cite.ts';
import { ProblemError } from '../../engine/base/problem.ts';
import { tableOf } from '../../engine/base/table.ts';
import { checkpoint, labelled, stepOf, type Task } from '../../engine/base/task.ts';
import { methodsParagraph } from '../../engine/export/methods-text.ts';
import { describeInputs } from '../../engine/export/saved-analysis.ts';
import type { InputFile } from '../../engine/files/input.ts';
import { subjectOf } from '../../engine/model/sentence.ts';
import { areSimulated } from '../../engine/simulate/study.ts';
import { drawInto } from '../plot/svg.ts';
import { LIGHT, withGroups } from '../plot/theme.ts';
import { byFolder } from '../worker/messages.ts';
import { type Chapter, reportPage } from './html.tsx';
import { drawn } from './pictures.ts';
import type { Section } from './section.ts';

const SECTIONS = [
  ...byFolder(import.meta.glob<Section<unknown>>('../views/*/report.ts', { eager: true, import: 'section' })),
].sort(([, a], [, b]) => a.order - b.order);

const WRITING = 'Writing the report';

export interface ReportRequest {
  files: InputFile[];
  methods: string[];
  /** For each section, by the name of its folder. */
  inputs?: Record<string, unknown> | undefined;
}

/** One HTML file with no script, whose figures are images within it. */
export async function reportHtml(
  analysis: Analysis,
  { files, methods, inputs = {} }: ReportRequest,
  task: Task,
): Promise<string> {
  drawInto(new Document().implementation.createHTMLDocument());
  const { study, prepared, description, dataset, settings, comparison } = analysis;
  const opened = { settings, study, grouping: comparison.grouping, comparison, prepared, analysis };
  const cautions = findingsIn(opened)
    .filter(({ level }) => level === 'warning')
    .map(({ text }) => text);
  const references: string[] = [];
  const cite = citing(references);
  const paragraphs = [methodsParagraph(analysis, cite, methods)];
  const summary = [`This compares ${description.sentence}.`, await answerOf(analysis, task)];
  const look = {
    theme: withGroups(LIGHT, settings.display, comparison),
    titles: settings.display.titles,
    mark: areSimulated(dataset.ids) ? 'simulated' : undefined,
  };
  const chapters: Chapter[] = [];
  for (const [done, [folder, { title, write }]] of SECTIONS.entries()) {
    const part = stepOf(task, done, SECTIONS.length);
    await checkpoint(part, WRITING, 0);
    try {
      const written = await write({ analysis, opened, task: part, methods, input: inputs[folder], cite });
      if (!written) continue;
      const blocks: Chapter['blocks'] = [];
      for (const block of written.blocks)
        blocks.push(Array.isArray(block) ? await drawn(block, look, labelled(part, WRITING)) : block);
      chapters.push({ title, blocks });
      if (written.summary) summary.push(written.summary);
      if (written.methods) paragraphs.push(written.methods);
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      cautions.push(`The report has no section "${title}". ${error.problem.cause}`);
    }
  }
  return reportPage({
    title: `${comparison.survival ? 'Survival' : 'Differential expression'}: ${subjectOf(comparison)}`,
    summary,
    cautions,
    methods: paragraphs,
    chapters,
    references,
    inputs: tableOf(await describeInputs(files, task), [
      ['File', (input) => input.name],
      ['Bytes', (input) => input.bytes],
      ['SHA-256', (input) => input.sha256],
    ]),
  });
}
