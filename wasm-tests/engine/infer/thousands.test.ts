// Counts as spreadsheets save them, with a mark between the thousands.

import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { generated, read, tsv } from '../../support/reading.ts';

const SAMPLES = ['s1', 's2', 's3', 's4'];
/** The first rows, by which a table is first judged, hold only low counts. */
const COUNTS = range(1500).map((row) =>
  SAMPLES.map((_, i) => (row < 1000 ? (row + i) % 3 : Math.round(2 ** ((row - 1000) / 32 + Math.sin(row + i))))),
);

const plain = String;
const marked = (mark) => (count) => `${count}`.replace(/\B(?=(\d{3})+$)/g, mark);
/** A point, in a file that was then opened and saved where a point is the decimal mark. */
const trimmed = (count) => `${Number(marked('.')(count))}`;

const LAYOUTS = {
  'a file a sample': (spellings, counts = COUNTS) =>
    Object.fromEntries(
      SAMPLES.map((sample, i) => [
        `${sample}.txt`,
        tsv('gene|count', ...counts.map((row, id) => `g${id}|${spellings[i](row[i])}`)),
      ]),
    ),
  'one matrix': (spellings, counts = COUNTS) => ({
    'counts.txt': tsv(
      ['gene', ...SAMPLES].join('|'),
      ...counts.map((row, id) => [`g${id}`, ...row.map((count, i) => spellings[i](count))].join('|')),
    ),
  }),
};

describe.each(Object.entries(LAYOUTS))('%s', (_, filesOf) => {
  it.each([0, 2])('asks about points in the sample at %i, and takes the answer', async (at) => {
    const files = filesOf([plain, plain, plain, plain].with(at, marked('.')));
    const { pending, answers } = await read(files);
    expect(pending.cause).toMatch(/"(\d)\.(\d{3})" could be \1\.\2 or \1\2/);
    expect(await read(files, answers[1].correction)).toMatchObject({ values: COUNTS, scale: 'counts' });
  });

  it('asks about a single point among low counts', async () => {
    const counts = [...COUNTS.slice(0, 1000), [40, 50, 1371, 60]];
    const { pending } = await read(filesOf([plain, plain, marked('.'), plain], counts));
    expect(pending.cause).toContain('1.371 or 1371');
  });

  it.each([[','], [' '], ["'"], ['\u2019'], ['\u00a0'], ['\u202f']])('reads %j in one sample', async (mark) => {
    const counts = COUNTS.slice(1100);
    const { pending, values } = await read(filesOf([plain, plain, marked(mark), plain], counts), { scale: 'counts' });
    expect([pending, values]).toEqual([undefined, counts]);
  });

  const naming = (sample) => new RegExp(`"${sample}".* (\\d)\\.(\\d{3}) for "g\\d+". That looks like \\1\\2,`);

  it.each([
    ['s3', [plain, plain, trimmed, plain]],
    ['s1', [trimmed, trimmed, trimmed, trimmed]],
  ])('names %s, which has lost its last zeros', async (sample, spellings) => {
    const files = filesOf(spellings);
    const { pending, answers } = await read(files);
    expect(pending.cause).toMatch(naming(sample));
    expect((await read(files, { ...answers[0].correction, scale: 'linear' })).pending).toBeUndefined();
  });

  it('refuses points in one sample and commas in another, which no answer reads rightly', async () => {
    const filesWith = (...marks) => filesOf([...marks.map(marked), plain, plain], COUNTS.slice(1200));
    const { pending, answers } = await read(filesWith(',', '.'));
    expect([pending.cause, answers]).toEqual([expect.stringMatching(/"s2".*mark between its thousands/), undefined]);
    expect((await read(filesWith('.', ','), { decimal: 'comma' })).pending.cause).toMatch(/"s2".*its thousands/);
  });
});

it.each([
  ['estimated counts', (level, noise) => (2 ** (level * 9.9) * (noise > 0 ? 0.9 : 0.5)).toFixed(noise > 0.7 ? 3 : 0)],
  ['a signal with a ceiling', (level, noise) => Math.min(100, 2 ** (1 + level * 8 + noise / 2)).toFixed(3)],
  ['a signal with a floor', (level, noise) => +Math.max(100, 2 ** (level * 7.5 + noise / 2)).toFixed(3)],
  ['three digits of a signal', (level, noise) => (2 ** (1 + level * 8 + noise / 2)).toPrecision(3)],
  ['three decimals of a signal', (level, noise) => (2 ** (1 + level * 8 + noise / 2)).toFixed(3)],
])('does not ask about %s', async (_, cell) => {
  expect((await read({ m: generated(cell) }, { scale: 'linear' })).pending).toBeUndefined();
});
