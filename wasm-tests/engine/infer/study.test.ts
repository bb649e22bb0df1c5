import { zipSync } from 'fflate';
import { describe, expect, it, vi } from 'vitest';
import { mergeDrop } from '../../../web/engine/infer/drop.ts';
import { CLEAN, core, filesOf, MATRIX, open, problemOf, read, SHEET, tsv } from '../../support/reading.ts';

const inUse = () => core.memoryUse().inUse;

describe('reading again', () => {
  it('does not parse the matrix for a new sheet, list or scale', async () => {
    const files = filesOf({ m: MATRIX });
    const first = await open(files);
    const parse = vi.spyOn(core, 'openTable');
    const second = await open([...files, ...filesOf({ s: SHEET, t: 'g1\n' })], {}, first);
    first.delete();
    const third = await open(files, { scale: 'linear' }, second);
    second.delete();
    expect(parse).not.toHaveBeenCalled();
    parse.mockRestore();
    expect(second.description.dataset).toBe(first.description.dataset);
    const values = await third.takeValues({});
    expect([...core.matrixRows(values, 0, 1)]).toEqual(CLEAN.values[0]);
    values.delete();
    third.delete();
  });

  it('throws for a bad file, leaves the earlier study whole, and leaks nothing', async () => {
    const files = filesOf({ m: MATRIX });
    const cycle = async () => {
      const study = await open(files, { collapse: 'mean' });
      for (const next of [
        [...files, ...filesOf({ t: 'x\n' })],
        filesOf({ m: MATRIX.replace('3.75', 'x') }),
        filesOf({ m: MATRIX.replace('3.75', '3,75') }),
      ]) {
        await expect(open(next, {}, study)).rejects.toHaveProperty('problem.file');
      }
      (await study.takeValues({})).delete();
      study.delete();
    };
    await cycle();
    const before = inUse();
    for (let i = 0; i < 5; i++) await cycle();
    expect(inUse()).toBe(before);
  });
});

describe('a mix of files', () => {
  it('waits for a matrix', async () => {
    expect((await problemOf({ 's.tsv': SHEET })).cause).toMatch(/no expression matrix.*s\.tsv as a sample sheet/);
  });

  it('asks which of two matrices to use', async () => {
    const files = {
      'x/a.tsv': MATRIX.replace('7.25', '1.5'),
      'x/b.tsv': MATRIX,
      notes: 'This is the data from the pilot.\nIt was made in May.\n',
    };
    const { answers } = await read(files);
    expect(await read(files, answers[1].correction)).toMatchObject(CLEAN);
    expect(await read(files, { uses: [{ file: 'a.tsv', use: 'unused' }] })).toMatchObject(CLEAN);
  });
});

describe('a later drop', () => {
  const counts = tsv('g1|10', 'g2|300', '__no_feature|7');
  const drop = async (current, added) => {
    const { files, newStudy } = await mergeDrop(core, filesOf(current), filesOf(added), {});
    return [files.map(({ name }) => name).join(), newStudy];
  };

  it.each([
    [
      'of a matrix of other samples starts a new study',
      { m: MATRIX, s: SHEET },
      { n: MATRIX.replaceAll('\ts', '\tt') },
      'n',
      true,
    ],
    [
      'of a matrix with its own sheet starts a new study',
      { m: MATRIX, s: SHEET },
      { n: MATRIX, r: SHEET },
      'n,r',
      true,
    ],
    ['of a matrix of the same samples keeps the sheet', { m: MATRIX, s: SHEET }, { n: MATRIX }, 's,n', false],
    ['of the first matrix keeps what waited for it', { s: SHEET }, { m: MATRIX }, 's,m', true],
    ['of a sheet replaces the sheet', { m: MATRIX, s: SHEET, t: 'g1\n' }, { r: SHEET }, 'm,t,r', false],
    ['of a false list leaves the true one', { m: MATRIX, t: 'g1\n' }, { 'false.txt': 'g2\n' }, 'm,t,false.txt', false],
    [
      'of a sheet of numbers is no matrix',
      { m: MATRIX },
      { s: tsv('id|x|y', 's1|1|2', 's2|1|3', 's3|2|4') },
      'm,s',
      false,
    ],
    ['of one sample adds to the others', { a: counts, b: counts }, { b: counts, c: counts }, 'a,b,c', false],
  ])('%s', async (_, current, added, names, newStudy) => {
    expect(await drop(current, added)).toEqual([names, newStudy]);
  });

  it('replaces a sheet that came inside an archive', async () => {
    const current = filesOf({ 'a.zip': zipSync({ m: Buffer.from(MATRIX), s: Buffer.from(SHEET) }) });
    const { files } = await mergeDrop(core, current, filesOf({ r: SHEET.replaceAll('A', 'C') }), {});
    expect((await read(files)).sheet).toEqual({ group: ['C', 'C', 'B', 'B'] });
  });

  it('is refused if nothing in it can be read', async () => {
    await expect(drop({ m: MATRIX }, { x: '\0\0' })).rejects.toThrow(/^x: .*UTF-8/);
  });
});
