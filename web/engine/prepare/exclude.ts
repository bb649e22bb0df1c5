import { groups } from 'd3-array';
import { ProblemError } from '../base/problem.ts';
import { counted, formatCount, listed, quoted } from '../base/text.ts';
import type { Draft } from './draft.ts';
import type { Preparation } from './preparation.ts';
import { were } from './wording.ts';

const ALL = Number.POSITIVE_INFINITY;

function requireKnown(samples: string[], names: Iterable<string>): void {
  const known = new Set(samples);
  const unknown = [...names].filter((name) => !known.has(name));
  if (unknown.length === 0) return;
  throw new ProblemError({
    cause: `${listed(unknown.map(quoted))} cannot be excluded, because the matrix has no such sample.`,
    remedy: `Its samples are ${listed(samples)}.`,
  });
}

/** A failed sample changes no score, but it would pass for a replicate in the groups' sizes and in resampling. */
export function noticeEmptySamples(draft: Draft): void {
  const names = draft.sampleNames;
  const empty = Array.from(draft.core.emptyColumns(draft.values), (column) => names[column] ?? '');
  if (empty.length === 0) return;
  draft.warn(
    `Every value is missing in ${listed(empty, 30)}. Such a sample adds nothing, but counts in its group’s size until you exclude it.`,
    [
      {
        label: `Exclude ${listed(empty, 3)}`,
        set: {
          'preparation.excluded': [...draft.excluded, ...empty.map((sample) => ({ sample, reason: 'no values' }))],
        },
      },
    ],
  );
}

/** This comes first, so that an excluded sample shapes no filter and no normalisation. */
export function excludeSamples(draft: Draft, excluded: Preparation['excluded']): void {
  if (excluded.length === 0) return;
  const { samples } = draft.dataset;
  const reasons = new Map(excluded.map(({ sample, reason }) => [sample, reason.trim().replace(/\.$/, '')]));
  requireKnown(samples, reasons.keys());
  const names = draft.sampleNames;
  const kept = Uint32Array.from(names.keys()).filter((column) => !reasons.has(names[column] ?? ''));
  if (kept.length === 0) throw new ProblemError({ cause: 'Every sample is excluded.', remedy: 'Restore some.' });
  draft.keepColumns(kept);

  const byReason = groups(reasons.keys(), (sample) => reasons.get(sample)).map(
    ([reason, names]) => `${listed(names, ALL)} (${reason || 'no reason given'})`,
  );
  const count = reasons.size;
  draft.did(`Of ${counted(samples.length, 'sample')}, ${count} ${were(count)} excluded: ${byReason.join('; ')}.`);
}

export function keepListed(draft: Draft, only: Preparation['featureList']): void {
  if (!only) return;
  const { features } = draft.description;
  const wanted = new Set<string | undefined>(only);
  const kept = Uint32Array.from(features.keys()).filter((row) => wanted.has(draft.dataset.ids[features[row] ?? 0]));
  const remedies = [{ label: 'Keep every feature', set: { 'preparation.featureList': undefined } }];
  if (kept.length === 0) throw new ProblemError({ cause: 'None of the features is on the list to keep.', remedies });
  draft.did(
    `Of ${counted(draft.rowCount, 'feature')}, only those on a list were kept: ${formatCount(kept.length)}.`,
    remedies,
  );
  draft.filterRows(kept, { reason: 'It is not on the list of features to keep.' });
}
