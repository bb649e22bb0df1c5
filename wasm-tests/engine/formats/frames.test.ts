// Formats with a frame of their own, after a visit to a spreadsheet or an editor.

import { describe, expect, it } from 'vitest';
import { familySoft, oldDataSet } from '../../support/instruments/geo.ts';
import { plexSetLane } from '../../support/instruments/nanostring.ts';
import { COUNTS, GENES, GROUPS, SAMPLES, text } from '../../support/instruments/study.ts';
import { read } from '../../support/reading.ts';

const table = (...headings) => [
  [...headings, ...SAMPLES],
  ...COUNTS.map((counts, row) => [...headings.map(() => GENES[row]), ...counts]),
];
const marked = (kind, rows) => [`!${kind}_table_begin`, ...rows, `!${kind}_table_end`];

const FILES = {
  'GCT 1.2': text(['#1.2', [8, 6], ...table('Name', 'Description')]),
  'GCT 1.3': text(['#1.3', [8, 6, 1, 1], ...table('id', 'symbol').toSpliced(1, 0, ['group', 'na', ...GROUPS])]),
  RCC: plexSetLane().replace(/^\w+[3-6]s,.*\n/gm, ''),
  'series matrix': text([
    ['!Sample_geo_accession', ...SAMPLES],
    ['!Sample_characteristics_ch1', ...GROUPS.map((group) => `group: ${group}`)],
    ...marked('series_matrix', table('ID_REF')),
  ]),
  'data set': text(['^DATASET = GDS1', '#ID_REF = probe', ...marked('dataset', table('ID_REF', 'IDENTIFIER'))]),
  'data set of 2003': oldDataSet(),
  family: familySoft().replace(/\^SAMPLE = GSM3.*/s, ''),
};

async function studyOf(lines) {
  const { ids, samples, values, sheet, symbols, attributes } = await read({ file: lines.join('\n') });
  return { ids, samples, values, sheet, symbols, attributes };
}

describe.each(Object.entries(FILES))('%s', (name, file) => {
  const lines = file.split('\n');
  const delimiter = name === 'RCC' ? ',' : '\t';
  const padding = delimiter.repeat(Math.max(...lines.map((line) => line.split(delimiter).length)) - 1);

  it.each([[''], [padding]])('is the same with the empty row %j above every line', async (empty) => {
    const clean = await studyOf(lines);
    expect(clean.values.length).toBeGreaterThan(7);
    expect(await studyOf(lines.flatMap((line) => [empty, line]))).toEqual(clean);
  });

  it.each([[['Kidney study']], [[`Kidney study${padding}`, padding]], [[`Saved on${delimiter}2 May`, '']]])(
    'is the same with %j at the top or above a header',
    async (title) => {
      const clean = await studyOf(lines);
      const places = [...lines.keys()].filter(
        (i) => i === 0 || /^(8\t6|Name\t|id\t|ID_REF|ID\t|CodeClass)/.test(lines[i]),
      );
      expect(places.length).toBeGreaterThan(1);
      for (const at of places) expect(await studyOf(lines.toSpliced(at, 0, ...title)), `line ${at + 1}`).toEqual(clean);
    },
  );
});
