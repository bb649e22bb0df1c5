// Whether a question between subjects is judged by the scatter of the subjects alone.
import type { Finding } from '../base/finding.ts';
import type { Comparison } from './comparison.ts';
import { groupsByLevel, spanningCount } from './cross-table.ts';
import { isOfSubjects } from './subject.ts';

/** Whether no subject spans two of what is compared: two values of the trend, or else two groups. */
export function areSubjectsWhole({ subject, survival, questions, trend, cells }: Comparison): boolean {
  if (!subject || survival || questions.some(({ contrasts }) => contrasts.length > 1)) return false;
  if (trend) return isOfSubjects(trend, subject, cells);
  return spanningCount(groupsByLevel(subject.values, cells).values()) === 0;
}

/** For a study whose features plainly differ in how alike a subject's samples are. */
export function subjectNoiseFinding(isBetween: boolean): Finding {
  const cause = 'Features differ widely in how alike one subject’s samples are';
  const set = { 'comparison.subjectNoise': isBetween ? 'pooled' : 'between' };
  return isBetween
    ? {
        kind: 'subject-noise',
        level: 'info',
        text: `${cause}, so each feature’s noise was taken from the subjects’ means alone.`,
        remedies: [{ label: 'Pool it with that of the repeats, as limma does', set }],
      }
    : {
        kind: 'subject-noise',
        level: 'warning',
        text: `${cause}, so the one correlation that the model gives them all makes some p-values too small.`,
        remedies: [{ label: 'Take the noise from the subjects’ means alone', set }],
      };
}
