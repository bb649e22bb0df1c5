// What a link's fragment can carry: a lesson, or the simulator's settings. There is no room in it for a user's data.
import { ProblemError, requireCount } from '../base/problem.ts';
import { parseSimulation, type Simulation } from '../simulate/settings.ts';
import { LEAK_LESSON } from './leak.ts';
import { LESSONS } from './lessons.ts';

/** How the simulator's curves are being looked at. */
export interface SimulatorLook {
  logAxis?: boolean | undefined;
  shuffle?: number | undefined;
  /** The method that the threshold lies on, and the number of features that it calls. */
  threshold?: string | undefined;
  called?: number | undefined;
}

/** `trial` counts from 0. */
export type Link =
  | { lesson: string; trial?: number | undefined }
  | ({ simulation: Simulation; methods: string[] | undefined } & SimulatorLook);

export function fragmentOf(link: Link): string {
  if ('lesson' in link) return `#lesson=${link.lesson}${link.trial === undefined ? '' : `&step=${link.trial + 1}`}`;
  const { simulation, methods, logAxis, shuffle, threshold, called } = link;
  const fields = Object.entries({
    ...simulation,
    methods: methods?.join(','),
    axis: logAxis ? 'log' : undefined,
    shuffle,
    threshold,
    called,
  });
  return `#simulator&${fields.flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`)).join('&')}`;
}

/** Whether the fragment is meant for the classroom, valid or not. */
export const isClassroomLink = (fragment: string): boolean => /^#(lesson|simulator)\b/.test(fragment);

const refusal = (cause: string): ProblemError => new ProblemError({ cause });

/** Throws a problem that repeats none of the link's own text. */
export function parseLink(fragment: string, methodIds: readonly string[]): Link {
  const fields = new Map(new URLSearchParams(fragment.slice(1)));
  function count(name: string, least: number, most: number): number | undefined {
    const text = fields.get(name);
    return text === undefined ? undefined : requireCount(`The ${name}`, Number(text), least, most);
  }
  if (fields.has('lesson')) {
    const lesson = [...LESSONS, LEAK_LESSON].find(({ id }) => id === fields.get('lesson'));
    if (!lesson) throw refusal('There is no such lesson.');
    const step = count('step', 1, lesson.trials.length);
    return { lesson: lesson.id, trial: step && step - 1 };
  }
  const methods = fields.get('methods')?.split(',');
  const threshold = fields.get('threshold');
  if ([...(methods ?? []), threshold].some((id) => id !== undefined && !methodIds.includes(id)))
    throw refusal(`The methods are ${methodIds.join(', ')}.`);
  const look = {
    logAxis: fields.get('axis') === 'log' || undefined,
    shuffle: count('shuffle', 1, 1e9),
    threshold,
    called: count('called', 0, 1e9),
  };
  for (const name of ['simulator', 'methods', 'axis', 'shuffle', 'threshold', 'called']) fields.delete(name);
  const typed = Array.from(fields, ([name, text]) => [name, name === 'noise' || !text.trim() ? text : Number(text)]);
  return { simulation: parseSimulation(Object.fromEntries(typed)), methods: methods && [...new Set(methods)], ...look };
}
