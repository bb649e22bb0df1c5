import { gzipSync } from 'node:zlib';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { packTar } from 'modern-tar';
import { describe, expect, it } from 'vitest';
import writeWorkbook from 'write-excel-file/universal';
import { gunzip } from '../../../web/engine/files/bytes/gzip.ts';
import { unpackArchives } from '../../../web/engine/files/bytes/parts.ts';
import { CLEAN, filesOf, generated, MATRIX, problemOf, read, SHEET } from '../../support/reading.ts';

const bytes = (content) => new Uint8Array(Buffer.from(content));
const zip = (files, options) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytes(content)])), options);
const tar = (files) =>
  packTar(
    Object.entries(files).map(([name, content]) => ({
      header: { name, size: bytes(content).length },
      body: bytes(content),
    })),
  );
const WITH_SHEET = { ...CLEAN, sheet: { group: ['A', 'A', 'B', 'B'] } };
const LONG = generated((level, noise) => 8 + level + noise);

describe('gzip', () => {
  const members = Buffer.concat([
    gzipSync(MATRIX.slice(0, 30)),
    gzipSync(MATRIX.slice(30)),
    gzipSync(''),
    Buffer.alloc(8),
  ]);

  it('gives every member, wherever the chunks end', async () => {
    for (let cut = 0; cut <= members.length; cut++) {
      const chunks = await Array.fromAsync(gunzip([members.subarray(0, cut), members.subarray(cut)]));
      expect(Buffer.concat(chunks).toString()).toBe(MATRIX);
    }
  });

  it('is known by its content', async () => {
    expect(await read({ 'm.txt': members })).toMatchObject(CLEAN);
  });

  it('reports the line at which a file is cut off', async () => {
    const { file, line, cause } = await problemOf({ 'm.gz': gzipSync(LONG).subarray(0, 6000) });
    expect([file, cause]).toEqual(['m.gz', expect.stringContaining('cut off')]);
    expect(line).toBeGreaterThan(50);
  });

  it('checks the CRC', async () => {
    const packed = gzipSync(LONG);
    packed[packed.length - 6] ^= 1;
    expect((await problemOf({ packed })).cause).toContain('damaged');
  });

  it('refuses a file that expands without end', async () => {
    const filler = gzipSync(`#${' '.repeat(2 ** 20)}\n`);
    const bomb = Buffer.concat([gzipSync(LONG), ...Array(5000).fill(filler)]);
    expect((await problemOf({ bomb })).cause).toContain('expands to more than');
  });
});

describe('archives', () => {
  const study = {
    'x/m.tsv.gz': gzipSync(MATRIX),
    'x/s.tsv': SHEET,
    'x/README': 'g1\n',
    '__MACOSX/x/._m.tsv.gz': '\0\x05',
  };

  it('open in any nesting, and say what they do not use', async () => {
    for (const archive of [
      zip(study),
      await tar(study),
      gzipSync(await tar(study)),
      zip({ 'inner.tar': await tar({ 'z.zip': zip(study) }) }),
    ]) {
      const result = await read({ archive });
      expect(result).toMatchObject(WITH_SHEET);
      expect(result.files.map(({ use }) => use)).toEqual(['matrix', 'samples', 'unused', 'unused']);
    }
  });

  it('can be replaced by their members', async () => {
    const files = await unpackArchives(filesOf({ 'a.zip': zip(study) }), {});
    expect(files.map(({ name }) => name)).toEqual(['a.zip/x/m.tsv.gz', 'a.zip/x/s.tsv', 'a.zip/x/README']);
    expect(await read(files)).toMatchObject(WITH_SHEET);
  });

  it('are refused when damaged or cut off', async () => {
    const altered = Buffer.from(zip({ m: MATRIX }, { level: 0 }));
    altered.write('8', altered.indexOf('7.25'));
    for (const archive of [altered, zip(study).subarray(0, 150), (await tar({ m: LONG })).subarray(0, 9000)]) {
      expect((await problemOf({ archive })).cause).toContain('damaged or cut off');
    }
  });

  it('may have names that would be unsafe to extract, since nothing is', async () => {
    expect(await read({ archive: zip({ '/': '', '../x/m.tsv': MATRIX, '/x/s.tsv': SHEET }) })).toMatchObject(
      WITH_SHEET,
    );
  });

  it('are not called damaged when packed by another method', async () => {
    const DEFLATE64 = 9;
    const archive = Buffer.from(zip({ m: MATRIX }));
    archive[8] = archive[archive.lastIndexOf('PK\x01\x02') + 10] = DEFLATE64;
    expect(await problemOf({ archive })).toMatchObject({
      cause: expect.stringContaining('Deflate64'),
      remedy: 'Unpack it first.',
    });
  });

  it('are refused when nested without end', async () => {
    const nested = Array.from({ length: 9 }).reduce((inner) => zip({ inner }), MATRIX);
    expect((await problemOf({ nested })).cause).toContain('nested too deeply');
  });
});

