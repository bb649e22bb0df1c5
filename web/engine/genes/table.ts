// The built-in table of genes. It is unpacked on first use, and each index is built on first use.
import { cumsum } from 'd3-array';
import { unpack } from '../base/built-in.ts';
import type { Core } from '../base/core.ts';
import { keep } from '../base/memo.ts';

export type Species = 'human' | 'mouse';

/** Several values in one cell have bars between them. Ensembl ids are kept as their numbers. */
interface Identifiers {
  symbol: string[];
  entrez: string[];
  ensembl: string[];
}

interface Columns {
  human: Identifiers & { aliases: string[]; name: string[]; coding: number[] };
  /** `human` is the row of the orthologue, or −1. */
  mouse: Identifiers & { human: number[] };
}

interface Packed extends Pick<Columns, 'mouse'> {
  human: Omit<Columns['human'], 'entrez'> & { entrezSteps: number[] };
}

export const partsOf = (cell = ''): string[] => (cell === '' ? [] : cell.split('|'));

export class GeneTable {
  readonly human: Columns['human'];
  readonly mouse: Columns['mouse'];
  readonly #indices = new Map<string[], Map<string, number[]>>();

  constructor({ human, mouse }: Packed) {
    this.human = { ...human, entrez: Array.from(cumsum(human.entrezSteps), String) };
    this.mouse = mouse;
  }

  /** The rows in which one of this table's columns has `text`, in any letter case. */
  rows(column: string[], text: string): number[] {
    let index = this.#indices.get(column);
    if (!index) {
      index = new Map();
      for (let row = 0; row < column.length; row++) {
        for (const key of partsOf(column[row]?.toUpperCase())) {
          const rows = index.get(key);
          if (!rows) index.set(key, [row]);
          else if (rows.at(-1) !== row) rows.push(row);
        }
      }
      this.#indices.set(column, index);
    }
    return index.get(text.toUpperCase()) ?? [];
  }
}

export const geneTable = (core: Core): Promise<GeneTable> =>
  keep(core.builtIn, ['names'], {}, async () => new GeneTable(await unpack(core.builtIn, 'names')));
