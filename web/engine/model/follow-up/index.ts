import type { FollowUp } from '#core';
import { requireNamed } from '../../base/named.ts';
import { ProblemError } from '../../base/problem.ts';
import { counted, quoted } from '../../base/text.ts';
import type { SheetColumn } from '../../read/study.ts';
import type { ComparisonSettings } from '../settings.ts';
import { measurement } from '../terms.ts';
import { type Endpoint, endpointRemedy, endpointsOf, unitOf } from './endpoints.ts';
import { eventValuesOf, isUnknown } from './events.ts';

/** Time to event, with every choice made. Plain data, with one value for each sample of the dataset. */
export interface Survival {
  time: string;
  event: string;
  eventValues: string[];
  unit?: string | undefined;
  strata?: SheetColumn | undefined;
  /** The time is NaN for a sample without follow-up. */
  followUp: FollowUp;
}

function chooseEndpoint(sheet: SheetColumn[], settings: ComparisonSettings): Endpoint {
  const named = (name?: string | null) =>
    typeof name === 'string' ? requireNamed(sheet, name, 'sample sheet column') : undefined;
  const [time, event] = [named(settings.time), named(settings.event)];
  if (time && time === event)
    throw new ProblemError({ cause: `The column ${quoted(time.name)} cannot hold both the time and the event.` });
  if (time && event) return { time, event };
  const fitting = endpointsOf(sheet).filter(
    (one) => one.time === (time ?? one.time) && one.event === (event ?? one.event),
  );
  if (fitting[0] && fitting.length === 1) return fitting[0];
  throw new ProblemError({
    cause: fitting[0]
      ? 'The sheet has more than one time to event.'
      : 'Time to event needs a column of times, and one that says whether the event happened.',
    remedy: 'Choose the two columns.',
    ...(fitting[0] ? { remedies: fitting.map(endpointRemedy) } : { choose: ['comparison.time', 'comparison.event'] }),
  });
}

function timesOf({ name, values }: SheetColumn, samples: string[]): Float64Array {
  return Float64Array.from(values, (label, i) => {
    const time = measurement(label);
    if (time >= 0 || label === undefined || isUnknown(label)) return time;
    throw new ProblemError({
      cause: `The column ${quoted(name)} should hold lengths of follow-up, but has ${quoted(label)} for ${samples[i]}.`,
      remedy: 'Correct the sample sheet: a time is a number, 0 or more, or is left empty.',
    });
  });
}

export function resolveSurvival(samples: string[], sheet: SheetColumn[], settings: ComparisonSettings): Survival {
  const { time, event } = chooseEndpoint(sheet, settings);
  const times = timesOf(time, samples);
  const eventValues = eventValuesOf(event, settings.eventValue);
  const isKnown = event.values.map((label) => label !== undefined && !isUnknown(label));
  const events = Uint8Array.from(event.values, (label) => Number(eventValues.includes(label ?? '')));
  const censored = times.filter((_, i) => isKnown[i] && !events[i]);
  // Such as TCGA's days_to_death. Leaving the living out would bias every result.
  if (censored.length > 2 && censored.every(Number.isNaN)) {
    throw new ProblemError({
      cause: `The column ${quoted(time.name)} has no time for any of the ${counted(censored.length, 'sample')} without the event.`,
      remedy: 'Give one column with the time to the event, or else to the last follow-up.',
    });
  }
  const blank = times.filter((value, i) => value >= 0 && event.values[i] === undefined);
  if (!settings.eventValue && censored.length === 0 && blank.length > 2) {
    throw new ProblemError({
      cause: `The column ${quoted(event.name)} marks only events, and is blank for ${counted(blank.length, 'sample')} with a time. Leaving those out would bias every result if they had no event.`,
      remedy: 'Write 0 for each sample without the event.',
      remedies: [{ label: 'It is not known what became of them', set: { 'comparison.eventValue': eventValues } }],
    });
  }
  return {
    time: time.name,
    event: event.name,
    eventValues,
    unit: unitOf(time),
    strata: settings.strata === undefined ? undefined : requireNamed(sheet, settings.strata, 'sample sheet column'),
    followUp: { time: times.map((value, i) => (isKnown[i] ? value : Number.NaN)), event: events },
  };
}

export const timeLabel = ({ time, unit }: Pick<Survival, 'time' | 'unit'>): string =>
  /^time$/i.test(time) ? 'Time' : `Time (${unit ?? time})`;

/** The follow-up of these samples of the dataset. */
export const followUpOf = ({ followUp }: Survival, samples: Uint32Array): FollowUp => ({
  time: Float64Array.from(samples, (sample) => followUp.time[sample] ?? Number.NaN),
  event: Uint8Array.from(samples, (sample) => followUp.event[sample] ?? 0),
});
