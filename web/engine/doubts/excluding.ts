import type { Remedy } from '../base/finding.ts';
import type { Preparation } from '../prepare/preparation.ts';

export const excluding = (samples: string[], reason: string, { excluded }: Preparation): Remedy => ({
  label: `Exclude ${samples.length > 1 ? 'them' : samples[0]}`,
  set: { 'preparation.excluded': [...excluded, ...samples.map((sample) => ({ sample, reason }))] },
});
