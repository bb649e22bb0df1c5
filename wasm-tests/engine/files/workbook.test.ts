// Workbooks as a lab keeps them.
import { range } from 'd3-array';
import { tsvParseRows } from 'd3-dsv';
import * as fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { readSheet } from 'read-excel-file/universal';
import { describe, expect, it } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { blobOf } from '../../../web/engine/files/bytes/archives.ts';
import { partsOf, withWorksheets } from '../../../web/engine/files/bytes/parts.ts';
import { CLEAN, core, filesOf, MATRIX, read } from '../../support/reading.ts';

const ROWS = tsvParseRows(MATRIX).map((row) => row.map((cell) => (Number.isNaN(Number(cell)) ? cell : Number(cell))));

/** `edits` are [path in the workbook, text, its replacement]. */
async function book(sheets, ...edits) {
  const parts = Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }));
  const members = unzipSync(await writeXlsxFile(parts).toBuffer());
  for (const [path, from, to] of edits) {
    expect(strFromU8(members[`xl/${path}`])).toContain(from);
    members[`xl/${path}`] = strToU8(strFromU8(members[`xl/${path}`]).replace(from, to));
  }
  return { 'lab.xlsx': zipSync(members) };
}

const SHEET_1 = 'worksheets/sheet1.xml';
const hiding = (column) => [
  SHEET_1,
  '<sheetData>',
  `<cols><col min="${column}" max="${column}" hidden="1"/></cols><sheetData>`,
];

it('fills the cells of a sheet that are merged, and no other blank', async () => {
  const samples = [
    ['Our samples'],
    [],
    ['sample', 'note', 'patient'],
    ['s1', 'torn,\nand small', 'A'],
    ['s2'],
    ['s3', 'torn', 'B'],
    ['s4'],
  ];
  const merge = (range) => [
    'worksheets/sheet2.xml',
    '</sheetData>',
    `</sheetData><mergeCells><mergeCell ref="${range}"/></mergeCells>`,
  ];
  const patientsWith = async (range) => (await read(await book({ data: ROWS, samples }, merge(range)))).sheet.patient;
  expect(await patientsWith('C4:C5')).toEqual(['A', 'A', 'B', undefined]);
  expect(await patientsWith('C6:C7')).toEqual(['A', undefined, 'B', 'B']);
  expect((await read(await book({ data: ROWS, samples }, merge('A1:C1')))).pending.cause).toContain('merged cells');
});

describe('what is hidden', () => {
  it('is not read if it is a worksheet, unless that is chosen', async () => {
    const old = ROWS.map((row) => row.slice(0, 3));
    const files = await book({ old, final: ROWS }, ['workbook.xml', 'name="old"', 'name="old" state="hidden"']);
    expect(await read(files)).toMatchObject(CLEAN);
    expect((await read(files, { worksheet: 'old' })).samples).toEqual(['s1', 's2']);
  });

  it.each([
    ['"s2"', hiding(3), { samples: ['s1', 's3', 's4'], ids: CLEAN.ids }],
    ['"g2"', [SHEET_1, '<row r="5"', '<row hidden="true" r="5"'], { samples: CLEAN.samples, ids: ['g1', 'g3'] }],
  ])('is asked about if it is %s', async (name, edit, dropped) => {
    const files = await book({ data: [[], [], ...ROWS] }, edit);
    const { pending, answers } = await read(files);
    expect(pending.cause).toContain(name);
    expect(await read(files, answers[0].correction)).toMatchObject({ ...dropped, pending: undefined });
    expect(await read(files, answers[1].correction)).toMatchObject({ ...CLEAN, pending: undefined });
  });

  it('is no matter if it is a column of notes', async () => {
    const files = await book({ data: ROWS.map((row, i) => [...row, i ? 'a kinase' : 'Notes']) }, hiding(6));
    expect(await read(files)).toMatchObject({ ...CLEAN, pending: undefined });
  });
});

describe('what is typed round a table', () => {
  const long = [ROWS[0], ...range(250).map((i) => [`g${i}`, 7.5, 8.25, 9.5, 6 + i / 100])];

  it.each([
    ['a remark far down beside it', long.with(240, [...long[240], null, 'repeat?']), 'repeat?'],
    ['a footnote straight under it', [...long, ['* s4 was run on another day']], 'another day'],
  ])('is passed over, and named, if it is %s', async (_, data, note) => {
    const { ids, samples, said } = await read(await book({ data }));
    expect([ids.length, samples]).toEqual([250, CLEAN.samples]);
    expect(said).toMatch(new RegExp(`notes: .*${note}`));
  });

  it.each(['7,25', '7,250'])('is a number if it is the text %s among numbers', async (text) => {
    expect(await read(await book({ data: ROWS.with(1, ROWS[1].with(1, text)) }))).toMatchObject(CLEAN);
  });

  it('names and groups the samples if it is merged headings over repeated ones', async () => {
    const data = [[null, 'Sham', null, 'Drug', null], ['gene', 'a', 'b', 'a', 'b'], ...ROWS.slice(1)];
    const { samples, sheet, values } = await read(await book({ data }));
    expect([samples, values]).toEqual([['Sham a', 'Sham b', 'Drug a', 'Drug b'], CLEAN.values]);
    expect(sheet).toEqual({ group: ['Sham', 'Sham', 'Drug', 'Drug'] });
  });
});

it('reads a workbook whose paths have backslashes and no capitals', async () => {
  const members = Object.entries(unzipSync((await book({ data: ROWS }))['lab.xlsx']));
  const respelt = members.map(([path, bytes]) => [path.toLowerCase().replaceAll('/', '\\'), bytes]);
  expect(await read({ 'lab.xlsx': zipSync(Object.fromEntries(respelt)) })).toMatchObject(CLEAN);
});

it('gives each cell as the library alone would, however numbers lie among the rest', async () => {
  const number = fc.oneof(
    fc.integer(),
    fc.double({ noNaN: true, min: -1e20, max: 1e20 }),
    fc.nat(9999).map((n) => n / 100),
  );
  const cell = fc.oneof(
    { weight: 6, arbitrary: number },
    number.map((value) => ({ value, format: '0.00' })),
    fc.constantFrom(null, true, 'a "b"\tc', '007', { value: new Date('2020-03-01'), format: 'd-mmm' }),
  );
  const rows = fc.array(fc.array(cell, { minLength: 30, maxLength: 30 }), { minLength: 1, maxLength: 4 });
  const same = fc.asyncProperty(rows, async (data) => {
    const [file] = filesOf(await book({ data }));
    const [{ source }] = await withWorksheets(core, await partsOf(file, {}), {});
    const spelt = (value) => (value instanceof Date ? '2020-03-01' : String(value ?? ''));
    const expected = (await readSheet(file.blob)).map((row) => row.map(spelt));
    expect(tsvParseRows(await (await blobOf(source.chunks())).text())).toEqual(expected);
  });
  await fc.assert(same, { seed: 1, numRuns: 30 });
});
