// What a link's fragment can carry: a lesson, or the simulator's settings. There is no room in it for a user's data.
import { ProblemError } from '../base/problem.ts';
import { parseSimulation, type Simulation } from '../simulate/settings.ts';
import { LESSONS } from './lessons.ts';

export type Link = { lesson: string } | { simulation: Simulation; methods: string[] | undefined };

export function fragmentOf(link: Link): string {
  if ('lesson' in link) return `#lesson=${link.lesson}`;
  const fields = Object.entries({ ...link.simulation, ...(link.methods && { methods: link.methods.join(',') }) });
  return `#simulator&${fields.map(([name, value]) => `${name}=${value}`).join('&')}`;
}

/** Whether the fragment is meant for the classroom, valid or not. */
export const isClassroomLink = (fragment: string): boolean => /^#(lesson|simulator)\b/.test(fragment);

const refusal = (cause: string): ProblemError => new ProblemError({ cause });

/** Throws a problem that repeats none of the link's own text. */
export function parseLink(fragment: string, methodIds: readonly string[]): Link {
  const fields = new Map(new URLSearchParams(fragment.slice(1)));
  if (fields.has('lesson')) {
    const lesson = LESSONS.find(({ id }) => id === fields.get('lesson'));
    if (!lesson) throw refusal('There is no such lesson.');
    return { lesson: lesson.id };
  }
  const methods = fields.get('methods')?.split(',');
  if (methods?.some((id) => !methodIds.includes(id))) throw refusal(`The methods are ${methodIds.join(', ')}.`);
  fields.delete('simulator');
  fields.delete('methods');
  const typed = Array.from(fields, ([name, text]) => [name, name === 'noise' || !text.trim() ? text : Number(text)]);
  return { simulation: parseSimulation(Object.fromEntries(typed)), methods: methods && [...new Set(methods)] };
}
