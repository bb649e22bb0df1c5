// Lists of the features that are known to be true, or false.

import type { Finding } from '../base/finding.ts';
import { keyOf } from '../base/memo.ts';
import { ProblemError } from '../base/problem.ts';
import { counted, formatCount, listed, quoted } from '../base/text.ts';
import type { ListPlan } from '../plan/plan.ts';
import { symbolsIn } from './annotation.ts';
import type { Context } from './matrix.ts';
import type { Dataset, MatchedList } from './study.ts';

export type Finder = (entry: string) => number[];

function rowsByName(count: number, namesOf: (row: number) => string[]): Map<string, number[]> {
  const index = new Map<string, number[]>();
  for (let row = 0; row < count; row++) {
    for (const name of namesOf(row)) if (!index.get(name)?.push(row)) index.set(name, [row]);
  }
  return index;
}

/** Finds an entry among the ids, then among the symbols, and then in either with its case ignored. */
export function finderFor({ ids, symbols = [] }: Dataset): Finder {
  const indexOf = (namesOf: (row: number) => string[]) => {
    let index: Map<string, number[]> | undefined;
    return (name: string): number[] | undefined => {
      index ??= rowsByName(ids.length, namesOf);
      return index.get(name);
    };
  };
  const symbolsAt = (row: number): string[] =>
    symbols[row] ? [...new Set([symbols[row], ...symbolsIn(symbols[row])])] : [];
  const byId = indexOf((row) => [ids[row] ?? '']);
  const bySymbol = indexOf(symbolsAt);
  const byFolded = indexOf((row) => [ids[row] ?? '', ...symbolsAt(row)].map((name) => name.toLowerCase()));
  return (entry) => byId(entry) ?? bySymbol(entry) ?? byFolded(entry.toLowerCase()) ?? [];
}

function matchList({ file, role, entries: typed }: ListPlan, find: Finder, dataset: Dataset): MatchedList {
  const entries = [...new Set(typed)];
  const rows = new Set(entries.flatMap(find));
  if (rows.size === 0) {
    const examples = (names: string[]): string => listed(names.map(quoted), 4);
    throw new ProblemError({
      file,
      cause:
        entries.length === 0
          ? `The ${role} list is empty.`
          : `None of the ${role} ids is in the matrix: the list has ${examples(entries)}, and the matrix has ${examples(dataset.ids)}.`,
      remedy: dataset.symbols
        ? 'List ids or symbols that the matrix has.'
        : 'List the features as the matrix now names them. Symbols need an annotation, and rows that were collapsed by symbol have no other name.',
    });
  }
  return { file, role, entries, features: rows.size, absent: entries.filter((entry) => find(entry).length === 0) };
}

function truthOf(plans: ListPlan[], dataset: Dataset) {
  const find = finderFor(dataset);
  const lists = plans.map((plan) => matchList(plan, find, dataset));
  const [trues, falses] = ['true', 'false'].map((role) => lists.findLast((list) => list.role === role));
  const denied = new Set(falses?.entries);
  const both = trues?.entries.filter((entry) => denied.has(entry) && find(entry).length > 0) ?? [];
  if (both.length > 0) {
    const cause = `Both the true and the false list have ${listed(both.map(quoted))}.`;
    throw new ProblemError({ file: falses?.file, cause, remedy: 'Keep each in one list only.' });
  }
  const labels = trues && new Int32Array(dataset.ids.length).fill(falses ? -1 : 0);
  const [trueRows, falseRows] = [new Set(trues?.entries.flatMap(find)), new Set(falses?.entries.flatMap(find))];
  for (const row of falseRows) labels?.fill(0, row, row + 1);
  for (const row of trueRows) labels?.fill(falseRows.has(row) ? -1 : 1, row, row + 1);
  const torn = dataset.ids.filter((_, row) => trueRows.has(row) && falseRows.has(row));
  const warnings = [
    ...lists.map(
      ({ role, entries, absent }) =>
        absent.length > 0 &&
        `The matrix lacks ${formatCount(absent.length)} of the ${counted(entries.length, `${role} id`)}: ${listed(absent.map(quoted), 20)}.`,
    ),
    torn.length > 0 && `Left unjudged, as they report both a true and a false gene: ${listed(torn.map(quoted))}.`,
    falses &&
      falses.file === trues?.file &&
      `${falses.file} marks ${counted(falses.entries.length, 'entry', 'entries')} as false, so the features that it does not list are unjudged.`,
    falses && !trues && 'The false list has no effect until there is a true list.',
  ];
  const notices = warnings.flatMap((text): Finding[] => (text ? [{ level: 'warning', text }] : []));
  return { labels, lists: [trues ?? [], falses ?? []].flat(), notices };
}

export const readTruth = ({ memo }: Context, lists: ListPlan[], dataset: Dataset) =>
  memo.get(['truth', keyOf(dataset), lists.map(keyOf)], () => truthOf(lists, dataset));
