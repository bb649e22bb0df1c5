// Under default settings, the FDR holds, and little is lost beside the true design. That design's moderated t is limma's,
// as the tests of the R script show.
import { afterAll, describe, expect, test } from 'vitest';
import { Session } from '../../../web/engine/analysis/session.ts';
import { settledSettings } from '../../../web/engine/export/decisions.ts';
import { targetOf } from '../../../web/engine/signature/target.ts';
import { designedStudy, factorial } from '../../support/designed.ts';
import { core } from '../../support/models.ts';
import { asInputs } from '../../support/small-study.ts';
import { expectClose } from '../../support/tables.ts';

const [RUNS, FEATURES, CHANGED] = [12, 500, 60];
const session = new Session(core);
afterAll(() => session.delete());

const letters = (text) => [...text];
const inB = (size) => (sample) => (sample.group === 'B' ? size : 0);
const twelveEach = letters('A'.repeat(12) + 'B'.repeat(12));
const NOTHING = { subject: null, adjust: [] };

/** The share of false calls in each run, and the number of true calls in all. */
async function calls(sheet, recipe, comparison) {
  const shares = [];
  let found = 0;
  for (let seed = 1; seed <= RUNS; seed++) {
    const files = asInputs(designedStudy(sheet, { ...recipe, features: FEATURES, changed: CHANGED, seed }));
    const { fdr } = await (await session.analyse(files, { comparison })).scores('modt');
    const called = [...fdr.keys()].filter((row) => fdr[row] < 0.05);
    const right = called.filter((row) => row < CHANGED).length;
    shares.push((called.length - right) / Math.max(1, called.length));
    found += right;
  }
  return { fdr: shares.reduce((a, b) => a + b) / RUNS, found };
}

/** 5%, and three standard errors of the rate among this many calls. */
const bound = (found) => 0.05 + 3 * Math.sqrt((0.05 * 0.95) / found);

test.each([
  [
    'complete pairs',
    { group: letters('AAAAAAAABBBBBBBB'), patient: letters('abcdefghabcdefgh') },
    { effects: { patient: 3 }, signal: inB(2) },
    { pair: 'patient' },
  ],
  [
    'three runs of each patient',
    { group: twelveEach, patient: letters('aaabbbcccdddeeefffggghhh') },
    { effects: { patient: 2 }, signal: inB(6) },
    { subject: 'patient' },
  ],
  [
    'uneven biopsies',
    { group: twelveEach, donor: letters('aaaaabbbbcdeabccccdddddf') },
    { effects: { donor: 2 }, signal: inB(2.5) },
    { subject: 'donor' },
  ],
  [
    'a partly paired study',
    { group: twelveEach, case: letters('abcdefghijklabcdefmnopqr') },
    { effects: { case: 2 }, signal: inB(2.5) },
    { subject: 'case' },
  ],
  [
    'an unbalanced batch',
    { group: twelveEach, run: letters('xxxxxxxxxxyyxxyyyyyyyyyy') },
    { effects: { run: 2 }, signal: inB(2.5) },
    { adjust: ['run'] },
  ],
  [
    'RNA quality that differs by group',
    { group: twelveEach, RIN: twelveEach.map((_, j) => 8.05 - j / 8 + ((j * 7) % 5) / 2) },
    { effects: { RIN: 1.5 }, signal: inB(2.5) },
    { adjust: ['RIN'] },
  ],
])('%s', async (_, sheet, recipe, truth) => {
  const [ours, best, naive] = [
    await calls(sheet, recipe, {}),
    await calls(sheet, recipe, { ...NOTHING, ...truth }),
    await calls(sheet, recipe, NOTHING),
  ];
  expect(ours.fdr).toBeLessThan(bound(ours.found));
  expect(ours.found).toBeGreaterThanOrEqual(0.9 * best.found);
  expect(naive.fdr > 0.15 || naive.found < 0.7 * best.found, 'ignoring the column must do harm').toBe(true);
});

