// GEO's files of one table: a series matrix, or the SOFT of a data set, a platform or a sample.
import { ProblemError } from '../../base/problem.ts';
import type { TextFile } from '../../files/text/text-file.ts';
import type { Holding, SheetColumn } from '../../plan/plan.ts';
import type { Content, Format, Frame } from '../format.ts';
import { outlineOf } from '../table/columns.ts';
import { frameAt } from '../table/known-header.ts';
import { NO_VALUES } from './family.ts';
import { columnsBy, type Field, type GeoSample, sheetOf, sheetTableOf } from './samples.ts';
import { fieldOf, findSoftHeader } from './soft.ts';

const isGeo = (text: TextFile): boolean =>
  /^"?(\^(DATABASE|DATASET|PLATFORM|SERIES|SAMPLE|Annotation)\b|!(Series|Sample|dataset|platform)_)/im.test(
    text.opening,
  );

interface GeoTable {
  /** "series_matrix", "dataset", "platform" or "sample". */
  kind: string;
  text: TextFile;
  above: string[];
  frame: Frame;
}

const MARKER = /^"?!(\w+)_table_begin/i;

/** In the SOFT of 2003 no marker begins the table: it follows the descriptions of its columns. */
function beginsTable(line: string, i: number, lines: string[]): boolean {
  if (!/^"?#/.test(line)) return MARKER.test(line);
  const next = lines.slice(i + 1, i + 6).find((other) => /^"?([#!^]|ID(_REF)?\W)/i.test(other));
  return /^"?ID/i.test(next ?? '');
}

async function findGeoTable(head: TextFile): Promise<GeoTable> {
  let text = head;
  while (!text.complete && !text.lines().some(beginsTable)) text = await text.through(text.lines().length * 4);
  const lines = text.lines();
  const above = lines.slice(0, lines.findIndex(beginsTable) + 1);
  text = await text.through(above.length + 20);
  const found = above.length > 0 && findSoftHeader(text, above.length + 1);
  if (!found) {
    throw new ProblemError({
      cause: 'This GEO file has no data table.',
      remedy: 'Download the full file from GEO, and check that it is complete.',
    });
  }
  const marked = MARKER.exec(above.at(-1) ?? '');
  const entity = above.findLast((line) => /^"?\^/.test(line)) ?? '';
  const kind = (marked?.[1] ?? /\w+/.exec(entity)?.[0] ?? '').toLowerCase();
  const endMarker = marked?.[0]
    .replace('"', '')
    .replace(/begin$/, 'end')
    .replace(/BEGIN$/i, 'END');
  const end = found.below.findIndex((row) => row.cells[0] === endMarker);
  const frame = { ...frameAt(found), firstLine: found.header.line + 1, endMarker };
  return { kind, text, above, frame: { ...frame, rows: frame.rows.slice(0, end < 0 ? undefined : end) } };
}

/** One for each column of the table, the first of which holds the ids. */
function seriesSamples({ text, above, frame: { delimiter, headings } }: GeoTable): GeoSample[] {
  const rows = text.rows(delimiter, 1, above.length).filter((row) => row.line < above.length);
  const accessions = rows.find((row) => /^!Sample_geo_accession$/i.test(row.cells[0] ?? ''))?.cells ?? headings;
  const places = new Map(accessions.map((accession, i) => [accession, i]));
  const ofSamples = rows.filter((row) => /^!Sample_/i.test(row.cells[0] ?? ''));
  return headings.map((accession) => {
    const place = places.get(accession) || -1;
    return { accession, fields: ofSamples.map(({ cells }): Field => [cells[0]?.slice(1) ?? '', cells[place] ?? '']) };
  });
}

function subsetColumns({ above, frame }: GeoTable): SheetColumn[] {
  const facts = new Map(frame.headings.map((heading): [string, Field[]] => [heading, []]));
  const subsets: Map<string, string>[] = [];
  const titles: Field[] = [];
  for (const [label, value] of above.map(fieldOf)) {
    if (/^\^SUBSET/i.test(label)) subsets.push(new Map());
    if (/^!subset_/i.test(label)) subsets.at(-1)?.set(label.toLowerCase().replace('!subset_', ''), value);
    if (/^#GSM/.test(label)) titles.push([label.slice(1), /^Value for \w+: (.*?)(?:; src:|$)/.exec(value)?.[1] ?? '']);
  }
  for (const subset of subsets) {
    for (const sample of subset.get('sample_id')?.split(',') ?? [])
      facts.get(sample.trim())?.push([subset.get('type') ?? 'subset', subset.get('description') ?? '']);
  }
  for (const [sample, title] of titles) facts.get(sample)?.push(['title', title]);
  return columnsBy(frame.headings, (heading) => facts.get(heading) ?? []);
}

/** GEO's "count" is a single-channel intensity. Ratios to the base e are left to the words, which ask. */
function holdingOf(valueType: string): Holding | undefined {
  if (!/ratio/i.test(valueType)) return 'intensities';
  if (/log ?10/i.test(valueType)) return 'log10 ratios';
  return /log ?2? ratio/i.test(valueType) ? 'log ratios' : undefined;
}

function contentOf(table: GeoTable): Content {
  const { kind, above, frame } = table;
  if (kind === 'platform' || kind === 'annotation')
    return { kind: 'annotation', label: 'GEO platform', layout: outlineOf(frame, { id: 0, sample: () => false }) };
  const about = above.filter((line) =>
    /^"?(!(Series_type|Sample_data_processing|dataset_value_type)|#VALUE)/i.test(line),
  );
  if (kind === 'sample')
    return {
      kind: 'matrix',
      label: 'GEO sample',
      about,
      layout: outlineOf({ ...frame, isRagged: Boolean(frame.endMarker) }),
    };
  if (kind === 'series_matrix') {
    const samples = seriesSamples(table);
    const layout = outlineOf({ ...frame, sheet: sheetOf(samples) }, { id: 0, sample: () => true });
    const series = { label: 'GEO series matrix', about, layout, sheet: async () => sheetTableOf(samples.slice(1)) };
    return frame.rows.length > 0 ? { kind: 'matrix', ...series } : { kind: 'samples', ...series, problem: NO_VALUES };
  }
  // The full SOFT file has annotation after its samples.
  const rules = { id: 0, sample: ({ heading }: { heading: string }) => /^GSM/i.test(heading) };
  const layout = outlineOf({ ...frame, sheet: subsetColumns(table), holds: holdingOf(about.join()) }, rules);
  return { kind: 'matrix', label: 'GEO data set (SOFT)', about, layout };
}

export const geo: Format = {
  name: 'GEO',
  recognise: async ({ text }) => (isGeo(text) ? contentOf(await findGeoTable(text)) : undefined),
};
