import { csvParseRows, tsvParseRows } from 'd3-dsv';
import { strFromU8, unzipSync } from 'fflate';
import { readSheet } from 'read-excel-file/universal';
import { expect, test } from 'vitest';
import { rowsOf } from '../../../web/engine/base/table.ts';
import { continued } from '../../../web/engine/export/comparisons.ts';
import { methodsText } from '../../../web/engine/export/methods-text.ts';
import { rankedList } from '../../../web/engine/export/ranked-list.ts';
import { describeInputs } from '../../../web/engine/export/saved-analysis.ts';
import { matrixFile } from '../../../web/engine/export/tables.ts';
import { openSession, tableFile } from '../../../web/node/index.ts';
import { asInputs, smallStudy } from '../../support/small-study.ts';

const ids = ['SEPT2', '007', '=cmd|" /C calc"!A0', '@x', '$&,"b"\n<c>$'];
const values = Float64Array.of(0.1 + 0.2, -2, Number.NaN, Number.POSITIVE_INFINITY, 1e-300);
const table = {
  columns: [
    { name: 'id', values: ids },
    { name: '=x', values },
  ],
};

test.each([
  ['csv', csvParseRows],
  ['tsv', tsvParseRows],
])('%s keeps every digit and no live formula', async (format, parse) => {
  expect(parse(await (await tableFile(table, format)).text())).toEqual([
    ['id', "'=x"],
    ['SEPT2', '0.30000000000000004'],
    ['007', '-2'],
    [`'${ids[2]}`, 'NA'],
    ["'@x", 'Inf'],
    [ids[4], '1e-300'],
  ]);
});

test('a workbook holds ids as text, exactly as typed, and no formula', async () => {
  const blob = await tableFile(table, 'xlsx');
  const rows = await readSheet(await blob.arrayBuffer());
  expect(rows.slice(1).map((row) => row[0])).toEqual(ids);
  expect(rows.slice(1).map((row) => row[1])).toEqual([0.1 + 0.2, -2, null, 'Inf', 1e-300]);
  expect(strFromU8(unzipSync(await blob.bytes())['xl/worksheets/sheet1.xml'])).not.toContain('<f');
});

test.each(['modt', 'rp'])('the GSEA list by %s runs from up to down, with each name once', async (method) => {
  const analysis = await (await openSession()).analyse(asInputs(smallStudy({ ids: ['twice', 'twice'] })));
  const rows = tsvParseRows(await rankedList(analysis, method));
  const metrics = rows.map((row) => Number(row[1]));
  expect(new Set(rows.map((row) => row[0])).size).toBe(399);
  expect(rows).toHaveLength(399);
  expect(metrics).toEqual(metrics.toSorted((a, b) => b - a));
  expect(rows.slice(0, 19).map((row) => row[0])).toContain('twice');
  expect(metrics.at(-1)).toBeLessThan(0);
});

test('the methods paragraph names the samples, exclusions, transform, model and sources', async () => {
  const analysis = await (await openSession()).analyse(asInputs(smallStudy({ counts: true })), {
    reading: { scale: 'counts' },
    comparison: { pair: 'patient' },
    preparation: { excluded: [{ sample: 'S2', reason: 'degraded RNA' }] },
    order: 'wad',
  });
  const { paragraph, references } = methodsText(analysis);
  for (const part of [
    'tumour (n = 5)',
    'degraded RNA',
    'TMM',
    'patient (pairs)',
    'foldrank’s extension',
    '1 sample (S1) added nothing',
  ]) {
    expect(paragraph).toContain(part);
  }
  expect(paragraph).toContain(`[${references.length}]`);
  expect(references.at(-1)).toContain('Kadota');
});

test('a file that can no longer be read is named when it is to be fingerprinted', async () => {
  const [file] = asInputs({ 'gone.tsv': 'id' });
  const readRange = () => Promise.reject(new Error('It was moved'));
  await expect(describeInputs([{ ...file, readRange }])).rejects.toThrow(/^gone.tsv: The file can no longer be read/);
});

const awkward = ['', ' β-actin ', '基因🧬', 'a\r\nb', '<&>"', 'SEPT2'];
const wide = {
  columns: [
    { name: 'id', values: Array.from({ length: 1500 }, (_, row) => awkward[row] ?? `γ${row % 700}`) },
    ...Array.from({ length: 27 }, (_, column) => ({
      name: `c${column}`,
      values: Float64Array.from({ length: 1500 }, (_, row) => Math.sin(row + column / 7)),
    })),
  ],
  order: Array.from({ length: 1500 }, (_, row) => 1499 - row),
};
const wideRows = [
  wide.columns.map(({ name }) => name),
  ...wide.order.map((row) => wide.columns.map(({ values }) => values[row])),
];

test('a table of many pieces, with text in any script, reads back from a TSV', async () => {
  const rows = tsvParseRows(await (await tableFile(wide, 'tsv')).text());
  expect(rows.map((row, i) => row.map((cell, column) => (i > 0 && column > 0 ? Number(cell) : cell)))).toEqual(
    wideRows,
  );
});

test('and from a workbook, past column Z', async () => {
  const rows = await readSheet(await (await tableFile(wide, 'xlsx')).arrayBuffer(), { trim: false });
  expect(rows.map((row) => row.map((cell) => cell ?? ''))).toEqual(wideRows);
});

test('in the GSEA list, a name has the score of its strongest feature', async () => {
  const ids = Object.assign([], { 0: 'twice', 300: 'twice' });
  const analysis = await (await openSession()).analyse(asInputs(smallStudy({ ids })));
  const listed = Object.fromEntries(tsvParseRows(await rankedList(analysis, 'modt')));
  expect(Number(listed.twice)).toBe((await analysis.scores('modt')).score[0]);
});

test('tables that continue each other keep their order and share their columns', () => {
  const id = { name: 'id', values: ['weak', 'strong'] };
  const parts = continued([
    { name: 'B - A', table: { columns: [id], order: Uint32Array.of(1, 0) } },
    { name: 'C - A', table: { columns: [id, { name: 'note', values: ['x', 'y'] }] } },
  ]);
  expect(parts.map((part) => [...rowsOf(part)])).toEqual([
    [1, 0],
    [0, 1],
  ]);
  for (const { columns } of parts) expect(columns.map(({ name }) => name)).toEqual(['comparison', 'id', 'note']);
});

test('a matrix that is written in several blocks has one header and every feature', async () => {
  const analysis = await (await openSession()).analyse(asInputs(smallStudy({ features: 42_000 })), { order: 'ad' });
  const lines = (await (await matrixFile(analysis, 'log2')).text()).trimEnd().split('\n');
  expect(lines.map((line) => line.split('\t')[0]).join()).toBe(['id', ...analysis.description.ids].join());
});
