import { counted } from '../base/text.ts';
import type { Dataset } from '../read/study.ts';
import type { PreparedDescription } from './prepared.ts';

export interface FilteredFeature {
  id: string;
  symbol: string | undefined;
  /** Whole sentences. */
  reason: string;
}

/** The features that preparation left out, and why. `wanted` picks among the dataset's rows. */
export function filteredFeatures(
  { ids, symbols }: Dataset,
  { filtered }: PreparedDescription,
  wanted: (feature: number) => boolean = () => true,
): FilteredFeature[] {
  return filtered.flatMap(({ features, reason, seenIn }) =>
    [...features].flatMap((feature, i) => {
      if (!wanted(feature)) return [];
      const seen = seenIn ? `It is expressed in ${counted(seenIn[i] ?? 0, 'sample')}. ` : '';
      return { id: ids[feature] ?? '', symbol: symbols?.[feature] || undefined, reason: seen + reason };
    }),
  );
}
