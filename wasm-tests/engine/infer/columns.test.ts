// A column of numbers is not a sample until something says so.
import { mean, range } from 'd3-array';
import { randomLcg } from 'd3-random';
import { describe, expect, it } from 'vitest';
import { problemOf, read, tsv } from '../../support/reading.ts';

const NUMBERED = ['ctrl_1', 'ctrl_2', 'ctrl_3', 'drug_1', 'drug_2', 'drug_3'];
const NAMED = ['Ash', 'Birch', 'Cedar', 'Elm', 'Fir', 'Oak'];

/** Intensities of six samples, and further columns whose cells are made from each row's. */
function table(samples, more = {}, rows = 40) {
  const random = randomLcg(1);
  const lines = range(rows).map((row) => {
    const level = 2 ** (8 + 8 * random());
    const values = samples.map(() => Number((level * (0.8 + 0.4 * random())).toFixed(1)));
    return [`g${row}`, ...values, ...Object.values(more).map((cell) => cell(values, random, row))].join('|');
  });
  return tsv(['gene', ...samples, ...Object.keys(more)].join('|'), ...lines);
}

describe('beside numbered samples', () => {
  it.each([
    ['a small count', 'Hits', (_, random) => Math.round(20 * random())],
    ['a number that is unrelated to them', 'Mass', (_, random) => (9000 * random()).toFixed(1)],
    ["a group's mean, headed as the group", 'ctrl', (values) => mean(values.slice(0, 3)).toFixed(2)],
    ['their sum', 'All', (values) => (6 * mean(values)).toFixed(1)],
    ['a comparison', 'drug vs ctrl', (values) => values[3]],
    ['a column of dashes', 'Pathway', () => '-'],
  ])('%s is set aside, and named', async (_, heading, cell) => {
    const files = { m: table(NUMBERED, { [heading]: cell }) };
    const { samples, said, pending } = await read(files);
    expect([samples, pending]).toEqual([NUMBERED, undefined]);
    expect(said).toContain(`Not read as samples: "${heading}"`);
    expect((await read(files, { sampleColumns: [heading] })).samples).toHaveLength(7);
  });

  it('a column that behaves as they do is a sample', async () => {
    expect((await read({ m: table(NUMBERED, { Pool: (values) => values[0] + 7 }) })).samples).toHaveLength(7);
  });

  it('one that follows them at another level is asked about, unless a sheet leaves it out', async () => {
    const m = table(NUMBERED, { Hits: (values) => Math.round(Math.log2(values[0])) });
    expect((await problemOf({ m })).cause).toContain('"Hits"');
    const s = tsv('sample|group', ...NUMBERED.map((name) => `${name}|${name[0]}`));
    expect((await read({ m, s })).samples).toEqual(NUMBERED);
  });

  it('another measure of each is asked about, or left out if it is the same one normalised', async () => {
    const each = (prefix, cell) =>
      Object.fromEntries(NUMBERED.map((name, i) => [prefix + name, (values) => cell(values[i])]));
    const files = {
      m: table(
        NUMBERED,
        each('Hits ', (value) => Math.round(Math.log2(value))),
      ),
    };
    const { answers } = await read(files);
    expect((await read(files, answers[0].correction)).samples).toEqual(NUMBERED);
    expect(
      (
        await read({
          m: table(
            NUMBERED,
            each('Abundances (Normalized): ', (value) => value + 1),
          ),
        })
      ).samples,
    ).toEqual(NUMBERED);
  });

  it('a column that the sheet lists is a sample, however it behaves', async () => {
    const s = tsv('sample|group', ...[...NUMBERED, 'Odd'].map((name) => `${name}|${name[0]}`));
    expect((await read({ m: table(NUMBERED, { Odd: (_, random) => random() }), s })).samples).toHaveLength(7);
  });

  it('a sample with no number in its first rows is still one, and its text a fault', async () => {
    const late = (values, _, row) => (row === 2 ? 'failed' : row < 230 ? 'NA' : values[0]);
    const files = { m: table(NUMBERED.slice(0, 5), { drug_3: late }, 240) };
    expect(await problemOf(files)).toMatchObject({ line: 4, column: 7 });
    expect((await read(files, { missing: ['failed'] })).samples).toEqual(NUMBERED);
  });
});

describe('where no heading or sheet says which are samples', () => {
  it('columns that are alike meet no question', async () => {
    expect(await read({ m: table(NAMED) })).toMatchObject({ samples: NAMED, pending: undefined });
  });

  it('an odd one is asked about', async () => {
    const files = { m: table(NAMED, { Mass: (_, random) => (9000 * random()).toFixed(1) }) };
    const { pending, answers } = await read(files);
    expect(pending.cause).toContain('"Mass"');
    const answered = await Promise.all(answers.map(({ correction }) => read(files, correction)));
    expect(answered.map(({ samples, pending }) => [samples.length, pending])).toEqual([
      [6, undefined],
      [7, undefined],
    ]);
  });

  it('a table of something else is told so', async () => {
    const random = randomLcg(2);
    const rows = range(30).map((i) =>
      [`B-${i}`, 1900 + 120 * random(), 90 + 700 * random(), 5 * random()]
        .map((cell) => cell.toFixed?.(1) ?? cell)
        .join(),
    );
    const files = { m: ['Book,Year,Pages,Stars', ...rows].join('\n') };
    const { pending, answers } = await read(files);
    expect(pending.cause).toContain('does not look like expression data');
    expect((await read(files, answers[0].correction)).samples).toEqual(['Year', 'Pages', 'Stars']);
  });
});

it('a sheet that names no sample can be matched in order, if the user says so', async () => {
  const files = { m: table(NUMBERED), s: tsv('group|sample', ...NAMED.map((name, i) => `${'AB'[i % 2]}|${name}`)) };
  const { answers, sheet } = await read(files);
  expect([sheet, (await read(files, answers[0].correction)).sheet]).toEqual([{}, { group: [...'ABABAB'] }]);
});
