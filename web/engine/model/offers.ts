// The questions that a sheet allows, in words, so that nobody has to write a formula.

import { findNamed } from '../base/named.ts';
import { listed, quoted } from '../base/text.ts';
import type { SheetColumn } from '../read/study.ts';
import { soundsBiological, soundsLikeNoQuestion, soundsLikeTime } from './column-names.ts';
import type { Comparison } from './comparison.ts';
import { groupsByLevel } from './cross-table.ts';
import { endpointsOf } from './follow-up/endpoints.ts';
import { chooseGrouping, type Grouping, keptOf } from './grouping.ts';
import { levelsOf } from './levels.ts';
import { type ComparisonSettings, QUESTION_SETTINGS } from './settings.ts';
import { measurement } from './terms.ts';

/** A column with more levels than this is no factor of the experiment. */
export const MOST_LEVELS = 24;

export interface Offer {
  label: string;
  /** What to change in the settings to ask it. */
  change: Partial<ComparisonSettings>;
  isAsked: boolean;
}

const NO_QUESTION = Object.fromEntries(
  [...QUESTION_SETTINGS, 'shown', 'time', 'event', 'eventValue', 'strata'].map((name) => [name, undefined]),
);

const NO_LEVELS = Object.fromEntries(['group', 'moved', 'merged', 'a', 'b'].map((name) => [name, undefined]));

type Draft = [label: string, change: Partial<ComparisonSettings>];

function aboutColumn({ name, values }: SheetColumn, { labels, column }: Grouping): Draft[] {
  const levels = levelsOf(values);
  const isFactor = levels.length >= 2 && levels.length <= MOST_LEVELS && levels.some(({ count }) => count > 1);
  const isNumeric = levels.length >= 3 && levels.every((level) => !Number.isNaN(measurement(level.name)));
  const held = isFactor ? [...groupsByLevel(values, labels).values()] : [];
  const crosses =
    held.filter((groups) => new Set(groups).size > 1).length >= 2 &&
    held.some((groups) => new Set(groups).size < groups.length);
  const effect = column === undefined ? 'the difference' : `the effect of ${column}`;
  const drafts: (Draft | false)[] = [
    crosses && [
      `What is ${effect} ${soundsLikeTime(name) ? `at each time (${name})` : `in each ${name}`}?`,
      { within: name, group: column },
    ],
    crosses && [`Where does ${effect} depend on ${name}?`, { interaction: name, group: column }],
    isFactor &&
      soundsLikeTime(name) && [
        crosses ? `What responds differently over ${name}?` : `What changes over ${name}?`,
        { course: name, ...(crosses && { group: column }) },
      ],
    isNumeric && [`What rises or falls with ${name}?`, { trend: name, ...NO_LEVELS }],
  ];
  return drafts.filter((draft) => draft !== false);
}

export function offeredQuestions(samples: string[], sheet: SheetColumn[], settings: ComparisonSettings): Offer[] {
  const second = settings.within ?? settings.interaction ?? settings.course;
  const crossed = second === undefined ? undefined : findNamed(sheet, second);
  const others = sheet.filter((column) => column !== crossed);
  const grouping = chooseGrouping(samples, others, { ...settings, ...NO_QUESTION, time: null });
  const kept = keptOf(grouping, sheet, settings);
  const endpoints = endpointsOf(sheet);
  const about = (column: SheetColumn): Draft[] => {
    if (column === crossed || column.name === settings.trend) return aboutColumn(column, grouping);
    // A slope on times of follow-up would ignore which of them ended in the event.
    const isOutcome = endpoints.some(({ time, event }) => column === time || column === event);
    return isOutcome ? [] : aboutColumn(column, kept);
  };
  const groups = levelsOf(grouping.labels).length;
  const each = !grouping.column || /^groups?$/i.test(grouping.column) ? 'group' : grouping.column;
  // Once it is free again, the question's own column might be taken for the groups.
  const same = crossed && { group: grouping.column };
  const many: Draft[] = [
    [`What marks each ${each}?`, { ...same, compare: 'rest' }],
    ['What differs between every pair of groups?', { ...same, compare: 'all' }],
    ['What differs from the control, in each group?', { ...same, compare: 'control' }],
  ];
  const drafts: Draft[] = [
    ['What differs between two groups?', { ...same }],
    ...(groups > 2 ? many : []),
    ...sheet.filter(({ name }) => name !== settings.group && !soundsLikeNoQuestion(name)).flatMap(about),
  ];
  const { isTimed } = chooseGrouping(samples, sheet, settings);
  const timed = endpoints.map(({ time, event }) => ({
    label: `What predicts the time to event (${time.name}, ${event.name})?`,
    change: { ...NO_QUESTION, ...NO_LEVELS, assigned: undefined, time: time.name, event: event.name },
    isAsked:
      Boolean(isTimed) &&
      (settings.time
        ? settings.time === time.name && (settings.event ?? event.name) === event.name
        : endpoints.length === 1),
  }));
  const untimed = drafts.map(([label, change]) => ({
    label,
    change: { ...NO_QUESTION, ...(endpoints.length > 0 && { time: null }), ...change },
    isAsked: !isTimed && QUESTION_SETTINGS.every((name) => change[name] === settings[name]),
  }));
  return [...untimed.slice(0, 1), ...timed, ...untimed.slice(1)];
}

/** A sheet with more is a patient's record, and no factorial design. */
const MOST_FACTORS = 2;

/** Two groups that are pooled over a second factor can hide what happens in each of its levels. */
export function secondFactors(offers: Offer[], comparison?: Comparison): { text: string; within: Offer[] } | undefined {
  const used = [
    comparison?.subjectColumn,
    comparison?.pair?.name,
    ...(comparison?.adjust.map(({ name }) => name) ?? []),
  ];
  const within = offers.filter(
    ({ change: { within } }) => within !== undefined && !used.includes(within) && !soundsBiological(within),
  );
  if (!offers[0]?.isAsked || within.length === 0 || within.length > MOST_FACTORS) return undefined;
  return {
    text: `This takes no account of ${listed(within.map(({ change }) => quoted(change.within ?? '')))}.`,
    within,
  };
}
