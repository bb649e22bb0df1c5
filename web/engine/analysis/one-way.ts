import type { Finding } from '../base/finding.ts';
import { percent } from '../base/text.ts';
import { LARGEST_PANEL } from '../prepare/preparation.ts';
import type { Prepared } from '../prepare/prepared.ts';
import type { Settings } from './settings.ts';

/** Normalised studies stay below this share. */
const LOPSIDED = 0.78;

/** An offset too small to be plain among the samples still shows when the groups are compared. So does a real, global change. */
export function oneWayFindings(
  { prepared, settings }: { prepared: Prepared; settings: Settings },
  log2fc: Float64Array,
): Finding[] {
  const { choices, references, kind, notices } = prepared.description;
  const isSettled =
    settings.preparation.normalise || choices.normalise !== 'none' || kind === 'counts' || references?.length;
  if (isSettled || notices.some((notice) => notice.kind === 'normalisation')) return [];
  const [up, down] = [log2fc.filter((change) => change > 0).length, log2fc.filter((change) => change < 0).length];
  const share = Math.max(up, down) / (up + down);
  if (up + down <= LARGEST_PANEL || share <= LOPSIDED) return [];
  return [
    {
      kind: 'one-way',
      level: 'warning',
      text: `Of the features, ${percent(share)} go ${up > down ? 'up' : 'down'}. Unless most truly change, the samples differ in level and need normalising.`,
      remedies: [{ label: 'Normalise', set: { 'preparation.normalise': 'stable' } }],
    },
  ];
}
