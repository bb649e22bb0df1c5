// Well-formed studies whose numbers leave little or nothing to estimate.
import { matrix, sheet, TRUE_IDS } from './page-studies.ts';

const withCells = (special) =>
  matrix({ features: 220, cell: (value, row, column) => special(row, column, value) ?? value.toFixed(3) });

const halves = (samples) => sheet({ group: (i) => (i < samples.length / 2 ? 'normal' : 'tumour') }, samples);

const NOTHING = 'Nothing can be tested.';
const UNSCORED = { answer: NOTHING, failing: { stability: 'can score 0 features' } };
const FLAT = { ...UNSCORED, reason: 'Its values do not vary within the groups.' };
const NONE_FALSE = 'No ranked feature counts as false';

/**
 * Each has a `refusal` or else an `answer`, which may give a `reason`; the commands in `failing` refuse it even so.
 * `asksScale` is for values that could be on several scales, and are then called log2. A case that is `like` another
 * leaves the same to be drawn.
 */
const CASES = {
  infinities: {
    file: withCells((row, column) => (row === column ? ['Inf', '-Inf'][row % 2] : undefined)),
    answer: '20 features differ: 20 higher in tumour and 0 lower.',
    like: 'a missing row and a missing column',
  },
  'a value of 1e308': {
    file: withCells((row, column) => (row === 3 && column === 5 ? '1e308' : undefined)),
    refusal: '"1e308" is larger than any measurement.',
  },
  'values from 1e-99 to 1e30': {
    file: withCells((row, _, value) => value * (row % 2 ? 1e-99 : 1e28)),
    answer: 'features differ',
  },
  'values near the least double': {
    file: withCells((_row, _column, value) => value * 1e-308),
    ...FLAT,
    asksScale: true,
    like: 'only zeros',
  },
  'a missing row and a missing column': {
    file: withCells((row, column) => (row === 21 || column === 2 ? 'NA' : undefined)),
    answer: 'higher in tumour and 0 lower.',
  },
  'a missing group': {
    file: withCells((_, column) => (column < 4 ? 'NA' : undefined)),
    ...UNSCORED,
    reason: 'It has no values in normal.',
  },
  'one constant': { file: withCells(() => '7.5'), ...FLAT, like: 'only zeros' },
  'only zeros': { file: withCells(() => '0'), ...FLAT, asksScale: true },
  'counts with an empty library': {
    file: withCells((_, column, value) => (column === 2 ? 0 : Math.round(2 ** value))),
    refusal: 'There are no counts in normal_3.',
  },
  'identical samples': {
    file: withCells((row) => 4.5 + row / 32),
    ...FLAT,
    like: 'no variance within groups',
  },
  'no variance within groups': {
    file: withCells((row, column) => 4.5 + row / 32 + (row < 20 ? column >> 2 : 0)),
    ...FLAT,
  },
  'one feature': {
    file: matrix({ features: 1 }),
    features: 1,
    answer: '1 feature differs: 1 higher in tumour',
    failing: { evaluate: NONE_FALSE, benchmark: NONE_FALSE },
  },
  'one sample a group': {
    file: matrix({ features: 220, samples: ['normal_1', 'tumour_1'] }),
    answer: NOTHING,
    reason: 'A variance cannot be estimated from one sample in each group.',
    failing: { stability: 'too few samples to resample' },
  },
  'only a header': { file: matrix({ features: 0 }), refusal: 'it holds no features.', like: 'a value of 1e308' },
  'an empty file': {
    file: { name: 'matrix.tsv', content: '' },
    refusal: 'The file is empty.',
    like: 'a value of 1e308',
  },
};

/** By name, the matrix, sheet and truth list of each, as `{ name, content }`, and what should come of them. */
export const DEGENERATE_STUDIES = Object.entries(CASES).map(([name, { file, ...expected }]) => {
  const samples = file.content.split('\n')[0].split('\t').slice(1);
  const files = [file, halves(samples), { name: 'true.txt', content: TRUE_IDS.join('\n') }];
  return [name, files, { features: 220, samples: samples.length, reason: '', ...expected }];
});

/** What shows when a fault, or a value that was never worded, reaches the user. */
export const INTERNAL_TEXT =
  /.{0,60}(fault of its own|stopped unexpectedly|\w+Error\b|\bundefined\b|\bNaN\b|\bInfinity\b|\[object |native code).{0,60}/;
