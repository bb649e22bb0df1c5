// GEO's series matrix, GDS SOFT and platform files: lines of keys, and then a table between two markers.
import { ProblemError } from '../base/problem.ts';
import { filledWidth, type Row, type TextFile } from '../files/text/text-file.ts';
import type { SheetColumn } from '../plan/plan.ts';
import type { Content, Format } from './format.ts';
import { outlineOf } from './table/columns.ts';
import { tableOfLayout } from './table/sheet.ts';

const isGeo = (text: TextFile): boolean =>
  /^\s*"?(\^(DATABASE|DATASET|PLATFORM|SERIES|SAMPLE|Annotation)\b|!(Series|Sample|dataset|platform)_)/i.test(
    text.opening,
  );

interface GeoTable {
  /** "series_matrix", "dataset", "platform" or "sample". */
  kind: string;
  text: TextFile;
  markerLine: number;
  endMarker: string;
  header: Row;
  rows: Row[];
}

async function findGeoTable(head: TextFile): Promise<GeoTable> {
  const MARKER = /^"?!(\w+)_table_begin/;
  for (let text = head; ; ) {
    const lines = text.lines();
    const markerLine = lines.findIndex((line) => MARKER.test(line)) + 1;
    if (markerLine === 0 && !text.complete) {
      text = await text.through(lines.length * 4);
      continue;
    }
    const kind = MARKER.exec(lines[markerLine - 1] ?? '')?.[1];
    text = await text.through(markerLine + 20);
    const [header, ...rest] = kind ? text.rows('tab', markerLine + 1) : [];
    if (!kind || !header) {
      throw new ProblemError({
        cause: 'This GEO file has no data table.',
        remedy: 'Download the full file from GEO, and check that it is complete.',
      });
    }
    const endMarker = `!${kind}_table_end`;
    const end = rest.findIndex((row) => row.cells[0] === endMarker);
    return { kind, text, markerLine, endMarker, header, rows: end < 0 ? rest : rest.slice(0, end) };
  }
}

/** Gathers values by key, since GEO leaves each sample's characteristics in whatever row they came. */
class Attributes {
  readonly #columns = new Map<string, SheetColumn>();
  readonly #width: number;

  constructor(width: number) {
    this.#width = width;
  }

  set(name: string, index: number, value: string | undefined): void {
    if (!value || index < 0 || index >= this.#width) return;
    const column = this.#columns.get(name.toLowerCase()) ?? {
      name,
      values: Array.from({ length: this.#width }, () => undefined),
    };
    column.values[index] = column.values[index] ? `${column.values[index]}; ${value}` : value;
    this.#columns.set(name.toLowerCase(), column);
  }

  get columns(): SheetColumn[] {
    return [...this.#columns.values()];
  }
}

function seriesAttributes({ text, markerLine }: GeoTable, headings: string[]): SheetColumn[] {
  const rows = text.rows('tab', 1, markerLine).filter((row) => row.line < markerLine);
  const accessions = rows.find((row) => row.cells[0] === '!Sample_geo_accession')?.cells ?? headings;
  const places = new Map(headings.map((heading, i) => [heading, i]));
  const attributes = new Attributes(headings.length);
  for (const { cells } of rows) {
    const [, field, channel] = /^!Sample_(title|source_name|characteristics)(?:_ch(\d))?$/.exec(cells[0] ?? '') ?? [];
    if (!field) continue;
    const suffix = channel && channel !== '1' ? ` (channel ${channel})` : '';
    for (const [i, cell] of cells.entries()) {
      const [, key, value] = (field === 'characteristics' && /^([^:]*[^:\s])\s*:\s*(.*)$/s.exec(cell)) || [
        cell,
        field.replace('_name', ''),
        cell,
      ];
      if (i > 0) attributes.set(`${key}${suffix}`, places.get(accessions[i] ?? '') ?? -1, value);
    }
  }
  return attributes.columns;
}

function datasetAttributes(lines: string[], headings: string[]): SheetColumn[] {
  const attributes = new Attributes(headings.length);
  for (const subset of lines
    .join('\n')
    .split(/^\^SUBSET/m)
    .slice(1)) {
    const field = (key: string) => new RegExp(`^!subset_${key} = (.*)$`, 'm').exec(subset)?.[1]?.trim();
    for (const sample of field('sample_id')?.split(',') ?? []) {
      attributes.set(field('type') ?? 'subset', headings.indexOf(sample.trim()), field('description'));
    }
  }
  for (const line of lines) {
    const [, sample = '', title] = /^#(GSM\d+) = Value for \1: (.*?)(?:; src:|$)/.exec(line) ?? [];
    attributes.set('title', headings.indexOf(sample), title);
  }
  return attributes.columns;
}

const EMPTY_SERIES = {
  cause: 'The table of this series matrix is empty: the series keeps its values in supplementary files.',
  remedy:
    "Download those from the series' page at GEO, and give them with this file, which then serves as their sample sheet.",
};

function contentOf(table: GeoTable): Content {
  const { kind, text, header, rows, markerLine, endMarker } = table;
  const headings = header.cells.slice(0, filledWidth(header));
  const frame = {
    delimiter: 'tab',
    headerLine: header.line,
    firstLine: header.line + 1,
    headings,
    rows,
    endMarker,
  } as const;
  if (kind === 'platform')
    return { kind: 'annotation', label: 'GEO platform', layout: outlineOf(frame, { id: 0, sample: () => false }) };
  const lines = text.lines().slice(0, markerLine);
  const about = lines.filter((line) => /^"?!(Series_type|Sample_data_processing|dataset_value_type)/.test(line));
  if (kind === 'sample') return { kind: 'matrix', label: 'GEO sample', about, layout: outlineOf(frame) };
  if (kind === 'series_matrix') {
    const layout = outlineOf({ ...frame, sheet: seriesAttributes(table, headings) }, { id: 0, sample: () => true });
    const series = { label: 'GEO series matrix', about, layout, sheet: async () => tableOfLayout(layout) };
    return rows.length > 0 ? { kind: 'matrix', ...series } : { kind: 'samples', ...series, problem: EMPTY_SERIES };
  }
  // GEO's "count" is a single-channel intensity, and the full SOFT file has annotation after its samples.
  const holds = /log.*ratio/.test(about.join()) ? 'log ratios' : 'intensities';
  const sheet = datasetAttributes(lines, headings);
  const layout = outlineOf({ ...frame, sheet, holds }, { id: 0, sample: ({ heading }) => /^GSM/.test(heading) });
  return { kind: 'matrix', label: 'GEO data set (SOFT)', about, layout };
}

export const geo: Format = {
  name: 'GEO',
  recognise: async ({ text }) => (isGeo(text) ? contentOf(await findGeoTable(text)) : undefined),
};