test.each([
  ['noisy', 4],
  ['quiet', 0.25],
])('a %s third group neither hides A against B nor adds to it', async (_, size) => {
  const sheet = { group: letters('AAAAABBBBBCCCCCCCCCC') };
  const recipe = { signal: inB(3), noise: ({ group }) => (group === 'C' ? size : 1) };
  const pair = { a: 'A', b: 'B' };
  const keep = ['A', 'B'].map((level) => ({ column: 'group', level }));
  const [ours, alone, pooled] = [
    await calls(sheet, recipe, pair),
    await calls(sheet, recipe, { keep }),
    await calls(sheet, recipe, { ...pair, ...NOTHING }),
  ];
  expect(ours.fdr).toBeLessThan(bound(ours.found));
  expect(ours.found).toBeGreaterThanOrEqual(0.9 * alone.found);
  expect(pooled.fdr > 0.15 || pooled.found < 0.7 * alone.found).toBe(true);
});

test('repeated runs of patients who differ more in some features than in others', async () => {
  const sheet = { group: twelveEach, patient: letters('aaabbbcccdddeeefffggghhh') };
  const recipe = { effects: { patient: 2 }, spread: 0.6, signal: inB(9) };
  const [ours, limma] = [await calls(sheet, recipe, {}), await calls(sheet, recipe, { subject: 'patient' })];
  expect(ours.fdr).toBeLessThan(bound(ours.found));
  expect(limma.fdr).toBeGreaterThan(bound(limma.found));
  expect(ours.found).toBeGreaterThan(0.7 * limma.found);
});

test('a partly paired study rests on its pairs if they are more alike in some features than in others', async () => {
  const sheet = { group: twelveEach, patient: letters('abcdefghijklabcdefghimno') };
  const recipe = { effects: { patient: 2 }, spread: 1, signal: inB(2) };
  const [ours, limma] = [await calls(sheet, recipe, {}), await calls(sheet, recipe, { subject: 'patient' })];
  expect(ours.fdr).toBeLessThan(bound(ours.found));
  expect(limma.fdr).toBeGreaterThan(bound(limma.found));
  expect(ours.found).toBeGreaterThan(0.9 * limma.found);
  const files = asInputs(designedStudy(sheet, recipe));
  const saved = settledSettings(await session.analyse(files));
  expect((await session.analyse(files, saved)).comparison.pair.name).toBe('patient');
});

test('a study with too few pairs to rest on takes no credit for them, if their likeness differs by feature', async () => {
  const sheet = { group: twelveEach, patient: letters('abcdefghijklabcdefmnopqr') };
  const recipe = { effects: { patient: 2 }, spread: 1, signal: inB(6) };
  const [ours, limma] = [await calls(sheet, recipe, {}), await calls(sheet, recipe, { subject: 'patient' })];
  expect(ours.fdr).toBeLessThan(bound(ours.found));
  expect(limma.fdr).toBeGreaterThan(bound(limma.found));
  const files = asInputs(designedStudy(sheet, recipe));
  const saved = settledSettings(await session.analyse(files));
  expect((await session.analyse(files, saved)).design).toMatchObject({ subject: { name: 'patient' }, correlation: 0 });
});

test.each([
  ['pairs', 'aabbccddeeffaabbccddeeff', true],
  ['a partly paired study', 'aabbccddeeffaabbccgghhii', false],
  ['one patient who is in both groups', 'aabbccddeeffaagghhiijjkk', false],
])('repeated runs of each specimen, in %s', async (_, patients, isPaired) => {
  const sheet = { group: twelveEach, patient: letters(patients), tube: letters('aabbccddeeffgghhiijjkkll') };
  const recipe = { effects: { patient: 2, tube: 2 }, signal: inB(9) };
  const [ours, limma] = [await calls(sheet, recipe, {}), await calls(sheet, recipe, { subject: 'patient' })];
  expect(ours.fdr).toBeLessThan(bound(ours.found));
  expect(ours.found).toBeGreaterThan(0.8 * RUNS * CHANGED);
  expect(limma.fdr).toBeGreaterThan(ours.fdr);
  const { comparison, design } = await session.analyse(asInputs(designedStudy(sheet, recipe)));
  expect([comparison.repeatsOf.name, Boolean(comparison.pair)]).toEqual(['patient', isPaired]);
  expect(core.samplingUnits(design)).toHaveLength(isPaired ? 6 : 12);
  expect(new Set(targetOf(comparison).outcome.patient).size).toBe(new Set(patients).size);
  const named = await session.analyse(asInputs(designedStudy(sheet, recipe)), { comparison: { subject: 'patient' } });
  const warning = named.description.notices.find(({ kind }) => kind === 'repeats');
  expect(warning?.level).toBe(patients.includes('k') ? undefined : 'warning');
});

