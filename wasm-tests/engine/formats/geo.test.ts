import { describe, expect, it } from 'vitest';
import { familySoft, oldDataSet } from '../../support/instruments/geo.ts';
import { COUNTS, GENES, GROUPS, LOGS, SAMPLES, text } from '../../support/instruments/study.ts';
import { problemOf, read } from '../../support/reading.ts';

const STUDY = { symbols: GENES, samples: SAMPLES, sheet: { group: GROUPS } };

describe('family SOFT', () => {
  const soft = familySoft();

  it('joins the samples by id, with the symbols of the platform', async () => {
    expect(await read({ soft })).toMatchObject({ ...STUDY, values: LOGS, scale: 'log2' });
    expect((await read({ soft: soft.replace(/7_at\tP\t.*\n/, '') })).values[7]).toEqual(LOGS[7].with(0, Number.NaN));
  });

  it('reads a row that stops before its value as missing, and text that is not UTF-8', async () => {
    const short = soft.replace(`2_at\tP\t${LOGS[2][2]}`, '2_at').replaceAll(': ill', ': µ');
    const { values, sheet } = await read({ soft: Buffer.from(`${short}remark\n`, 'latin1') });
    expect([values, sheet.group[1]]).toEqual([LOGS.with(2, LOGS[2].with(2, Number.NaN)), 'µ']);
  });

  it('gives the same wherever the chunks of the file end', async () => {
    const padded = soft.replace('^PLATFORM', `!Series_summary = ${'x'.repeat(2 ** 18 - 700)}\n$&`);
    expect(await read({ padded })).toMatchObject({ ...STUDY, values: LOGS });
  });

  it('may begin with its platform, as submissions did', async () => {
    expect(await read({ soft: soft.replace('^SERIES = GSE1\n', '') })).toMatchObject({ ...STUDY, values: LOGS });
  });

  it('asks which platform to read', async () => {
    const files = { soft: familySoft({ platformOf: (i) => (i < 4 ? 'GPL1' : 'GPL2') }) };
    const { answers } = await read(files);
    expect((await read(files, answers[1].correction)).samples).toEqual(['GSM5', 'GSM6']);
  });

  it('takes the scale from what the samples say of their values', async () => {
    expect((await problemOf({ soft: soft.replaceAll('log2 RMA', 'log10') })).cause).toMatch(/"log10"/);
  });

  it('names the line of a fault, and refuses a file that is cut off', async () => {
    const line = soft.split('\n').indexOf(`2_at\tP\t${LOGS[2][3]}`) + 1;
    const broken = soft.split('\n').with(line - 1, '2_at\tP\toops');
    expect(await problemOf({ soft: broken.join('\n') })).toMatchObject({ cause: '"oops" is not a number.', line });
    expect((await problemOf({ soft: soft.slice(0, -30) })).cause).toMatch(/GSM6 has no end/);
  });
});

it('lets a series without values describe a file of counts, by any name that it has for the samples', async () => {
  const libraries = [...'uvwxyz'].map((letter) => `lib_${letter}`);
  const counts = text([['gene', ...libraries.toReversed()], ...COUNTS.map((cells, row) => [GENES[row], ...cells])]);
  const row = (label, cells) => [`!Sample_${label}`, ...cells.map((cell) => `"${cell}"`)];
  const matrix = text([
    row('geo_accession', SAMPLES),
    row(
      'characteristics_ch1',
      GROUPS.map((group) => `group: ${group}`),
    ),
    row('description', libraries),
    '!series_matrix_table_begin',
    ['ID_REF', ...SAMPLES],
    '!series_matrix_table_end',
  ]);
  for (const series of [matrix, familySoft({ hasValues: false })]) {
    expect((await problemOf({ series })).cause).toMatch(/supplementary files/);
    expect((await read({ series, counts })).sheet).toMatchObject({
      group: GROUPS.toReversed(),
      accession: SAMPLES.toReversed(),
    });
  }
});

it('reads the SOFT of 2003, which has no markers', async () => {
  expect(await read({ soft: oldDataSet() })).toMatchObject({ ...STUDY, values: COUNTS, scale: 'linear' });
});

it('gives log10 ratios as log2 ratios, unasked', async () => {
  const study = await read({ soft: oldDataSet('log10 ratio', [[0, 1, -1, 0.5, 0, 0]]) });
  expect([study.pending, study.scale, study.values[0][1]]).toEqual([
    undefined,
    'relative',
    expect.closeTo(Math.log2(10), 12),
  ]);
});
