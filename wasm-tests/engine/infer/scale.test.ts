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
    ['log2 values with a code for missing', ['linear', 'log2'], (level, noise) => (level < 0.003 ? 999 : 8 + noise)],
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
