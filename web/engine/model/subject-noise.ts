// Whether a question between subjects is judged by the scatter of the subjects alone.
import type { Finding } from '../base/finding.ts';
import type { Comparison } from './comparison.ts';
import { groupsByLevel } from './cross-table.ts';
import type { Labels } from './levels.ts';

/** What each sample is a measurement of: its group, and its value of the trend. */
export const conditionsOf = ({ cells, trend }: Comparison): Labels =>
  cells.map((cell, i) => (cell && trend ? `${cell} ${trend.values[i]}` : cell));

/** Whether no subject spans two groups, or two values of the trend. */
export function areSubjectsWhole(comparison: Comparison): boolean {
  const { subject, survival, questions } = comparison;
  if (!subject || survival || questions.some(({ contrasts }) => contrasts.length > 1)) return false;
  return [...groupsByLevel(subject.values, conditionsOf(comparison)).values()].every(
    (held) => new Set(held).size === 1,
  );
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
