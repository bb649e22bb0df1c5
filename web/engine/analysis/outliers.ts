// Outliers of mean expression, which set the ends of the scale of WAD's weights.

import type { Outliers, OutlyingEnd } from '#core';
import type { Finding } from '../base/finding.ts';
import { counted, listed, quoted } from '../base/text.ts';
import { detail } from '../methods/scores.ts';
import { NAMED } from '../methods/table.ts';
import type { Analysis } from './analysis.ts';

/** The share of the scale that outliers must leave empty before the weights count as distorted. */
const DISTORTING_SHARE = 0.25;

export interface MeanOutliers extends Outliers {
  /** Each feature's mean of its two group means. */
  intensity: Float64Array;
  /** The percentage of the features that are dimmer. */
  percentile: Float64Array;
  weight: Float64Array;
  notices: Finding[];
}

function distortion({ features, emptyShare }: OutlyingEnd, side: 'below' | 'above', ids: readonly string[]): string {
  const names = listed(
    Array.from(features, (row) => quoted(ids[row] ?? '')),
    4,
  );
  const percent = Math.round(100 * emptyShare);
  return `The mean expression of ${counted(features.length, 'feature')} (${names}) lies far ${side} the rest, leaving ${percent}% of the scale of WAD’s weights empty.`;
}

/** WAD is proportional to AD × (mean − lowest mean), so only the low end can change its order. */
function noticesOf({ low, high }: Outliers, ids: readonly string[]): Finding[] {
  const notices: Finding[] = [];
  if (low.emptyShare >= DISTORTING_SHARE) {
    const text = `${distortion(low, 'below', ids)} The other weights become more alike, so WAD ranks more like AD. Look for a code that stands for a missing value.`;
    notices.push({ level: 'warning', text });
  }
  if (high.emptyShare >= DISTORTING_SHARE) {
    const text = `${distortion(high, 'above', ids)} The other weights and WAD scores shrink in proportion, and keep their order.`;
    notices.push({ level: 'info', text });
  }
  return notices;
}

async function findOutliers(analysis: Analysis): Promise<Omit<MeanOutliers, 'percentile'>> {
  const scores = await analysis.scores(NAMED.w);
  const intensity = detail(scores, 'intensity') ?? new Float64Array();
  const outliers = analysis.core.aicOutliers(intensity);
  return { ...outliers, intensity, weight: scores.score, notices: noticesOf(outliers, analysis.description.ids) };
}

export async function meanOutliers(analysis: Analysis): Promise<MeanOutliers> {
  const { rank } = await analysis.scores(NAMED.w);
  return { ...(await findOutliers(analysis)), percentile: rank.map((place) => 100 * (1 - place / rank.length)) };
}

/** Says so when outliers distort WAD's weights. It costs about one sort of the features. */
export async function weightNotices(analysis: Analysis): Promise<Finding[]> {
  return analysis.applicable.includes(NAMED.w) ? (await findOutliers(analysis)).notices : [];
}
