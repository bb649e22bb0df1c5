// The studies that are open beside the main one. Each has its own files, settings and session.
import { type Finding, withRemedy } from '../base/finding.ts';
import { findNamed } from '../base/named.ts';
import { type Problem, ProblemError } from '../base/problem.ts';
import { stepOf, type Task } from '../base/task.ts';
import { listed, quoted } from '../base/text.ts';
import type { InputFile } from '../files/input.ts';
import type { Comparison } from '../model/comparison.ts';
import { following, type Lead, leadOf, matchQuestion } from '../model/matching.ts';
import type { SheetColumn } from '../read/study.ts';
import type { Opened, Session } from './session.ts';
import type { Settings, StudySettings } from './settings.ts';

export interface OtherStudy {
  name: string;
  /** As far as its files lead. Unset if they could not be read. */
  opened?: Opened | undefined;
  /** Why it has no analysis. */
  problem?: Problem | undefined;
  /** Set when it is unclear which of its groups stand for the main study's. Its remedies change its own settings. */
  question?: Problem | undefined;
  notices: Finding[];
}

/** The settings without the design's columns that this sheet lacks, so that one design can be asked of several studies. */
export function fittedToSheet<T extends StudySettings>(settings: T, sheet: SheetColumn[]): [T, absent: string[]] {
  const { pair, subject, adjust } = settings.comparison;
  const absent = [pair, subject, ...(adjust ?? [])].flatMap((name) => (!name || findNamed(sheet, name) ? [] : name));
  const unless = (name: string | null | undefined) => (absent.includes(name ?? '') ? undefined : name);
  const set = {
    'comparison.pair': unless(pair),
    'comparison.subject': unless(subject),
    'comparison.adjust': adjust?.filter((name) => !absent.includes(name)),
  };
  return [withRemedy(settings, { label: '', set }), absent];
}

export const absenceNotices = (absent: string[]): Finding[] =>
  absent.length === 0
    ? []
    : [
        {
          level: 'info',
          kind: 'absent columns',
          facts: { absent },
          text: `Its sheet has no ${listed(absent.map(quoted))}.`,
        },
      ];

async function openOther(session: Session, files: InputFile[], own: StudySettings, lead: Lead, task: Task) {
  const alone = await session.open(files, own, task);
  const { dataset, sheet, pending } = alone.study.description;
  if (!dataset || pending)
    return { opened: alone, problem: alone.blocked ?? { cause: 'It has no matrix.' }, notices: [] };
  const [fitted, absent] = fittedToSheet(own, sheet);
  const { choices, question } = matchQuestion(lead, fitted.comparison, sheet, alone.grouping);
  const opened = await session.open(files, { ...fitted, comparison: { ...fitted.comparison, ...choices } }, task);
  const problem = opened.analysis ? undefined : opened.blocked;
  return {
    opened,
    problem,
    question: problem ? undefined : (question ?? opened.comparison?.doubt),
    notices: absenceNotices(absent),
  };
}

export class OtherStudies {
  readonly #newSession: () => Session;
  readonly #held = new Map<string, { session: Session; inputs?: string; study?: OtherStudy }>();

  constructor(newSession: () => Session) {
    this.#newSession = newSession;
  }

  /** Only a study whose files, settings or question have changed is opened again. One that fails costs no other. */
  async open(files: InputFile[], settings: Settings, comparison: Comparison, task: Task): Promise<OtherStudy[]> {
    const { studies } = settings.replication;
    const lead = leadOf(comparison, settings.comparison);
    this.keepOnly(studies.map(({ name }) => name));
    const opened: OtherStudy[] = [];
    for (const [done, { name, settings: given, against }] of studies.entries()) {
      const own = { ...given, comparison: following(lead, given.comparison, against) };
      const ownFiles = files.filter(({ study }) => study === name).map((file) => ({ ...file, study: undefined }));
      const inputs = JSON.stringify([ownFiles.map(({ key, role }) => [key, role]), own, lead]);
      const held = this.#held.get(name) ?? { session: this.#newSession() };
      this.#held.set(name, held);
      if (!held.study || held.inputs !== inputs) {
        delete held.study;
        const part = stepOf(task, done, studies.length);
        const result = await openOther(held.session, ownFiles, own, lead, part).catch((error) => {
          if (error instanceof ProblemError) return { problem: error.problem, notices: [] };
          throw error;
        });
        held.inputs = inputs;
        held.study = { name, ...result };
      }
      opened.push(held.study);
    }
    return opened;
  }

  keepOnly(names: string[]): void {
    for (const [name, { session }] of this.#held) {
      if (names.includes(name)) continue;
      session.delete();
      this.#held.delete(name);
    }
  }
}
