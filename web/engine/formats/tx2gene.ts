// A table of transcripts and their genes, with a header or without, as tximport takes it.
import { greatest } from 'd3-array';
import type { Row, TextFile } from '../files/text/text-file.ts';
import type { GeneTable } from '../plan/plan.ts';
import { namesSymbols } from './table/headings.ts';
import { columnsOf, fromHeader, guessDelimiter } from './table/shape.ts';

const TRANSCRIPT = /^(ENS[A-Z]*T\d|[NX][MR]_\d|(ensembl.)?(tx|transcript|target)[ _.]?(stable|name|id|$))/i;
const GENE = /^(ENS[A-Z]*G\d|(ensembl.)?gene[ _.]?(stable.)?id)/i;

export const listsTranscripts = (rows: Row[]): boolean =>
  rows.slice(0, 2).some(({ cells }) => cells.some((cell) => TRANSCRIPT.test(cell)));

/** `transcripts` are the first few of the samples' own. */
export function planGeneTable(text: TextFile, transcripts: string[]): GeneTable {
  const delimiter = guessDelimiter(text);
  const rows = fromHeader(text.rows(delimiter));
  const columns = columnsOf(rows);
  const known = new Set(transcripts);
  const starts = (pattern: RegExp, column: number): boolean =>
    columns[column]?.slice(0, 2).some((cell) => pattern.test(cell)) ?? false;
  const fit = (column: number) =>
    Number(columns[column]?.some((cell) => known.has(cell))) + Number(starts(TRANSCRIPT, column));
  const transcript = greatest(columns.keys(), fit) ?? 0;
  const others = [...columns.keys()].filter((column) => column !== transcript && !starts(TRANSCRIPT, column));
  const gene = others.find((column) => starts(GENE, column)) ?? others[0] ?? 1;
  const hasHeader = !/\d{3}/.test(columns[transcript]?.[0] ?? '');
  const symbols = others.filter(
    (column) => column !== gene && (hasHeader ? namesSymbols(columns[column]?.[0]) : column === 2),
  );
  return { delimiter, firstLine: rows[0]?.line ?? 1, columns: [transcript, gene, ...symbols.slice(0, 1)] };
}
