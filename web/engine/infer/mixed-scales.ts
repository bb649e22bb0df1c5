// Logarithms beside high values pass for linear ones, and are then logged a second time.
import { counted, formatCount, listed, quoted, rounded } from '../base/text.ts';
import { Question } from '../plan/question.ts';
import type { KeptMatrix } from '../read/matrix.ts';

const ALL_LINEAR = [{ label: 'They are all linear, as written', set: { 'reading.scale': 'linear' } }];

/** Asks if only some samples are logged, or if a spreadsheet has taken most decimal points for thousands marks. */
export function requireOneScale({ profile: { mixedScales, hasLostMarks }, samples }: KeptMatrix, file: string): void {
  if (hasLostMarks) {
    throw new Question({
      file,
      cause:
        'Most values are whole numbers above 1000, and the rest are small decimals. A spreadsheet seems to have read numbers such as 7.123 as 7123.',
      remedy: 'Give the file as it was before it was opened there.',
      remedies: ALL_LINEAR,
    });
  }
  if (!mixedScales) return;
  const { highest, peak } = mixedScales;
  const logged = Array.from(mixedScales.logged, (i) => samples[i] ?? '');
  throw new Question({
    file,
    cause: `The samples seem to be on two scales. ${quoted(samples[highest] ?? '')} reaches ${formatCount(Math.round(peak))}, but ${counted(logged.length, 'sample')} only about ${rounded(Math.log2(peak))}, as its log2 would: ${listed(logged.map(quoted), 6)}.`,
    remedy: 'Put them all on one scale.',
    remedies: ALL_LINEAR,
  });
}
