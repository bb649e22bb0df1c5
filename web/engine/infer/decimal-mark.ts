// "1,046" is a thousand in London and about one in Paris. The rest of the file must say which.
import type { MarkEvidence } from '#core';
import { ProblemError } from '../base/problem.ts';
import { quoted } from '../base/text.ts';
import { Kind } from '../files/text/text-file.ts';
import { columnsWith, type Layout } from '../formats/layout.ts';
import { Question } from '../plan/plan.ts';
import type { DecimalMark } from '../plan/reading.ts';

const FEWEST_PLAIN_NUMBERS = 6;

export const otherMark = (mark: DecimalMark): DecimalMark => (mark === 'point' ? 'comma' : 'point');

/** The likelier mark, from the first rows. A wrong guess costs a second reading, and nothing else. */
export function guessMark(layout: Layout): DecimalMark {
  const columns = columnsWith(layout, 'sample');
  const isPoint = (cell = ''): boolean => /\.(\d{1,2}|\d{4,})$/.test(cell);
  const commas = layout.rows.findIndex((row) => columns.some((column) => row.kinds[column] === Kind.decimalComma));
  const earlier = layout.rows.slice(0, commas + 1);
  return commas >= 0 && !earlier.some((row) => columns.some((column) => isPoint(row.cells[column])))
    ? 'comma'
    : 'point';
}

/**
 * Whether the values below a thousand are plain whole numbers. Were the mark a decimal one, there
 * would be far more numbers with one or two decimals than with none, and no such number was met.
 */
function looksGrouped(layout: Layout): boolean {
  const columns = columnsWith(layout, 'sample');
  const cells = layout.rows.flatMap((row) => columns.map((column) => row.cells[column] ?? ''));
  const plain = cells.filter((cell) => /^-?[1-9]\d*$/.test(cell)).map((cell) => Math.abs(Number(cell)));
  return plain.length >= FEWEST_PLAIN_NUMBERS && plain.some((size) => size >= 100);
}

/** Throws unless the values, read with `mark`, have only one sensible meaning. */
export function requireClearMark(
  { agreeing, opposing, ambiguous }: MarkEvidence,
  mark: DecimalMark,
  stated: boolean,
  layout: Layout,
  file: string,
): void {
  if (opposing) {
    const { text, line, column } = opposing;
    const elsewhere = agreeing ? `, which ${quoted(agreeing.text)} on line ${agreeing.line} has` : '';
    throw new ProblemError({
      cause: `${quoted(text)} is not a number with a decimal ${mark}${elsewhere}.`,
      remedy: 'Use one decimal mark throughout the file.',
      line,
      column,
    });
  }
  if (stated || agreeing || !ambiguous) return;
  const { text, line, column } = ambiguous;
  const written: DecimalMark = text.includes(',') ? 'comma' : 'point';
  const isGrouped = looksGrouped(layout);
  if (written === 'comma' ? isGrouped : !isGrouped && layout.delimiter !== 'semicolon') return;
  const [asDecimal, asThousands] = [text.replace(',', '.'), text.replace(/[.,]/, '')];
  throw new Question(
    {
      file,
      cause: `${quoted(text)} could be ${asDecimal} or ${asThousands}, and the rest of the file does not show which.`,
      remedy: 'Choose the decimal mark.',
      line,
      column,
    },
    [
      { label: `It is ${asDecimal}`, set: { 'reading.decimal': written } },
      { label: `It is ${asThousands}`, set: { 'reading.decimal': otherMark(written) } },
    ],
  );
}
