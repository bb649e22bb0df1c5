import { describe, expect, it } from 'vitest';
import { problemText } from '../../../web/cli/remedies.ts';
import { generated, read } from '../../support/reading.ts';

const intensity = (level, noise) => 2 ** (4 + 10 * level + noise / 3);

describe('the scale', () => {
  it.each([
    ['log2 intensities', 'log2', (level, noise) => 4 + 10 * level + noise / 3],
    ['log-CPM with half the genes unexpressed', 'log2', (level, noise) => Math.max(-3.3, 26 * level - 14 + noise)],
    ['linear intensities', 'linear', intensity],
    ['rounded intensities with negatives', 'linear', (level, noise) => Math.round(intensity(level, noise) - 60)],
    ['TPM', 'linear', (level, noise) => (level < 0.4 ? 0 : 2 ** (20 * level - 10 + noise))],
    ['counts', 'counts', (level, noise) => Math.floor(2 ** (16 * level - 3 + noise))],
    ['z-scores', 'relative', (_, noise) => 2 * noise],
    ['log ratios to a common reference', 'relative', (level, noise) => 5 * (level - 0.5) + noise / 4],
  ])('of %s is %s', async (_, scale, cell) => {
    const study = await read({ m: generated(cell) });
    expect([study.scale, study.pending]).toEqual([scale, undefined]);
  });

  it.each([
    ['whole-number intensities', ['linear', 'counts'], (level, noise) => Math.round(intensity(level, noise))],
    ['log2 values with a code for missing', ['linear', 'log2'], (level, noise) => (level < 0.003 ? 888 : 8 + noise)],
    ['ratios', ['linear', 'log2'], (_, noise) => 2 ** noise],
    ['negative ΔCt', ['log2', 'relative'], (level, noise) => 2 - 14 * level + noise],
  ])('of %s is asked for, unless it is given', async (_, scales, cell) => {
    const files = { m: generated(cell) };
    const { pending, answers } = await read(files);
    expect(problemText(pending)).toContain(`--scale ${scales[1]}`);
    expect(answers.map(({ correction }) => correction.scale)).toEqual(scales);
    const answered = await read(files, answers[1].correction);
    expect([answered.scale, answered.pending]).toEqual([scales[1], undefined]);
  });

  it('of a file that is called counts is counts, unless they are fractions or normalised', async () => {
    const whole = generated((level, noise) => Math.round(intensity(level, noise)));
    const outcome = async (files) => read(files).then(({ scale, pending }) => (pending ? 'asked' : scale));
    expect(await outcome({ 'raw_counts.tsv': whole })).toBe('counts');
    expect(await outcome({ 'gene_counts.tsv': generated(intensity) })).toBe('asked');
    expect(await outcome({ 'normalised_counts.tsv': generated(intensity) })).toBe('linear');
  });

  it('is as given, with a warning if the values say otherwise', async () => {
    const { scale, said } = await read({ m: generated(intensity) }, { scale: 'log2' });
    expect(scale).toBe('log2');
    expect(said).toContain('the values suggest linear');
  });
});

describe('values that would pass for log2', () => {
  const cycles = (level, noise) => 20 + 15 * level + noise;
  const low = generated((level, noise) => 3 + 6 * level + noise / 5);
  const headed = (suffix) => low.replace(/\t([ab]\d)/g, `\t$1${suffix}`);

  it.each([
    ['the range of Ct', 'ct', { m: generated(cycles) }, 'qPCR cycles'],
    ['a failed well', 'ct', { m: `${low}g\tUndetermined\t1\t1\t1\t1\t1\n` }, '"Undetermined"'],
    ["another instrument's failed well", 'ct', { m: `${low}g\tNo Ct\t1\t1\t1\t1\t1\n` }, '"No Ct"'],
    ['a title', 'ct', { m: `ΔCt against GAPDH\n${low}` }, '"ΔCt"'],
    ['headings', 'ct', { m: headed(' dCt') }, '"dCt"'],
    ['a name', 'log10', { 'signal_log10.txt': low }, '"log10"'],
    ['a comment', 'ln', { m: `# natural log of signal\n${low}` }, '"natural log"'],
    ['units', 'linear', { m: headed('_TPM') }, '"TPM"'],
    [
      'the range of log10',
      'log10',
      { m: generated((level, noise) => 1 + 3 * level + noise / 9, 1200) },
      'low for log2',
    ],
  ])('are asked about, given %s', async (_, scale, files, evidence) => {
    const { pending, answers } = await read(files);
    expect(pending.cause).toContain(evidence);
    expect(answers[0].correction).toEqual({ scale });
    expect(answers.map(({ correction }) => correction.scale)).toContain('log2');
  });

  it.each([
    ['a proteome', { m: generated(cycles, 1200) }],
    ['a few proteins that are said to be log2', { 'log2_abundance.txt': generated(cycles) }],
    ['controls called Ct, and lymph nodes', { 'CT_LN.txt': low.replace(/\ta(\d)/g, '\tCt_$1') }],
    ['logged TPM', { 'log2_tpm.txt': low }],
    [
      'a transcriptome that is too low for TPM',
      { 'tpm.txt': generated((level, noise) => 3 + 9 * level + noise, 1200) },
    ],
  ])('are log2 for %s', async (_, files) => {
    const { scale, pending } = await read(files);
    expect([scale, pending]).toEqual(['log2', undefined]);
  });
});

