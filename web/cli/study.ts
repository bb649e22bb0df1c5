import type { Analysis } from '../engine/analysis/analysis.ts';
import { type Opened, Session } from '../engine/analysis/session.ts';
import type { Finding } from '../engine/base/finding.ts';
import { requireNamed } from '../engine/base/named.ts';
import { ProblemError } from '../engine/base/problem.ts';
import { offeredQuestions, secondFactors } from '../engine/model/offers.ts';
import { sharedCore } from '../node/core.ts';
import { note, sayNotices, terminalTask } from './output.ts';
import type { StudyRequest } from './study-options.ts';

/** Opens the study as far as it goes, and says what was done to it. */
export async function openStudy({ files, settings }: StudyRequest): Promise<Opened & { session: Session }> {
  const session = new Session(await sharedCore());
  const opened = await session.open(files, settings, terminalTask);
  sayNotices([...opened.study.description.notices, ...(opened.prepared?.description.notices ?? [])]);
  return { ...opened, session };
}

export function refusal({ blocked }: Opened): ProblemError {
  return new ProblemError(blocked ?? { cause: 'The files do not make a study.' });
}

function ignoredFactors({ dataset, study, settings, comparison }: Analysis): Finding[] {
  const ignored = secondFactors(
    offeredQuestions(dataset.samples, study.description.sheet, settings.comparison),
    comparison,
  );
  if (!ignored) return [];
  const remedies = ignored.within.map(({ change: { within, group } }) => ({
    label: `Compare within each ${within}`,
    set: { 'comparison.group': group, 'comparison.within': within },
  }));
  return [{ level: 'info', text: ignored.text, remedies }];
}

/** Where the page would show a guess for the user to correct, a pipeline must stop. */
export async function analyse(request: StudyRequest): Promise<Analysis> {
  const opened = await openStudy(request);
  const doubt = (opened.comparison ?? opened.grouping)?.doubt;
  if (doubt) throw new ProblemError(doubt);
  if (!opened.analysis) throw refusal(opened);
  const { description, comparison, settings } = opened.analysis;
  const { questions } = comparison;
  if (settings.comparison.shown !== undefined) requireNamed(questions, settings.comparison.shown, 'comparison');
  note(`Comparing ${description.sentence}.`);
  if (questions.length > 1) note(`That is one of ${questions.length} comparisons.`);
  sayNotices([...description.notices, ...ignoredFactors(opened.analysis)]);
  return opened.analysis;
}
