import { type Cell, rowsOf, type Table } from '../base/table.ts';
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

/** A table of features, with a row at its end for each of these, and a `filtered` column that says why. */
export function withFiltered(table: Table, features: FilteredFeature[]): Table {
  const count = table.columns[0]?.values.length ?? 0;
  const cell = (name: string, { id, symbol }: FilteredFeature): Cell => ({ id, symbol })[name];
  return {
    columns: [
      ...table.columns.map(({ name, values }) => ({
        name,
        values: [...Array.from(values), ...features.map((one) => cell(name, one))],
      })),
      { name: 'filtered', values: [...Array(count), ...features.map(({ reason }) => reason)] },
    ],
    order: [...rowsOf(table), ...features.map((_, i) => count + i)],
  };
}
