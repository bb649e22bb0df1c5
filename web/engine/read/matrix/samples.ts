// The names of a matrix's samples.
import { group } from 'd3-array';
import { listed, quoted } from '../../base/text.ts';
import { namesMostOf, shortNames, stemOf } from '../../files/names.ts';
import { columnsOf } from '../../files/text/shape.ts';
import { namesSoleValue, sampleOfSignal } from '../../formats/headings.ts';
import { columnsWith, type Layout } from '../../formats/layout.ts';
import type { Recognised } from '../../infer/recognise.ts';
import type { Labels } from './read-matrix.ts';

export function sampleNames(file: string, layout: Layout): string[] {
  const columns = columnsWith(layout, 'sample');
  const headings = columns.map((column) => layout.columns[column]?.heading ?? '');
  if (headings.length === 1 && (!headings[0] || namesSoleValue(headings[0]))) return [stemOf(file)];
  const names = headings.map((heading, i) => sampleOfSignal(heading) ?? (heading || `column ${(columns[i] ?? 0) + 1}`));
  return names.every((name) => /\.[bs]am$/i.test(name)) ? shortNames(names) : names;
}

/** The columns of numbers that were set aside for a heading such as "GC" or "Max", but that a sheet lists as samples. */
export function overlookedSamples({ samples, table }: Labels, sheets: Recognised[]): string[] {
  if (!table) return [];
  const holdsNumbers = (column: number): boolean =>
    table.preview.some(({ cells }) => /^-?[\d.,]+$/.test(cells[column] ?? ''));
  const aside = table.columns.flatMap(({ heading, role }, column) =>
    role === 'annotation' && heading && holdsNumbers(column) ? [heading] : [],
  );
  if (aside.length === 0) return [];
  const lists = sheets
    .flatMap(({ rows = [] }) => columnsOf(rows.slice(1)))
    .filter((names) => namesMostOf(samples, names));
  return aside.filter((heading) => lists.some((names) => names.includes(heading)));
}

const REPLICATE = /^(r|rep|replicate|sample)[ ._#-]*\d+$/i;

/** Samples that share a name are numbered. If all do, the names are those of their groups, or of replicates. */
export function distinctSamples(names: string[]): Pick<Labels, 'samples' | 'sheet' | 'notices'> {
  const sharers = group(names.keys(), (i) => names[i]);
  if (sharers.size === names.length) return { samples: names, sheet: [], notices: [] };
  const samples = [...names];
  for (const [name, same] of sharers) {
    if (same.length > 1) for (const [place, i] of same.entries()) samples[i] = `${name} (${place + 1})`;
  }
  const shared = [...sharers].flatMap(([name = '', same]) => (same.length > 1 ? [quoted(name)] : []));
  if (shared.length === sharers.size && shared.length > 1 && !names.every((name) => REPLICATE.test(name))) {
    const text = `The samples are headed by their groups, ${listed(shared)}, and were numbered.`;
    return { samples, sheet: [{ name: 'group', values: names }], notices: [{ level: 'info', text }] };
  }
  const text = `More than one sample is called ${listed(shared)}. All were kept, and numbered.`;
  return { samples, sheet: [], notices: [{ level: 'warning', text }] };
}