describe('workbooks', () => {
  const cells = (text) =>
    text
      .trimEnd()
      .split('\n')
      .map((line) => line.split('\t').map((cell) => (Number.isNaN(Number(cell)) ? cell : Number(cell))));
  const workbook = (sheets) => writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBlob();

  it('give their first matrix and their sample sheet, or the worksheet that is chosen', async () => {
    const book = await workbook({
      About: [['Our study']],
      RMA: cells(MATRIX),
      Other: cells(MATRIX.replace('7.25', '1.5')),
      Design: cells(SHEET),
    });
    expect(await read({ book })).toMatchObject(WITH_SHEET);
    expect((await read({ book }, { worksheet: 'Other' })).values[0][0]).toBe(1.5);
    expect((await problemOf({ book }, { worksheet: 'MAS5' })).remedy).toContain('"RMA"');
  });

  /** A workbook of MATRIX, stored unpacked, with an edit to its worksheet. */
  async function edited(edit) {
    const parts = unzipSync(await (await workbook({ data: cells(MATRIX) })).bytes());
    const path = 'xl/worksheets/sheet1.xml';
    return Buffer.from(zipSync({ ...parts, [path]: strToU8(edit(strFromU8(parts[path]))) }, { level: 0 }));
  }

  it('are refused when a digit was changed on the way', async () => {
    const book = await edited((xml) => xml);
    expect(await read({ book })).toMatchObject(CLEAN);
    book.write('9', book.indexOf('7.25'));
    expect((await problemOf({ book })).cause).toMatch(/damaged/);
  });

  it('are refused for a stray value in a far corner, but not for a stray format', async () => {
    const withCorner = (rest) =>
      edited((xml) => xml.replace('</sheetData>', `<row r="1048576"><c r="XFD1048576"${rest}</row>$&`));
    expect((await problemOf({ book: await withCorner('><v>1</v></c>') })).cause).toMatch(/column XFD and row 1048576/);
    expect(await read({ book: await withCorner(' s="0"/>') })).toMatchObject(CLEAN);
  });

  it('are refused for a row that no spreadsheet has', async () => {
    const book = await edited((xml) => xml.replace('<row r="4"', '<row spans="1:5" r="4294967295"'));
    expect((await problemOf({ book })).cause).toMatch(/damaged/);
  });

  it('flag an id that became a date', async () => {
    const data = cells(MATRIX);
    data[1][0] = { value: new Date('2020-03-01'), format: 'd-mmm' };
    expect((await read({ book: await workbook({ data }) })).said).toMatch(/dates.*"2020-03-01"/);
  });
});

it.each([
  ['a legacy workbook', Buffer.from('d0cf11e0a1b11ae10000', 'hex'), /save as \.xlsx/],
  ['UTF-16 with no byte order mark', Buffer.from(MATRIX, 'utf16le'), /UTF-8/],
  ['an empty file', '', /empty/],
  ['a header alone', 'id\ts1\ts2\n', /no features/],
])('%s is refused with its cause', async (_, content, message) => {
  const { file, cause, remedy } = await problemOf({ m: content });
  expect(`${file}: ${cause} ${remedy}`).toMatch(new RegExp(`^m: .*${message.source}`));
});

it('reads UTF-16 in either byte order, packed or not', async () => {
  const little = Buffer.from(`\ufeff${MATRIX.replace('s1', 'Δµ')}`, 'utf16le');
  for (const m of [little, Buffer.from(little).swap16(), gzipSync(little)])
    expect(await read({ m })).toMatchObject({ ...CLEAN, samples: CLEAN.samples.with(0, 'Δµ') });
});

it('reads a file that it has seen before by the role that it is then given', async () => {
  const [matrix, list] = filesOf({ m: MATRIX, 'README.txt': 'g1\n' });
  expect((await read([matrix, list])).truth).toBeUndefined();
  expect((await read([matrix, { ...list, role: 'true' }])).files[1].use).toBe('true');
});
