// Files as they come from the bench, which must not be misread.

import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { problemText } from '../../../web/cli/remedies.ts';
import { CLEAN, generated, MATRIX, read, tsv } from '../../support/reading.ts';

const headed = (...names) => MATRIX.replace('s1\ts2\ts3\ts4', names.join('\t'));
const sheetOf = (...names) => tsv('sample|group', ...names.map((name, i) => `${name}|${'AABB'[i]}`));

/** Samples in rows, after two columns that hold their names and groups. */
function panel(start, samples, genes) {
  const labels = (i) => start.split('|').map((heading) => (heading === 'group' ? 'AB'[i % 2] : `p${i}`));
  const rows = range(samples).map((i) => [...labels(i), ...range(genes).map((j) => 7 + Math.sin(i * j + 1))].join('|'));
  return tsv([start, ...range(genes).map((j) => `g${j}`)].join('|'), ...rows);
}

describe('an untidy matrix', () => {
  it.each([['Mean'], ['Total:'], ['Gesamtergebnis'], [''], ['Average', 'SD', 'Max']])(
    'loses the summaries at its foot: %j',
    async (...ids) => {
      const study = await read({ m: MATRIX + tsv(...ids.map((id) => `${id}|8.5|8|9|7`)) });
      expect(study).toMatchObject(CLEAN);
      expect(study.said).toContain('tallies');
    },
  );

  it('loses a row of library sizes at its top', async () => {
    expect(await read({ m: MATRIX.replace('g1', 'Library size\t9\t8\t9\t7\ng1') })).toMatchObject(CLEAN);
  });

  it('is not taken for counts because someone has added their totals', async () => {
    const m = generated((level, noise) => Math.round(50 * 2 ** (8 * level + noise / 4)));
    const [plain, totalled] = [await read({ m }), await read({ m: m + tsv('total_reads|9|8|9|7|8|9') })];
    expect([totalled.scale, totalled.pending?.cause]).toEqual([plain.scale, plain.pending?.cause]);
  });

  it('may have a remark above it that looks like the version of a GCT file', async () => {
    expect(await read({ m: `# Made by version\n#1.3\n${MATRIX}` })).toMatchObject(CLEAN);
  });

  it.each([
    ['gene', 'gene'],
    ['Gene', 'gene.1'],
    ['', ''],
  ])('may be two tables side by side, under %j and %j, if their ids agree', async (first, second) => {
    const pasted = (other) => ({
      m: tsv(`${first}|a1|a2|${second}|b1|b2`, ...range(600).map((i) => `g${i}|7.5|7.25|g${other(i)}|7.5|7.25`)),
    });
    expect(await read(pasted((i) => i))).toMatchObject({ samples: ['a1', 'a2', 'b1', 'b2'], pending: undefined });
    expect((await read(pasted(() => 'ood'))).pending).toBeUndefined();
    const slipped = pasted((i) => (i < 500 ? i : i + 1));
    const { pending, answers } = await read(slipped);
    expect(pending).toMatchObject({ column: 4, cause: expect.stringContaining('"g501" in the row of "g500"') });
    expect((await read(slipped, answers[0].correction)).pending).toBeUndefined();
  });

  it('keeps genes that are called like summaries', async () => {
    expect((await read({ m: MATRIX.replace('g2', 'sd').replace('g3', 'Max') })).ids).toEqual(['g1', 'sd', 'Max']);
  });

  it('keeps samples headed like annotation if the sheet lists them', async () => {
    const samples = ['N', 'Max', 'T', 'GC'];
    const files = { m: headed(...samples), s: sheetOf(...samples) };
    expect(await read(files)).toMatchObject({ ...CLEAN, samples });
    expect((await read(files, { annotationColumns: ['GC'] })).samples).toEqual(['N', 'Max', 'T']);
  });

  it("sets a group's mean aside", async () => {
    expect((await read({ m: headed('s1', 's2', 's3', 'mean tumour') })).samples).toEqual(['s1', 's2', 's3']);
  });

  it("may have R's short header of times", async () => {
    const samples = ['0.5', '1', '1.5', '2'];
    expect(await read({ m: headed(...samples).replace('id\t', '') })).toMatchObject({ ...CLEAN, samples });
  });

  it.each([
    ['group|sample', 4, 40],
    ['|group', 4, 40],
    ['|group', 60, 40],
    ['patient|group', 60, 40],
  ])('has its samples in rows under %j, with %i samples and %i genes', async (start, samples, genes) => {
    const { ids, samples: names, sheet } = await read({ m: panel(start, samples, genes) });
    expect([ids.length, names.length, names[0], sheet.group[1]]).toEqual([genes, samples, 'p0', 'B']);
  });

  it('is offered as a matrix when it has so few genes that it looks like a sheet', async () => {
    const files = { m: panel('sample|group', 30, 8) };
    const { answers } = await read(files);
    expect((await read(files, answers[0].correction)).ids).toHaveLength(8);
  });

  it('stays open for correction when one cell holds text', async () => {
    const { pending, matrix } = await read({ m: MATRIX.replace('3.25', 'low') });
    expect(pending).toMatchObject({ line: 3, column: 3 });
    expect(matrix.files[0].layout.columns).toHaveLength(5);
  });

  it.each([
    ['low linear values', (level, noise) => 2 ** (6.5 * level - 2 + noise / 2)],
    ['log ratios that are mostly positive', (level, noise) => 2.5 * level - 0.4 + noise / 3],
  ])('of %s is not taken for log2 unasked', async (_, cell) => {
    expect(problemText((await read({ m: generated(cell) })).pending)).toContain('--scale log2');
  });
});

describe('an untidy sheet', () => {
  it('is not joined by its row numbers when a numbered sample is missing', async () => {
    const s = tsv('|sample|group', '1|5|B', '2|3|B', '3|2|A', '4|1|A');
    expect(problemText((await read({ m: headed(1, 2, 3, 4), s })).pending)).toContain('--sheet-id-column');
  });

  it('tells plus from minus', async () => {
    const m = headed('ER+_1', 'ER+_2', 'ER-_1', 'ER-_2');
    expect((await read({ m, s: sheetOf('er- 1', 'er- 2', 'er+ 1', 'er+ 2') })).sheet.group).toEqual([...'BBAA']);
    const { sheets } = await read({ m: headed('a', 'b', 'c', 'ER+1'), s: sheetOf('a', 'b', 'c', 'ER-1') });
    expect(sheets[0].spare).toEqual(['ER-1']);
  });

  it('names the samples whose group is blank', async () => {
    const { said } = await read({ m: MATRIX, s: tsv('sample|group', 's1|A', 's2|', 's3|B', 's4|NA') });
    expect(said).toContain('no "group" for 2 samples: "s2" and "s4"');
  });
});

describe('an untidy list', () => {
  it.each([
    'g1, g2,\ng3',
    'up,down\ng1,g2\ng3,\n',
    'id,up\ng1,1\ng2,0\ng3,1\n',
    'c("g1", "g2", "g3")',
    "['g1', 'g2', 'g3']",
  ])('is read whole from %j', async (text) => {
    const { truth, lists } = await read({ m: MATRIX, t: [text, 'true'] });
    expect([[...truth], lists[0].absent]).toEqual([[1, 1, 1], []]);
  });

  it('goes by the name of its workbook', async () => {
    const book = (...rows) => writeXlsxFile(rows).toBuffer();
    const files = { 'true.xlsx': await book(['gene', 'fold'], ['g1', 2]), 'false.xlsx': await book(['gene'], ['g2']) };
    expect([...(await read({ m: MATRIX, ...files })).truth]).toEqual([1, 0, -1]);
  });
});
