// Genes by name. The user's ids are never changed, and the user's symbols are believed before the ids.

import type { Core } from '../base/core.ts';
import { mapped } from '../base/mapped.ts';
import { keep } from '../base/memo.ts';
import { ENSEMBL, humanRows, identify, WHOLE_NUMBER } from './identify.ts';
import { geneTable, partsOf, type Species } from './table.ts';

/** A dataset, an analysis's description, or any other list of features. */
export interface Features {
  ids: readonly string[];
  symbols?: readonly string[] | undefined;
}

/** Symbols for Ensembl or Entrez ids, empty where there is none. Other ids give undefined, and cost nothing. */
export async function builtInSymbols(
  core: Core,
  ids: readonly string[],
  entrez?: boolean,
): Promise<string[] | undefined> {
  function mostly(test: (id: string, i: number) => boolean): boolean {
    let misses = 0;
    return ids.length > 0 && ids.every((id, i) => test(id, i) || 2 * ++misses < ids.length);
  }
  const areKeys = mostly((id) => WHOLE_NUMBER.test(id)) && (entrez ?? !mostly((id, i) => id === String(i + 1)));
  if (!areKeys && !mostly((id) => id.startsWith('ENS') && ENSEMBL.test(id))) return undefined;
  const { table, species, rows } = await identify(core, ids, entrez);
  const symbols = mapped(rows, (row) => table[species].symbol[row] ?? '');
  return symbols.some(Boolean) ? symbols : undefined;
}

export interface Genes {
  /** Unset when the features are not known as genes at all. */
  species: Species | undefined;
  /** For each feature, the row in the built-in table of its human gene or orthologue, or −1. */
  rows: Int32Array;
  /**
   * For each feature, what it has in common with the same gene in any other study or list: today's human symbol, or
   * for an unknown gene its own symbol or id in capitals.
   */
  keys: string[];
  /** The names that could be several genes, and so stand only for themselves. */
  ambiguous: string[];
}

/** Kept for as long as `features` is. */
export function genesOf(core: Core, features: Features, entrez?: boolean): Promise<Genes> {
  return keep(features, ['genes', entrez], {}, async () => {
    const { ids, symbols } = features;
    // A probe's id says nothing, and would count against the symbols that do.
    const labels = ids.map((id, i) => (symbols ? symbols[i] || (ENSEMBL.test(id) ? id : '') : id));
    const identified = await identify(core, labels, entrez);
    const rows = humanRows(identified);
    const ownKey = (i: number): string =>
      (labels[i] || ids[i] || '')
        .trim()
        .toUpperCase()
        .replace(/^(ENS[A-Z]*\d+)\.\d+$/, '$1');
    return {
      species: identified.rows.some((row) => row >= 0) ? identified.species : undefined,
      rows,
      keys: mapped(rows, (row, i) => (row < 0 ? ownKey(i) : (identified.table.human.symbol[row] ?? ''))),
      ambiguous: [...new Set(mapped(identified.ambiguous, (i) => labels[i] ?? ''))],
    };
  });
}

/** For each feature, its gene's full name, or empty. A mouse gene has its human orthologue's. */
export async function fullNamesOf(core: Core, features: Features): Promise<string[] | undefined> {
  const { species, rows } = await genesOf(core, features);
  const { human } = await geneTable(core);
  return species && mapped(rows, (row) => human.name[row] ?? '');
}

export interface GeneNames {
  /** For each feature, its gene's full name, or empty. */
  names: string[];
  /** For each feature, today's human symbol and then every alias and former symbol. For searching only. */
  aliases: string[][];
}

/** Undefined when the features are not known as genes. */
export async function geneNames(core: Core, features: Features): Promise<GeneNames | undefined> {
  const names = await fullNamesOf(core, features);
  const [{ rows }, { human }] = [await genesOf(core, features), await geneTable(core)];
  const aliasesOf = (row: number): string[] => [...partsOf(human.symbol[row]), ...partsOf(human.aliases[row])];
  return names && { names, aliases: mapped(rows, aliasesOf) };
}

/**
 * The feature that stands for each key: the one with the highest mean, which no grouping of the samples can
 * influence, or of equals the first.
 */
export function brightestOfEach(keys: readonly string[], means: ArrayLike<number>): Map<string, number> {
  const chosen = new Map<string, number>();
  const meanOf = (row: number): number => (Number.isNaN(means[row]) ? -Infinity : (means[row] ?? -Infinity));
  keys.forEach((key, row) => {
    const rival = chosen.get(key);
    if (rival === undefined || meanOf(row) > meanOf(rival)) chosen.set(key, row);
  });
  return chosen;
}