test.each([
  ['Study ID', 'aaabbbcccdddeeefffggghhh', 'subject'],
  ['Spender', 'abcdefghijklabcdefghijkl', 'pair'],
])('%s, which names no subject, is taken for one only if its samples are alike', async (name, ids, use) => {
  const sheet = { group: twelveEach, [name]: letters(ids) };
  const resolved = async (size, comparison = {}) =>
    (await session.analyse(asInputs(designedStudy(sheet, { effects: { [name]: size } })), { comparison })).comparison;
  expect(await resolved(2)).toMatchObject({ [use]: { name }, subjectColumn: name });
  expect((await resolved(0))[use]).toBeUndefined();
  expect((await resolved(2, { subject: null }))[use]).toBeUndefined();
});

test('biopsies that are no more alike within a group than across it are not taken for repeats', async () => {
  const sheet = { group: twelveEach, patient: letters('aaabbbcccdddaaabbbcccddd') };
  const { comparison } = await session.analyse(asInputs(designedStudy(sheet, { effects: { patient: 2 } })));
  expect(comparison.subject.name).toBe('patient');
});

test('of two groups, a small noisy one is weighted, and a large noisy one is not', async () => {
  const sheet = { group: letters('AAAAAAAAAAAABBBB') };
  const noisy = (name) => ({ signal: inB(8), noise: ({ group }) => (group === name ? 2.5 : 1) });
  const [ours, pooled] = [await calls(sheet, noisy('B'), {}), await calls(sheet, noisy('B'), NOTHING)];
  expect(ours.fdr).toBeLessThan(bound(ours.found));
  expect(pooled.fdr).toBeGreaterThan(0.15);
  expect((await session.analyse(asInputs(designedStudy(sheet, noisy('A'))))).design.weights).toBeUndefined();
});

test('groups of like noise get no weights', async () => {
  const files = asInputs(designedStudy({ group: letters('AAABBBCCCDDD') }, { signal: inB(3) }));
  expect((await session.analyse(files, { comparison: { compare: 'all' } })).design.weights).toBeUndefined();
});

test('rows that do not vary change no other row’s p-value or FDR', async () => {
  const texts = designedStudy({ group: letters('AAABBB') }, { signal: inB(4) });
  const constant = Array.from({ length: 200 }, (_, i) => `\nflat${i}${'\t6'.repeat(6)}`).join('');
  const scores = async (files, options) =>
    (await session.analyse(asInputs(files), { preparation: { normalise: 'none' }, options })).scores('modt');
  const [plain, padded] = [
    await scores(texts),
    await scores({ ...texts, 'matrix.tsv': texts['matrix.tsv'] + constant }),
  ];
  expect(padded.p.slice(0, 300)).toEqual(plain.p);
  expect(padded.fdr.slice(0, 300)).toEqual(plain.fdr);
  expect(padded.fdr.at(-1)).toBe(1);
  const asLimma = await scores({ ...texts, 'matrix.tsv': texts['matrix.tsv'] + constant }, { countConstant: true });
  expect(asLimma.p[0]).not.toBe(plain.p[0]);
  expect(Math.min(...asLimma.fdr)).toBeGreaterThan(Math.min(...plain.fdr));
});

const crossed = factorial({ group: ['A', 'B'], hours: ['0', '2', '8'], animal: letters('abcd') });
crossed.animal = crossed.animal.map((animal, j) => animal + crossed.group[j]);
const late = (sample) => (sample.group === 'B' && sample.hours !== '0' ? 5 : 0);

test.each([
  [
    'a course that differs',
    crossed,
    { effects: { animal: 1.5, hours: 1, group: 1 }, signal: late },
    { course: 'hours' },
  ],
  ['an interaction', crossed, { effects: { animal: 1.5, hours: 1, group: 1 }, signal: late }, { interaction: 'hours' }],
  [
    'one group against the rest',
    { group: letters('AAAABBBBBBCCCDDDDD') },
    { signal: inB(2.5) },
    { compare: 'rest', shown: 'B - rest' },
  ],
  [
    'a trend',
    { dose: [0, 0, 0, 1, 1, 1, 2, 2, 2, 4, 4, 4], plate: letters('xxyxxyxyyxyy') },
    { effects: { plate: 2 }, signal: ({ dose }) => dose },
    { trend: 'dose' },
  ],
])('%s holds the FDR', async (_, sheet, recipe, comparison) => {
  const { fdr, found } = await calls(sheet, recipe, comparison);
  expect(found).toBeGreaterThan(0.5 * RUNS * CHANGED);
  expect(fdr).toBeLessThan(bound(found));
});

