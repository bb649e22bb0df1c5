// A search of the whole dataset, told in the rows of the results.
import type { Analysis } from '../../../engine/analysis/analysis.ts';
import { keep } from '../../../engine/base/memo.ts';
import { geneNames } from '../../../engine/genes/index.ts';
import { type Matches, NONE, PART, searcher } from './search.ts';

export interface Found extends Matches {
  /** What matches, but has no results. */
  filtered: { name: string; reason: string }[];
}

const namesIn = ({ core, dataset }: Analysis) => keep(dataset, ['gene names'], {}, () => geneNames(core, dataset));

/** Each row's full name, where the features are known as genes. */
export async function fullNames(analysis: Analysis): Promise<string[] | undefined> {
  const names = (await namesIn(analysis))?.names;
  return names && Array.from(analysis.prepared.description.features, (feature) => names[feature] ?? '');
}

export async function find(analysis: Analysis, query: string): Promise<Found> {
  const { dataset } = analysis;
  const { features } = analysis.prepared.description;
  const search = await keep(dataset, ['searcher'], {}, async () => searcher(dataset, await namesIn(analysis)));
  const all = search(query);
  const how = Uint8Array.from(features, (feature) => all.how[feature] ?? NONE);
  const [kept, hasResults] = [new Set(features), how.some(Boolean)];
  const filtered = [...all.how.keys()]
    .filter((feature) => all.how[feature] && !kept.has(feature) && !(hasResults && all.how[feature] === PART))
    .map((feature) => ({
      name: dataset.symbols?.[feature] || (dataset.ids[feature] ?? ''),
      reason: 'Preparation left it out.',
    }));
  return { ...all, how, filtered };
}

/** The rows that these ids, symbols or aliases name. */
export async function rowsNamed(analysis: Analysis, names: readonly string[]): Promise<number[]> {
  const { how } = await find(analysis, `${names.join(',')},`);
  return [...how.keys()].filter((row) => how[row]);
}
