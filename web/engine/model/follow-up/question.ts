// Time to event as a question of the study.

import { sum } from 'd3-array';
import type { Capacity } from '#core';
import type { Finding } from '../../base/finding.ts';
import { ProblemError } from '../../base/problem.ts';
import { counted, listed, quoted } from '../../base/text.ts';
import type { SheetColumn } from '../../read/study.ts';
import { type Labels, levelsOf } from '../levels.ts';
import type { Asked } from '../questions.ts';
import { type ComparisonSettings, QUESTION_SETTINGS } from '../settings.ts';
import type { Units } from '../subject.ts';
import type { Term } from '../terms.ts';
import { endpointsOf } from './endpoints.ts';
import type { Survival } from './index.ts';

/** The usual rule: a model can bear a term for about so many events. */
const EVENTS_PER_TERM = 10;

const GROUP_SETTINGS = ['group', 'assigned', 'a', 'b', ...QUESTION_SETTINGS] as const;

/** It is asked if the settings say so or, where they ask nothing, if the sheet has follow-up and no `usualGroups`. */
export function asksSurvival(sheet: SheetColumn[], settings: ComparisonSettings, usualGroups: SheetColumn[]): boolean {
  if (settings.time === null) return false;
  const other = GROUP_SETTINGS.find((name) => settings[name] !== undefined);
  if (settings.time === undefined && settings.event === undefined) {
    const events = other ? [] : endpointsOf(sheet).map(({ event }) => event);
    return events.length > 0 && usualGroups.every((column) => events.includes(column));
  }
  if (!other) return true;
  throw new ProblemError({
    cause: `Time to event takes the place of groups, so ${quoted(other)} cannot be set as well.`,
    remedy: 'To allow for groups, adjust for their column, make it the strata, or keep one level of it.',
  });
}

/** Samples of one subject are one patient, who has the event once. */
function patientCounts({ followUp }: Survival, cells: Labels, subject: SheetColumn | undefined) {
  const keys = cells.flatMap((cell, i) =>
    cell === undefined ? [] : [JSON.stringify([followUp.event[i], followUp.time[i], subject?.values[i] ?? i])],
  );
  const patients = [...new Set(keys)];
  return { patients: patients.length, events: patients.filter((key) => key.startsWith('[1')).length };
}

function survivalQuestion(survival: Survival, { patients, events }: ReturnType<typeof patientCounts>): Asked {
  const { time, event, eventValues } = survival;
  if (events === 0) throw new ProblemError({ cause: `No patient with follow-up had the event in ${quoted(event)}.` });
  return {
    kind: 'survival',
    name: `time to ${event}`,
    contrasts: [],
    a: { name: 'low-risk patients', count: patients },
    b: { name: 'high-risk patients', count: patients },
    phrase: `${counted(patients, 'patient')} by time to event (${time}), with ${counted(events, 'event')} (${event} is ${listed(eventValues)})`,
    up: 'a higher hazard with higher values',
    down: 'a lower hazard with higher values',
  };
}

export function resolveTimed<Found extends { units: Units }>(survival: Survival, cells: Labels, found: Found) {
  const counts = patientCounts(survival, cells, found.units.subject);
  const samples = cells.filter((cell) => cell !== undefined).length;
  return { ...found, ...counts, samples, survival, asked: survivalQuestion(survival, counts) };
}

type Timed = ReturnType<typeof resolveTimed>;

/** Terms are added unasked until half of the degrees of freedom are gone, and here those come from the events. */
export function limitedByEvents(capacity: Capacity, { samples, events }: Timed): Capacity {
  const spent = samples - 2 - capacity.residualDf;
  return { ...capacity, residualDf: Math.max(0, Math.ceil((2 * events) / EVENTS_PER_TERM) - spent) };
}

/** `labels` and `samples` are the dataset's. */
export function timedNotices(
  { survival, events }: Timed,
  adjust: Term[],
  labels: Labels,
  samples: string[],
): Finding[] {
  const lacking = samples.filter((_, i) => labels[i] !== undefined && Number.isNaN(survival.followUp.time[i]));
  const terms = 1 + sum(adjust, ({ kind, values }) => (kind === 'numeric' ? 1 : levelsOf(values).length - 1));
  const findings: (Finding | false)[] = [
    2 * events < EVENTS_PER_TERM * (terms + 1) && {
      level: 'warning',
      kind: 'few-events',
      facts: { events },
      text: `With only ${counted(events, 'event')}${terms > 1 ? ` for ${terms} terms` : ''}, the hazard ratios and their p-values are not reliable.`,
    },
    lacking.length > 0 && {
      level: 'warning',
      kind: 'no-follow-up',
      facts: { samples: lacking },
      text: `Having no follow-up leaves ${counted(lacking.length, 'sample')} out: ${listed(lacking, 30)}.`,
    },
  ];
  return findings.filter((finding) => finding !== false);
}
