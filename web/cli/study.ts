import type { Analysis } from '../engine/analysis/analysis.ts';
import { type Opened, Session } from '../engine/analysis/session.ts';
import { ProblemError } from '../engine/base/problem.ts';
import { DEFAULT_FLOOR } from '../engine/prepare/preparation.ts';
import { sharedCore } from '../node/core.ts';
import { say, sayNotices, terminalTask } from './output.ts';
import type { StudyRequest } from './study-options.ts';

/** Whole numbers may be taken for counts, so a floor can go unused without the user's knowing. */
function warnOfUnusedFloor({ settings, prepared }: Opened): void {
  const { floor } = settings.preparation;
  if (floor === DEFAULT_FLOOR || !prepared || prepared.description.floored) return;
  say(`Warning: The floor of ${floor} was not applied. It is for linear values only: see --scale.`);
}

/** Opens the study as far as it goes, and says what was done to it. */
export async function openStudy({ files, settings }: StudyRequest): Promise<Opened & { session: Session }> {
  const session = new Session(await sharedCore());
  const opened = await session.open(files, settings, terminalTask);
  sayNotices([...opened.study.description.notices, ...(opened.prepared?.description.notices ?? [])]);
  warnOfUnusedFloor(opened);
  return { ...opened, session };
}

export function refusal({ blocked }: Opened): ProblemError {
  return new ProblemError(blocked ?? { cause: 'The files do not make a study.' });
}

/** Where the page would show a guess for the user to correct, a pipeline must stop. */
export async function analyse(request: StudyRequest): Promise<Analysis> {
  const opened = await openStudy(request);
  const doubt = opened.comparison?.doubt;
  if (doubt) throw new ProblemError({ ...doubt, remedy: `${doubt.remedy} See --samples, --group, --a and --b.` });
  if (!opened.analysis) throw refusal(opened);
  const { comparison, description } = opened.analysis;
  say(`Comparing ${description.sentence}.`);
  if (comparison.grouping.source === 'names') say('Warning: The groups were read from the sample names.');
  for (const { reason, use, column } of comparison.proposals)
    say(use ? `${reason} To allow for it, add --${use} "${column}".` : `Warning: ${reason}`);
  sayNotices(description.notices);
  return opened.analysis;
}
