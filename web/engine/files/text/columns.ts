import { ProblemError } from '../../base/problem.ts';
import { listed, quoted } from '../../base/text.ts';

/** The column with this heading, or else with this number from 1. */
export function columnNamed(headings: string[], name: string): number {
  const index = [
    headings.indexOf(name),
    headings.findIndex((heading) => heading.toLowerCase() === name.trim().toLowerCase()),
    /^\d+$/.test(name) && Number(name) <= headings.length ? Number(name) - 1 : -1,
  ].find((found) => found >= 0);
  if (index !== undefined) return index;
  throw new ProblemError({
    cause: `There is no column called ${quoted(name)}.`,
    remedy: `The columns are ${listed(headings.map(quoted), 12)}.`,
  });
}

/** How to ask for a column: by its heading if that is enough, or else by its number. */
export function columnReference(headings: string[], index: number): string {
  const heading = headings[index] ?? '';
  return heading && headings.indexOf(heading) === index ? heading : String(index + 1);
}
