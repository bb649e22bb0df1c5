// What GEO records of each sample, as a sheet. Each sample's characteristics come in any order, so they go by key.
import { baseName } from '../../files/input.ts';
import type { SheetColumn, SheetTable } from '../../plan/plan.ts';

/** A label without its mark, such as "Sample_title", and its value. */
export type Field = [label: string, value: string];

export interface GeoSample {
  accession: string;
  fields: Field[];
}

/** `factsOf` gives a sample's columns by name. Several values under one name are joined. */
export function columnsBy<Sample>(samples: Sample[], factsOf: (sample: Sample) => Field[]): SheetColumn[] {
  const columns = new Map<string, SheetColumn>();
  for (const [i, sample] of samples.entries()) {
    for (const [name, value] of factsOf(sample)) {
      if (!value) continue;
      const column = columns.get(name.toLowerCase()) ?? { name, values: samples.map(() => undefined) };
      column.values[i] = column.values[i] ? `${column.values[i]}; ${value}` : value;
      columns.set(name.toLowerCase(), column);
    }
  }
  return [...columns.values()];
}

function characteristicsOf({ fields }: GeoSample): Field[] {
  return fields.flatMap(([label, text]): Field[] => {
    const [, field, channel] = /^Sample_(title|source_name|characteristics)(?:_ch(\d))?$/i.exec(label) ?? [];
    if (!field) return [];
    const tagged = /^c/i.test(field) ? /^([^:]*[^:\s])\s*:\s*(.*)$/s.exec(text) : undefined;
    const [, name = field.toLowerCase().replace('_name', ''), value = text] = tagged ?? [];
    return [[channel && channel !== '1' ? `${name} (channel ${channel})` : name, value]];
  });
}

export const sheetOf = (samples: GeoSample[]): SheetColumn[] => columnsBy(samples, characteristicsOf);

/** The names by which a series' supplementary files may know a sample, besides its accession and its title. */
function otherNamesOf({ fields }: GeoSample): Field[] {
  const all = (pattern: RegExp) => fields.flatMap(([label, value]) => (pattern.test(label) ? value : []));
  const descriptions = all(/^Sample_description$/i).map((text) => text.replace(/^[^:]*(name|column)[^:]*:\s*/i, ''));
  const [title = ''] = all(/^Sample_title$/i);
  return [
    ...descriptions.map((text, i): Field => [`description ${i + 1}`, text]),
    ['name in title', /[[(]([^[\]()]+)[\])]$/.exec(title)?.[1] ?? ''],
    ['file', baseName(all(/^Sample_supplementary_file/i)[0] ?? '')],
    ['experiment', all(/^Sample_relation$/i).flatMap((text) => /[SED]RX\d+/.exec(text) ?? [])[0] ?? ''],
  ];
}

/** The sheet for other files of the same series. */
export function sheetTableOf(samples: GeoSample[]): SheetTable {
  const described = sheetOf(samples);
  const columns = [...described, ...columnsBy(samples, otherNamesOf)];
  return {
    headings: ['sample', ...columns.map(({ name }) => name)],
    names: ['accession', ...columns.map(({ name }, i) => (i < described.length ? name : undefined))],
    rows: samples.map(({ accession }, i) => ({
      line: 1,
      cells: [accession, ...columns.map(({ values }) => values[i] ?? '')],
    })),
  };
}
