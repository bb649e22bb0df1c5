// One matrix that was saved in parts, side by side or one below another.
import { describe, expect, it } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { withRemedy } from '../../../web/engine/base/finding.ts';
import { chooseGrouping } from '../../../web/engine/model/grouping.ts';
import { settle, TABLE_COLUMN } from '../../../web/engine/plan/plan.ts';
import { CLEAN, MATRIX, problemOf, read, SHEET, tsv } from '../../support/reading.ts';
import { compare } from '../../support/sheets.ts';

const [HEADER, ...ROWS] = MATRIX.trim().split('\n');
const cellsOf = (columns, rows = ROWS) =>
  [HEADER, ...rows].map((row) => [0, ...columns].map((i) => row.split('\t')[i]));
const part = (...args) => tsv(...cellsOf(...args).map((cells) => cells.join('|')));
const headed = (table, names) => table.replace(/\t.*/, `\t${names.replaceAll(' ', '\t')}`);
const [A, B] = [part([1, 2]), part([3, 4], ROWS.toReversed())];

describe('tables that each hold some of the samples', () => {
  it.each([
    ['with a sheet', { 'a.tsv': A, 'b.tsv': B, s: SHEET }],
    ['with none', { 'a.tsv': A, 'b.tsv': B }],
    ['of unlike widths', { 'normal_counts.tsv': part([1, 2, 3]), 'tumour_counts.tsv': part([4]) }],
  ])('are one matrix, and are reopened as one: %s', async (_, files) => {
    const first = await read(files);
    expect(first).toMatchObject({ ...CLEAN, pending: undefined });
    expect(await read(files, { settled: settle(first) })).toMatchObject({ ...CLEAN, pending: undefined });
  });

  it.each([
    ['have the same headings', { a: A, b: headed(B, 's1 s2') }],
    ['are in other units', { 'a_counts.tsv': A, 'b_tpm.tsv': B }],
    ['hold a measure each', { a: headed(A, 's1_x s2_x'), b: headed(B, 's1_combat s2_combat') }],
    ['have longer names in one', { a: A, b: headed(B, 's1_p s2_p') }],
    [
      'share the rows of the sheet',
      { a: headed(A, 's1_x s2_x'), b: headed(B, 's1_y s2_y'), s: tsv('sample|group', 's1|A', 's2|B') },
    ],
    ['are not both in the sheet', { a: A, b: headed(B, 'x3 x4'), s: tsv('sample|group', 's1|A', 's2|B') }],
  ])('are asked about if they %s', async (_, files) => {
    const { pending } = await read(files);
    expect(pending.cause).toContain('More than one file could be the matrix');
    expect((await read(files, withRemedy({}, pending.remedies.at(-1)).reading)).values).toEqual(CLEAN.values);
  });

  it('are asked about if one is a copy under other names', async () => {
    expect((await read({ a: A, b: headed(A, 's3 s4'), s: SHEET })).pending.cause).toContain('More than one file');
  });

  it('are asked about if each has groups of its own', async () => {
    const files = {
      a: headed(MATRIX, 'wt1 wt2 ko1 ko2'),
      b: headed(MATRIX.replace(/\.\d/g, '$&1'), 'wt3 wt4 ko3 ko4'),
    };
    expect((await read(files)).pending.cause).toContain('More than one file');
  });

  it.each([
    ['x y x y x y x y', [TABLE_COLUMN]],
    ['x x x x y y z z', []],
  ])('are batches, unless they only divide the groups: %s', (tables, adjusted) => {
    const { adjust, notices } = compare({ group: 'n n n n t t t t', [TABLE_COLUMN]: tables });
    expect([adjust.map(({ name }) => name), notices.filter(({ level }) => level === 'warning')]).toEqual([
      adjusted,
      [],
    ]);
  });

  it('must have the same features', async () => {
    const { cause } = await problemOf({ a: A, b: part([3, 4], ROWS.slice(1)), s: SHEET });
    expect(cause).toContain('2 features and a has 3');
  });

  it.each([
    ['s1 s2', 's3 s4', 'first first second second'],
    ['wt1 ko1', 'wt2 ko2', 'wt ko wt ko'],
  ])('give the groups of %s and %s as %s', async (a, b, groups) => {
    const { samples, sheet } = await read({ 'first.tsv': headed(A, a), 'second.tsv': headed(B, b) });
    const columns = Object.entries(sheet).map(([name, values]) => ({ name, values }));
    expect(chooseGrouping(samples, columns, {}).labels.join(' ')).toBe(groups);
  });

  it('may be worksheets, unless each is an experiment', async () => {
    const book = async (...tables) => ({
      'lab.xlsx': await writeXlsxFile(tables.map((data, i) => ({ sheet: `part ${i}`, data }))).toBuffer(),
    });
    expect(await read(await book(cellsOf([1, 2]), cellsOf([3, 4])))).toMatchObject(CLEAN);
    const whole = (n) => cellsOf([1, 2, 3, 4]).with(0, ['id', `wt${n}`, `wt${n + 1}`, `ko${n}`, `ko${n + 1}`]);
    expect((await read(await book(whole(1), whole(3)))).samples).toEqual(['wt1', 'wt2', 'ko1', 'ko2']);
  });
});

describe('a header that comes again', () => {
  const joined = (header, again = header) => tsv(header, ROWS[0], ROWS[1], again, ROWS[2]);

  it.each([
    ['as it was', joined(HEADER)],
    ['after a byte order mark', joined(HEADER, `\ufeff${HEADER}`)],
    ['without a heading for the ids', joined('s1|s2|s3|s4')],
    ['with numbers for names', joined('id|1|2|3|4')],
  ])('is passed over: %s', async (_, m) => {
    const { ids, values, said } = await read({ m });
    expect([ids, values]).toEqual([CLEAN.ids, CLEAN.values]);
    expect(said).toContain('repeated, first on line 4');
  });

  it.each([
    ['its samples are in another order', joined(HEADER, 'id|s2|s1|s3|s4'), 4],
    ['the features come again too', MATRIX + MATRIX, 5],
  ])('is refused if %s', async (_, m, line) => {
    expect(await problemOf({ m })).toMatchObject({ line, cause: expect.stringContaining('one below the other') });
  });
});

it('a table that is pasted twice under one header is told from duplicate ids', async () => {
  expect((await read({ m: tsv(HEADER, ...ROWS, ...ROWS) })).said).toContain('After 3 rows the same ids come again');
  expect((await read({ m: tsv(HEADER, ...ROWS, ROWS[0]) })).said).toContain('1 duplicate id');
});
