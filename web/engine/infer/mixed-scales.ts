// Logarithms beside high values pass for linear ones, and are then logged a second time.
import { maxIndex } from 'd3-array';
import { counted, formatCount, listed, quoted, rounded } from '../base/text.ts';
import { Question } from '../plan/question.ts';
import type { KeptMatrix } from '../read/matrix.ts';

const LOWEST_LINEAR_PEAK = 500;
/** A failed sample is low too, but seldom peaks just where the logarithms of the others would. */
const MOST_GAP = 2.5;

const ALL_LINEAR = [{ label: 'They are all linear, as written', set: { 'reading.scale': 'linear' } }];

/** Asks if only some samples are logged, or if a spreadsheet has taken most decimal points for thousands marks. */
export function requireOneScale({ profile: { columnPeaks, hasLostMarks }, samples }: KeptMatrix, file: string): void {
  if (hasLostMarks) {
    throw new Question({
      file,
      cause:
        'Most values are whole numbers above 1000, and the rest are small decimals. A spreadsheet seems to have read numbers such as 7.123 as 7123.',
      remedy: 'Give the file as it was before it was opened there.',
      remedies: ALL_LINEAR,
    });
  }
  const highest = maxIndex(columnPeaks);
  const peak = columnPeaks[highest] ?? 0;
  const isLogged = (own = 0): boolean => !Number.isInteger(own) && Math.abs(own - Math.log2(peak)) < MOST_GAP;
  const logged = samples.filter((_, i) => isLogged(columnPeaks[i]));
  const areTwoKinds = columnPeaks.every((own) => !(own < LOWEST_LINEAR_PEAK / 5) || isLogged(own));
  if (peak < LOWEST_LINEAR_PEAK || logged.length === 0 || !areTwoKinds) return;
  throw new Question({
    file,
    cause: `The samples seem to be on two scales. ${quoted(samples[highest] ?? '')} reaches ${formatCount(Math.round(peak))}, but ${counted(logged.length, 'sample')} only about ${rounded(Math.log2(peak))}, as its log2 would: ${listed(logged.map(quoted), 6)}.`,
    remedy: 'Put them all on one scale.',
    remedies: ALL_LINEAR,
  });
}
