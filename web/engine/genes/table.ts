// The built-in table of genes. It and each of its columns are made on first use.
import { cumsum } from 'd3-array';
import type { GeneColumns } from '#core';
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

/** Each column is one text, with a line for each gene. */
interface Packed {
  human: Record<Exclude<keyof Columns['human'], 'entrez'> | 'entrezSteps', string>;
  mouse: Record<keyof Columns['mouse'], string>;
}

/** An object whose fields are each made when first read. */
function lazily<T extends object>(makers: { [Key in keyof T]: () => T[Key] }): T {
  const object = {} as T;
  for (const key in makers) {
    const get = () => Object.defineProperty(object, key, { value: makers[key]() })[key];
    Object.defineProperty(object, key, { get, configurable: true });
  }
  return object;
}

const texts = (column: string) => (): string[] => column.split('\n');
const numbers = (column: string) => (): number[] => column.split('\n').map(Number);
const bytes = (column: string) => (): Uint8Array => new TextEncoder().encode(column);

export const partsOf = (cell = ''): string[] => (cell === '' ? [] : cell.split('|'));

export interface GeneTable extends Columns {
  /** As the core searches them. */
  columns: GeneColumns;
}

function tableOf({ human, mouse }: Packed): GeneTable {
  return {
    human: lazily({
      symbol: texts(human.symbol),
      entrez: () => Array.from(cumsum(numbers(human.entrezSteps)()), String),
      ensembl: texts(human.ensembl),
      aliases: texts(human.aliases),
      name: texts(human.name),
      coding: numbers(human.coding),
    }),
    mouse: lazily({
      symbol: texts(mouse.symbol),
      entrez: texts(mouse.entrez),
      ensembl: texts(mouse.ensembl),
      human: numbers(mouse.human),
    }),
    columns: lazily({
      humanSymbols: bytes(human.symbol),
      humanEntrezSteps: bytes(human.entrezSteps),
      humanEnsembl: bytes(human.ensembl),
      humanAliases: bytes(human.aliases),
      humanNames: bytes(human.name),
      humanCoding: bytes(human.coding),
      mouseSymbols: bytes(mouse.symbol),
      mouseEntrez: bytes(mouse.entrez),
      mouseEnsembl: bytes(mouse.ensembl),
    }),
  };
}

export const geneTable = (core: Core): Promise<GeneTable> =>
  keep(core.builtIn, ['names'], {}, async () => tableOf(await unpack(core.builtIn, 'names')));
