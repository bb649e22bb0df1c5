// Gives the features their symbols, from a GEO platform or any table of ids and symbols.
import { greatest } from 'd3-array';
import type { Core } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { listed, quoted } from '../base/text.ts';
import { columnNamed, columnReference } from '../files/text/columns.ts';
import { fromHeader, guessDelimiter } from '../files/text/shape.ts';
import { streamTable } from '../files/text/stream-table.ts';
import { DELIMITER_CODES, isText, type Row, type TextFile, unpackCells } from '../files/text/text-file.ts';
import { findGeoTable, isGeo } from '../formats/geo.ts';
import { namesIds, namesSymbols } from '../formats/headings.ts';
import { type Recognised, textOf } from '../infer/recognise.ts';
import type { AnnotationReport } from '../plan/plan.ts';
import type { Delimiter } from '../plan/reading.ts';

export interface Annotation {
  /** One for each id, empty where there is none. */
  symbols: string[];
  report: AnnotationReport;
}

const SEPARATOR = ' /// ';
const NO_SYMBOL = /^(-+|NA|na|N\/A|null|#N\/A)?$/;

/** A probe that reports several genes has them all in one cell. */
export const symbolsIn = (cell: string): string[] =>
  cell.split(/\s*(?:\/\/\/|[;|])\s*/).filter((symbol) => !NO_SYMBOL.test(symbol));

/** Affymetrix's gene_assignment is "accession // symbol // title" for each transcript. */
const assignedSymbols = (cell: string): string[] =>
  cell.split('///').flatMap((entry) => symbolsIn(entry.split('//')[1]?.trim() ?? ''));

async function tableOf(text: TextFile): Promise<{ delimiter: Delimiter; rows: Row[]; endMarker?: string }> {
  if (isGeo(text)) {
    const { header, rows, endMarker } = await findGeoTable(text);
    return { delimiter: 'tab', rows: [header, ...rows], endMarker };
  }
  const delimiter = guessDelimiter(text);
  return { delimiter, rows: fromHeader(text.rows(delimiter)) };
}

function findSymbolColumn(headings: string[], rows: Row[], id: number): number {
  const tests = [
    (heading: string) => /symbol/i.test(heading) && namesSymbols(heading),
    namesSymbols,
    (heading: string) => /^(gene_assignment|genes?|identifier|mirna_id(_list)?|orf)$/i.test(heading),
    (_: string, column: number) => headings.length <= 3 && rows.some((row) => isText(row, column)),
  ];
  const column = tests
    .map((test) => headings.findIndex((heading, i) => i !== id && test(heading, i)))
    .find((i) => i >= 0);
  if (column !== undefined) return column;
  throw new ProblemError({
    cause: `None of the annotation's columns (${listed(headings.map(quoted))}) is headed as gene symbols.`,
    remedy: 'Choose the column, or head it "symbol".',
    choose: ['reading.annotationSymbolColumn'],
  });
}

/** Ensembl and RefSeq ids come with and without a version. */
const unversioned = (id: string): string => id.replace(/^((?:ENS|[NX][MR]_)\w+)\.\d+$/, '$1');

export async function readAnnotation(
  core: Core,
  part: Recognised,
  ids: string[],
  symbolColumn: string | undefined,
  task: Task,
): Promise<Annotation> {
  const { delimiter, rows, endMarker } = await tableOf(textOf(part, 'an annotation'));
  const headings = rows[0]?.cells ?? [];
  const known = new Set(ids.map(unversioned));
  const hits = (column: number): number => rows.filter((row) => known.has(unversioned(row.cells[column] ?? ''))).length;
  const id =
    greatest(
      headings.keys(),
      (column) => hits(column) + (namesIds(headings[column]) && !namesSymbols(headings[column]) ? 0.5 : 0),
    ) ?? 0;
  const symbol =
    symbolColumn === undefined ? findSymbolColumn(headings, rows, id) : columnNamed(headings, symbolColumn);
  const textColumns = Uint32Array.from(new Set([id, symbol])).sort();
  const options = {
    delimiter: DELIMITER_CODES[delimiter],
    decimalMark: 0,
    firstLine: rows[0]?.line ?? 1,
    width: headings.length,
    ragged: true,
  };
  const { summary, values } = await streamTable(
    core,
    part.source,
    { ...options, valueColumns: new Uint32Array(), textColumns, missing: [], endMarker },
    task,
  );
  values.delete();

  const [keys = [], cells = []] = [id, symbol].map((column) =>
    unpackCells(summary.texts[textColumns.indexOf(column)] ?? new Uint8Array()),
  );
  const split = /gene_assignment/i.test(headings[symbol] ?? '') ? assignedSymbols : symbolsIn;
  const found = new Map<string, string[]>();
  for (const [row, key] of keys.map(unversioned).entries()) {
    if (known.has(key)) found.set(key, [...new Set([...(found.get(key) ?? []), ...split(cells[row] ?? '')])]);
  }
  if (found.size === 0) {
    throw new ProblemError({
      cause: `No id in the annotation is in the matrix: the annotation has ${listed(keys.slice(1).map(quoted), 3)}, and the matrix has ${listed(ids.map(quoted), 3)}.`,
      remedy: 'Give the annotation of the platform that the data came from.',
    });
  }
  const report = { file: part.name, headings, symbolColumn: columnReference(headings, symbol) };
  return { symbols: ids.map((own) => found.get(unversioned(own))?.join(SEPARATOR) ?? ''), report };
}
