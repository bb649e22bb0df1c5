// Which gene each of a list of labels stands for.
import type { Core } from '../base/core.ts';
import { packCells } from '../base/packed-cells.ts';
import { type GeneTable, geneTable, type Species } from './table.ts';

export interface Identified {
  table: GeneTable;
  species: Species;
  /** For each label, its row among that species' genes, or −1. */
  rows: Int32Array;
  /** The places of the labels that could be several genes, and so were taken for none. */
  ambiguous: Uint32Array;
}

/** How a label opens that is an Ensembl id of a gene. */
export const ENSEMBL = /^ENS(MUS)?G\d+(\.\d+)?($|_.|\s*(\/\/\/|[;|]))/i;
export const WHOLE_NUMBER = /^[1-9]\d*$/;

/** `entrez` says whether whole numbers are Entrez ids. Left unset, they are if they show it. */
export async function identify(core: Core, labels: readonly string[], entrez?: boolean): Promise<Identified> {
  const table = await geneTable(core);
  const { isMouse, ...found } = core.identifyGenes(table.columns, packCells(labels), entrez);
  return { table, species: isMouse ? 'mouse' : 'human', ...found };
}

/** For each label, the row of its human gene or of its human orthologue, or −1. */
export const humanRows = ({ table, species, rows }: Identified): Int32Array =>
  species === 'human' ? rows : rows.map((row) => table.mouse.human[row] ?? -1);
