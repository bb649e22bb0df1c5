import type { Outlier, SampleMeasure, Stray } from '#core';
import type { Core } from '../base/core.ts';
import { formatCount, percent, rounded } from '../base/text.ts';
import type { PreparedDescription, SampleFlag } from '../prepare/prepared.ts';
import type { Survey } from './survey.ts';
import { codesOf, type Track } from './tracks.ts';

/** A column with many levels, smaller than this on average, names patients and not batches. */
const SMALLEST_BATCH = 4;

const SUMMARIES: Record<SampleMeasure, string> = {
  correlation: 'poor correlation with other samples',
  spread: 'widely spread relative log expression',
  level: 'outlying overall level',
  missing: 'many missing values',
  library: 'small library',
};

const REASONS: Record<SampleMeasure, (outlier: Outlier) => string> = {
  correlation: ({ value, usual }) =>
    `It correlates poorly even with the samples most like it (r = ${value.toFixed(3)}; its peers, ${usual.toFixed(3)}).`,
  spread: ({ value, usual }) =>
    `Its relative log expression is widely spread (interquartile range ${rounded(value)}; its peers, ${rounded(usual)}).`,
  level: ({ value, usual }) =>
    `Its values lie ${rounded(Math.abs(value - usual))} log2 units ${value < usual ? 'below' : 'above'} those of its peers.`,
  missing: ({ value, usual }) => `It lacks ${percent(value)} of its values (its peers, ${percent(usual)}).`,
  library: ({ value, usual }) =>
    `Its library is small (${formatCount(Math.round(value))} counts; its peers, ${formatCount(Math.round(usual))}).`,
};

/** The tracks whose levels may really differ: the groups, and batches whether or not the design has them. */
export function peerTracks(tracks: Track[]): Track[] {
  const isBatch = ({ role, numbers, labels, levels }: Track): boolean =>
    (role === 'adjusted' || role === 'batch') &&
    !numbers &&
    labels.length / levels.length >= Math.min(SMALLEST_BATCH, levels.length + 1);
  return tracks.filter((track) => track.levels.length > 1 && (track.role === 'group' || isBatch(track)));
}

export const strayFlag = ({ column }: Stray): SampleFlag => ({
  column,
  summary: 'unlike the other samples',
  reason: 'It does not agree with the other samples on which features are high and which low.',
});

/** Every way in which a sample stands out from its peers. The `known` outliers are flagged however few their peers. */
export function flagSamples(
  core: Core,
  prepared: PreparedDescription,
  survey: Survey,
  peers: Track[],
  known: Outlier[],
): SampleFlag[] {
  const outliers = core.findOutliers({
    relative: survey.relative.map((box, column) => ({ ...box, median: box.median - (prepared.shifts?.[column] ?? 0) })),
    nearest: survey.correlations.nearest,
    librarySizes: prepared.libraries?.totals ?? new Float64Array(),
    strata: peers.map((track) => Int32Array.from(codesOf(track, -1))),
  });
  const isNew = ({ column, measure }: Outlier): boolean =>
    !outliers.some((outlier) => outlier.column === column && outlier.measure === measure);
  return [...outliers, ...known.filter(isNew)].map((outlier) => ({
    column: outlier.column,
    summary: SUMMARIES[outlier.measure],
    reason: REASONS[outlier.measure](outlier),
  }));
}
