// Finds features by id, symbol, alias or name.
import { placesWhere } from '../../../engine/base/mapped.ts';
import type { Features, GeneNames } from '../../../engine/genes/index.ts';

/** How a feature matches, from the best. */
export const [NONE, EXACT, ALIAS, PART] = [0, 1, 2, 3];

export interface Matches {
  /** One for each feature. */
  how: Uint8Array;
  /** Whether several genes were named. */
  isList: boolean;
  /** The terms that match nothing. */
  absent: string[];
}

const folded = (text: string): string => text.trim().toLowerCase();

/** A probe may stand for "A /// B", and an Ensembl id may have a version. */
const spellings = (name: string): string[] => [name, ...name.split('///'), name.replace(/^(ENS\w+)\.\d+$/, '$1')];

function indexOf(namesOf: (row: number) => string[], count: number): Map<string, number[]> {
  const index = new Map<string, number[]>();
  for (let row = 0; row < count; row++) {
    for (const name of new Set(namesOf(row).map(folded))) {
      if (name && !index.get(name)?.push(row)) index.set(name, [row]);
    }
  }
  return index;
}

/** One term also finds what merely holds it. The terms of a list must match whole, so that CA9 brings no ABCA9. */
export function searcher({ ids, symbols = [] }: Features, genes?: GeneNames): (query: string) => Matches {
  const exact = indexOf((row) => [ids[row] ?? '', symbols[row] ?? ''].flatMap(spellings), ids.length);
  const aliases = indexOf((row) => genes?.aliases[row] ?? [], ids.length);
  const texts = ids.map((id, row) => [id, symbols[row], genes?.names[row]].join('\n').toLowerCase());
  const isKnown = (term: string): boolean => exact.has(folded(term)) || aliases.has(folded(term));

  /** Spaces separate terms, unless they are part of a name. */
  function termsOf(phrase: string): string[] {
    const words = phrase.split(/ +/);
    if (words.length === 1 || isKnown(phrase)) return [phrase];
    return !words.every(isKnown) && texts.some((text) => text.includes(folded(phrase))) ? [phrase] : words;
  }

  return (query) => {
    const terms = [...new Set(query.match(/[^\s,;"]+( +[^\s,;"]+)*/g)?.flatMap(termsOf))];
    const [how, isList] = [new Uint8Array(ids.length), terms.length > 1 || /[,;]/.test(query)];
    const mark = (rows: number[] | undefined, kind: number): boolean => {
      for (const row of rows ?? []) how[row] = Math.min(how[row] || kind, kind);
      return Boolean(rows?.length);
    };
    const absent = terms.filter((term) => {
      const key = folded(term);
      if (isList) return !(mark(exact.get(key), EXACT) || mark(aliases.get(key), EXACT));
      const holders = placesWhere(texts, (text) => text.includes(key));
      return ![mark(exact.get(key), EXACT), mark(aliases.get(key), ALIAS), mark(holders, PART)].includes(true);
    });
    return { how, isList, absent };
  };
}