describe('the evidence for a scale', () => {
  const outcome = async (files) => {
    const { scale, answers } = await read(files);
    return answers ? answers.map(({ correction }) => correction.scale) : scale;
  };
  const deltas = generated((level, noise) => 1 + 13 * level + noise / 3, 84);
  const log10 = (features) => generated((level, noise) => 0.8 + 4.4 * level + noise / 9, features);
  // Signals less their background, of which the dimmest are cut off at zero.
  const signals = generated((level, noise) => Math.max(0, Math.round(2 ** (6 + 9 * level) + 300 * noise - 90)), 1500);

  it.each([
    ['a name', { 'plate_dCT.csv': deltas }],
    ['a name in capitals', { 'DELTA_CT.csv': deltas }],
    ['a comment', { m: `# values: threshold cycle less that of ACTB\n${deltas}` }],
    ['the heading of the ids', { m: deltas.replace('id', 'Detector') }],
    ['reference genes that lie lowest', { m: deltas.replace('g0\t', 'GAPDH\t').replace('g3\t', 'ACTB\t') }],
  ])('of ΔCt is %s', async (_, files) => {
    expect(await outcome(files)).toEqual(['ct', 'log2']);
  });

  it('of low linear values needs a panel, as a transcriptome cannot stay so low', async () => {
    expect(await outcome({ m: generated((level, noise) => 13 * level ** 2 * (1 + noise / 3), 1200) })).toBe('log2');
  });

  it('of ΔCt is not reference genes that lie highest', async () => {
    expect(await outcome({ m: deltas.replace('g80\t', 'GAPDH\t').replace('g83\t', 'ACTB\t') })).toBe('log2');
  });

  it.each([
    ['its base in words', { m: `# Log signal (base 10)\n${log10(30)}` }],
    ['the range, whatever else is called a log', { 'log_values.tsv': log10(1200) }],
    ['the range of a panel', { m: log10(90) }],
  ])('of log10 is %s', async (_, files) => {
    expect((await outcome(files))[0]).toBe('log10');
  });

  it('of log10 ratios makes them log2 ratios', async () => {
    const files = { m: `# log10 of sample over reference\n${generated((_, noise) => noise / 2)}` };
    expect(await outcome(files)).toEqual(['log10-ratios', 'relative']);
    const [written, converted] = [
      await read(files, { scale: 'relative' }),
      await read(files, { scale: 'log10-ratios' }),
    ];
    expect(converted.scale).toBe('relative');
    expect(converted.values[5][2]).toBeCloseTo(Math.log2(10 ** written.values[5][2]), 12);
  });

  it.each([
    ['a name', 'linear', { 'signal_intensities.txt': signals }],
    ['the ids', 'linear', { m: signals.replace(/^g\d+/gm, '$&_at') }],
    ['the lack of ones', ['linear', 'counts'], { m: signals }],
    [
      'doubted if they look like counts',
      ['counts', 'linear'],
      { 'wnt_signal.txt': generated((level, noise) => Math.floor(2 ** (16 * level - 3 + noise))) },
    ],
    ['words that disagree', ['linear', 'counts'], { 'counts.txt': signals.replace('id', 'Probe Set ID') }],
  ])('of whole-number intensities with zeros is %s', async (_, expected, files) => {
    expect(await outcome(files)).toEqual(expected);
  });

  it.each([2, 4, 10])('of log2(count + 1) with %i decimals gives the counts back', async (decimals) => {
    const count = (level, noise) => Math.floor(2 ** (9 * level - 2 + noise));
    const study = await read({ m: generated((level, noise) => Math.log2(count(level, noise) + 1).toFixed(decimals)) });
    expect([study.scale, study.pending]).toEqual(['counts', undefined]);
    expect(study.values.slice(0, 200)).toEqual((await read({ m: generated(count) })).values.slice(0, 200));
  });

  it.each([1, 2, 4])('of log2(TPM + 1) with %i decimals leaves it as it is', async (decimals) => {
    const cell = (level, noise) => (level < 0.2 ? 0 : Math.log2(2 ** (14 * level - 4 + noise) + 1).toFixed(decimals));
    expect(await outcome({ m: generated(cell, 1200) })).toBe('log2');
  });
});

