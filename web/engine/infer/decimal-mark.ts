// "1,046" is a thousand in London and about one in Paris. The rest of the file must say which.
import type { CellSighting } from '#core';
import { quoted } from '../base/text.ts';
import { Kind } from '../files/text/text-file.ts';
import type { Outline } from '../formats/format.ts';
import { columnsWith } from '../plan/plan.ts';
import { Question } from '../plan/question.ts';
import type { DecimalMark } from '../plan/reading.ts';

const FEWEST_PLAIN_NUMBERS = 6;

/** The likelier mark, from the first rows. */
export function guessMark(layout: Outline): DecimalMark {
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
function looksGrouped(layout: Outline): boolean {
  const columns = columnsWith(layout, 'sample');
  const cells = layout.rows.flatMap((row) => columns.map((column) => row.cells[column] ?? ''));
  const plain = cells.filter((cell) => /^-?[1-9]\d*$/.test(cell)).map((cell) => Math.abs(Number(cell)));
  return plain.length >= FEWEST_PLAIN_NUMBERS && plain.some((size) => size >= 100);
}

/** Throws unless a number such as 1,046, in a file with no plainer one, has only one sensible meaning. */
export function requireClearMark({ text, ...place }: CellSighting & { file: string }, layout: Outline): void {
  const [written, other] = text.includes(',') ? ['comma', 'point'] : ['point', 'comma'];
  const isGrouped = layout.holds === 'counts' || looksGrouped(layout);
  if (written === 'comma' ? isGrouped : !isGrouped && layout.delimiter !== 'semicolon') return;
  const [asDecimal, asThousands] = [text.replace(',', '.'), text.replace(/[.,]/, '')];
  throw new Question({
    ...place,
    cause: `${quoted(text)} could be ${asDecimal} or ${asThousands}, and the rest of the file does not show which.`,
    remedy: 'Choose the decimal mark.',
    remedies: [
      { label: `It is ${asDecimal}`, set: { 'reading.decimal': written } },
      { label: `It is ${asThousands}`, set: { 'reading.decimal': other } },
    ],
  });
}
