// A search of the whole dataset, told in the rows of the results.

import type { Analysis } from '../../../engine/analysis/analysis.ts';
import { mapped, placesWhere } from '../../../engine/base/mapped.ts';
import { keep } from '../../../engine/base/memo.ts';
import { fullNamesOf, geneNames } from '../../../engine/genes/index.ts';
import { filteredFeatures } from '../../../engine/prepare/filtered.ts';
import { type Matches, NONE, PART, searcher } from './search.ts';

export interface Found extends Matches {
  /** What matches, but has no results. */
  filtered: { name: string; reason: string }[];
}

/** Each row's full name, where the features are known as genes. */
export async function fullNames(analysis: Analysis): Promise<string[] | undefined> {
  const names = await fullNamesOf(analysis.core, analysis.dataset);
  return names && mapped(analysis.prepared.description.features, (feature) => names[feature] ?? '');
}

export async function find(analysis: Analysis, query: string): Promise<Found> {
  const { dataset } = analysis;
  const { features } = analysis.prepared.description;
  const search = await keep(dataset, ['searcher'], {}, async () =>
    searcher(dataset, await geneNames(analysis.core, dataset)),
  );
  const all = search(query);
  const how = Uint8Array.from(features, (feature) => all.how[feature] ?? NONE);
  const hasResults = how.some(Boolean);
  const isWanted = (feature: number): boolean =>
    Boolean(all.how[feature]) && !(hasResults && all.how[feature] === PART);
  const filtered = filteredFeatures(dataset, analysis.prepared.description, isWanted).map(({ id, symbol, reason }) => ({
    name: symbol ?? id,
    reason,
  }));
  return { ...all, how, filtered };
}

/** The rows that these ids, symbols or aliases name. */
export async function rowsNamed(analysis: Analysis, names: readonly string[]): Promise<number[]> {
  const { how } = await find(analysis, `${names.join(',')},`);
  return placesWhere(how, Boolean);
}