test('animals that are numbered afresh in each group, and followed over time, are told apart', async () => {
  const sheet = { ...crossed, animal: crossed.animal.map(([number]) => number), cage: crossed.animal };
  const recipe = { effects: { cage: 2 }, signal: inB(12) };
  const asked = { group: 'group', within: 'hours' };
  const [ours, paired] = [await calls(sheet, recipe, asked), await calls(sheet, recipe, { ...asked, pair: 'animal' })];
  expect(ours.fdr).toBeLessThan(bound(ours.found));
  expect(ours.found).toBeGreaterThan(0.8 * RUNS * CHANGED);
  expect(paired.fdr).toBeGreaterThan(bound(paired.found));
  const pairOf = async (effects) =>
    (await session.analyse(asInputs(designedStudy(sheet, { effects })), { comparison: asked })).comparison.pair?.name;
  expect([await pairOf({ cage: 2 }), await pairOf({ cage: 2, animal: 3 })]).toEqual([undefined, 'animal']);
});

test('three pairs whose specimens were each run three times hold the FDR', async () => {
  const sheet = factorial({ group: ['A', 'B'], patient: letters('abc'), rep: letters('xyz') });
  sheet.tube = sheet.group.map((group, j) => group + sheet.patient[j]);
  const { fdr, found } = await calls(sheet, { effects: { patient: 1, tube: 2 }, signal: inB(12) }, {});
  expect(found).toBeGreaterThan(0.8 * RUNS * CHANGED);
  expect(fdr).toBeLessThan(bound(found));
});

describe('a trend along a trait of the patients, who each gave both tissues', () => {
  const withAges = (sheet) => ({
    ...sheet,
    age: sheet.patient.map((id) => 40 + 3 * (parseInt(id, 36) - 10)),
    tube: sheet.group.map((group, j) => group + sheet.patient[j]),
  });
  const pairs = { group: ['A', 'B'], patient: letters('abcdefgh') };
  const recipe = { effects: { patient: 2, tube: 1, group: 2 }, spread: 0.6, signal: ({ age }) => (age - 50) / 1.5 };
  const asked = { trend: 'age', group: 'group' };

  test.each([
    ['once', pairs, {}],
    ['once, named as pairs', pairs, { pair: 'patient' }],
    ['twice', { ...pairs, rep: letters('xy') }, {}],
  ])('holds the FDR with each run %s', async (_, columns, named) => {
    const { fdr, found } = await calls(withAges(factorial(columns)), recipe, { ...asked, ...named });
    expect(found).toBeGreaterThan(0.5 * RUNS * CHANGED);
    expect(fdr).toBeLessThan(bound(found));
  });

  test('is the trend of the patients’ means, and is saved as such', async () => {
    const sheet = withAges(factorial(pairs));
    const texts = designedStudy(sheet, { ...recipe, spread: 0 });
    const rows = texts['matrix.tsv'].split('\n').map((line) => line.split('\t'));
    const means = rows.map(([id, ...cells], row) =>
      [id, ...cells.slice(0, 8).map((cell, j) => (row ? (Number(cell) + Number(cells[j + 8])) / 2 : cell))].join('\t'),
    );
    const preparation = { normalise: 'none' };
    const tOf = async (files, settings) => (await (await session.analyse(files, settings)).scores('t')).score.slice();
    const expected = await tOf(asInputs({ ...texts, 'matrix.tsv': means.join('\n') }), {
      preparation,
      comparison: { trend: 'age' },
    });
    const files = asInputs(texts);
    const settings = { preparation, comparison: { ...asked, pair: 'patient', weights: 'none' } };
    expectClose(await tOf(files, settings), expected, 1e-8, 1e-10);
    expectClose(await tOf(files, settledSettings(await session.analyse(files, settings))), expected, 1e-8, 1e-10);
  });
});
