// "1,046" is a thousand in London and about one in Paris. The rest of the file must say which.
import type { CellSighting } from '#core';
import { quoted } from '../base/text.ts';
import { Kind } from '../files/text/text-file.ts';
import type { Outline } from '../formats/format.ts';
import { columnsWith, type MatrixPlan } from '../plan/plan.ts';
import { Question } from '../plan/question.ts';
import type { DecimalMark } from '../plan/reading.ts';
import type { KeptMatrix } from '../read/matrix.ts';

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

const markIn = (text: string): DecimalMark => (text.includes(',') ? 'comma' : 'point');
const answer = (label: string, mark: DecimalMark) => ({ label, set: { 'reading.decimal': mark } });

/** Throws unless a number such as 1,046, in a file with no plainer one, has only one sensible meaning. */
function requireClearCell({ text, ...place }: CellSighting & { file: string }, layout: Outline, areWhole: boolean) {
  const written = markIn(text);
  const isGrouped = layout.holds === 'counts' || looksGrouped(layout);
  if (written === 'comma' ? isGrouped : !isGrouped && !areWhole && layout.delimiter !== 'semicolon') return;
  const [asDecimal, asThousands] = [text.replace(',', '.'), text.replace(/[.,]/, '')];
  throw new Question({
    ...place,
    cause: `${quoted(text)} could be ${asDecimal} or ${asThousands}, and the rest of the file does not show which.`,
    remedy: 'Choose the decimal mark.',
    remedies: [
      answer(`It is ${asDecimal}`, written),
      answer(`It is ${asThousands}`, written === 'comma' ? 'point' : 'comma'),
    ],
  });
}

/** No choice of mark reads such a sample rightly: the others have the other mark, or its last zeros are lost. */
function requireUnshrunken(written: KeptMatrix, { name, files }: MatrixPlan, isChosen: boolean): void {
  const { profile, ids, samples, unclear } = written;
  const mark = files[0]?.layout?.decimal ?? 'point';
  const hasBothMarks = unclear !== undefined && markIn(unclear.text) !== mark;
  if (!profile.shrunken || (isChosen && !hasBothMarks)) return;
  const { row, column, value } = profile.shrunken;
  throw new Question({
    file: name,
    cause: `The sample ${quoted(samples[column] ?? '')} has whole numbers below 1000, none above, and ${value} for ${quoted(ids[row] ?? '')}. That looks like ${Math.round(value * 1000)}, written with a mark between its thousands.`,
    remedy: 'Save the original values again, with no thousands separator.',
    remedies: hasBothMarks ? undefined : [answer(`It is ${value}`, mark)],
  });
}

/** `layout` is the first file's. Its first rows may hold little but zeros, so all the values have their say too. */
export function requireClearMark(written: KeptMatrix, matrix: MatrixPlan, layout?: Outline, chosen?: DecimalMark) {
  const { unclear, profile } = written;
  const areWhole = profile.whole - profile.zero - profile.ones > profile.present - profile.whole;
  if (layout && unclear && !chosen) requireClearCell(unclear, layout, areWhole);
  requireUnshrunken(written, matrix, chosen !== undefined);
}