it('tells of a conversion only once the scale is settled', async () => {
  const files = { 'log10_ratios.txt': generated((_, noise) => (noise / 2).toFixed(3)) };
  const { said, answers } = await read(files);
  expect(said).not.toMatch(/converted/);
  expect((await read(files, answers[0].correction)).said).toMatch(/Log10 ratios were converted/);
});

it("knows Xena's log2(TPM + 0.001)", async () => {
  const m = generated((level, noise) => Math.log2((level < 0.4 ? 0 : 20 * level + noise) + 0.001).toFixed(4));
  const { scale, pending } = await read({ m });
  expect([scale, pending]).toEqual(['log2', undefined]);
});

it.each([
  [999, /Ct/],
  [-999, /^$/],
])('asks whether %d is a code for a missing value', async (code, next) => {
  const files = { m: generated((level, noise) => (noise > 0.9 ? code : (8 + 6 * level + noise / 4).toFixed(2))) };
  const { answers } = await read(files);
  const [missing, measured] = await Promise.all(answers.map(({ correction }) => read(files, correction)));
  expect([missing, measured].map(({ values }) => values.flat().includes(code))).toEqual([false, true]);
  expect(missing.pending?.cause ?? '').toMatch(next);
});

it('asks about each code in turn, and keeps the earlier answers', async () => {
  const codes = ['BDL', '-999', '999', '0'];
  let cell = 0;
  const files = { m: generated((level, noise) => codes[cell++ % 23] ?? (8 + 6 * level + noise / 4).toFixed(2)) };
  let correction = { scale: 'log2' };
  for (const code of codes) {
    const { answers } = await read(files, correction);
    correction = { ...correction, ...answers[0].correction };
    expect(correction.missing.at(-1)).toBe(code);
  }
  const { pending, values } = await read(files, correction);
  expect(pending).toBeUndefined();
  expect(values.flat().filter((value) => value < 7 || value > 15)).toEqual([]);
});

it('asks the base of ratios whose file names two', async () => {
  const m = `# log10 ratios, plotted as log2\n${generated((_, noise) => (noise / 2).toFixed(3))}`;
  expect((await read({ m })).pending.cause).toMatch(/log10 ratios or/);
});

describe('values on two scales', () => {
  /** `write` is given each log2 value, and its column. */
  const matrixOf = (write) => {
    let cells = 0;
    return { m: generated((level, noise) => write(4 + 10 * level + noise / 3, cells++ % 6, cells)) };
  };

  it.each([
    ['"a2"', (column) => column === 1],
    ['"a2", "b1" and "b3"', (column) => column % 2],
    ['"a2", "a3", "b1", "b2" and "b3"', (column) => column > 0],
  ])('names %s as logged', async (names, isLogged) => {
    const files = matrixOf((value, column) => (isLogged(column) ? value : 2 ** value).toFixed(4));
    const { pending, answers } = await read(files);
    expect(pending.cause).toContain(`as its log2 would: ${names}.`);
    expect((await read(files, answers[0].correction)).pending).toBeUndefined();
  });

  it.each([
    ['a failed sample', (value, column) => (2 ** (value - (column ? 0 : 8))).toFixed(4)],
    [
      'a sample of mere background',
      (value, column, cell) => (column ? 2 ** value : 8.5 + 6 * Math.sin(cell)).toFixed(4),
    ],
    ['a failed library', (value, column) => Math.floor(2 ** (value - (column ? 0 : 10)))],
    ['one stray cell', (value, _, cell) => (cell === 900 ? 12345 : value.toFixed(4))],
  ])('does not say so of %s', async (_, write) => {
    expect((await read(matrixOf(write))).pending?.cause ?? '').not.toContain('two scales');
  });

  it('notices decimal points that a spreadsheet took for thousands marks', async () => {
    const files = matrixOf((value) => `${Number(value.toFixed(3))}`.replace(/\.(?=\d{3})/, ''));
    expect((await read(files)).pending.cause).toContain('7.123 as 7123');
  });
});
