// What stands in for ids can make many subjects one: a word or a 0 for all the controls, or a rounded number.
import { max } from 'd3-array';
import type { Remedy } from '../base/finding.ts';
import { ProblemError } from '../base/problem.ts';
import { counted, quoted } from '../base/text.ts';
import type { SheetColumn } from '../read/study.ts';
import { type Labels, levelsOf } from './levels.ts';
import { pairsOf } from './terms.ts';

const FEWEST_SAMPLES = 3;
/** These are one source, however often they were run. */
const COMMON_RNA = /pool|(?<![a-z])(ref|reference|uhrr?)(?![a-z])/i;

const asTyped = ({ name }: SheetColumn, label: string): Remedy => ({
  label,
  set: { 'comparison.subject': name, 'comparison.subjectNoise': 'between' },
});

/** A spreadsheet saves a long number so, and its last digits are lost. */
const ROUNDED = /^\d([.,]\d+)?E\+\d+$/;

export function requireWholeIds(column: SheetColumn): void {
  const rounded = levelsOf(column.values).find(({ name, count }) => count > 1 && ROUNDED.test(name));
  if (!rounded) return;
  throw new ProblemError({
    cause: `Under ${quoted(column.name)}, ${counted(rounded.count, 'sample')} have ${quoted(rounded.name)}. A spreadsheet seems to have rounded long ids, so that different subjects may share one.`,
    remedy: 'Save the ids as text.',
    remedies: [
      { label: 'Treat every sample as independent', set: { 'comparison.subject': null } },
      asTyped(column, 'Take the ids as they are'),
    ],
  });
}

/** Asks about a value that is unlike the numbered ids beside it, and far commoner. It could be one donor. */
export function requireNoStandIn(column: SheetColumn, cells: Labels): void {
  const levels = levelsOf(pairsOf(column).values.filter((_, i) => cells[i] !== undefined));
  const ids = levels.filter(({ name }) => /[1-9]/.test(name));
  const usual = max(ids, ({ count }) => count) ?? 0;
  const odd = levels.filter((level) => !ids.includes(level) && !COMMON_RNA.test(level.name));
  const standIn = odd.find(({ count }) => count >= FEWEST_SAMPLES && count > 2 * usual);
  if (!standIn || ids.length <= odd.length) return;
  const { name, count } = standIn;
  throw new ProblemError({
    cause: `Under ${quoted(column.name)}, ${counted(count, 'sample')} have ${quoted(name)}, and the others have ids such as ${quoted(ids[0]?.name ?? '')}.`,
    remedy: 'Say whether those samples come from one subject.',
    remedies: [
      { label: 'Each is from a different subject', add: { 'comparison.notAnId': name } },
      asTyped(column, 'They are all from one'),
    ],
  });
}

export const withoutStandIns = (column: SheetColumn, standIns: string[] = []): SheetColumn =>
  standIns.length === 0
    ? column
    : { name: column.name, values: column.values.map((value) => (standIns.includes(value ?? '') ? undefined : value)) };
