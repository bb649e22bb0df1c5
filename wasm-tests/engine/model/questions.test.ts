import { describe, expect, test } from 'vitest';
import { Session } from '../../../web/engine/analysis/session.ts';
import { parseSettings } from '../../../web/engine/analysis/settings.ts';
import { keyOf } from '../../../web/engine/base/memo.ts';
import { offeredQuestions } from '../../../web/engine/model/offers.ts';
import { describeComparison } from '../../../web/engine/model/sentence.ts';
import { designedStudy } from '../../support/designed.ts';
import { core } from '../../support/models.ts';
import { compare, sheetOf } from '../../support/sheets.ts';
import { asInputs } from '../../support/small-study.ts';
import { expectClose } from '../../support/tables.ts';

const three = { group: 'x x y y control control' };
const twoByTwo = { treatment: 'pbs pbs drug drug pbs pbs drug drug', genotype: 'wt wt wt wt ko ko ko ko' };
const names = (columns, settings) => compare(columns, settings).questions.map(({ name }) => name);

describe('the comparisons that a question makes', () => {
  test.each([
    ['all', ['x - control', 'y - control', 'y - x']],
    ['control', ['x - control', 'y - control']],
    ['rest', ['control - rest', 'x - rest', 'y - rest']],
  ])('%s', (which, expected) => expect(names(three, { compare: which })).toEqual(expected));

  test('within each level, and the interaction with its levels in alphabetical order', () => {
    expect(names(twoByTwo, { a: 'pbs', within: 'genotype' })).toEqual(['drug - pbs in ko', 'drug - pbs in wt']);
    expect(describeComparison(compare(twoByTwo, { a: 'pbs', interaction: 'genotype' }))).toBe(
      'drug (4) against pbs (4), and how that differs between genotype wt and ko; positive means that drug - pbs is more positive in wt than in ko',
    );
  });

  test('a course starts at the least time, or at the one that sounds like the start', () => {
    const first = (visit) => compare({ visit }, { course: 'visit' }).a.name;
    expect(first('24 24 6 6 0.5 0.5')).toBe('visit 0.5');
    expect(first('after after before before')).toBe('visit before');
  });

  test('a subset and merged groups', () => {
    const keep = [{ column: 'Genotype', level: 'KO' }];
    expect(describeComparison(compare(twoByTwo, { a: 'pbs', keep }))).toContain(
      'drug (2) against pbs (2), only where genotype is ko',
    );
    const merged = ['x', 'y'].map((level) => ({ level, into: 'treated' }));
    expect(describeComparison(compare(three, { merged }))).toContain('treated (4) against control (2)');
  });

  test('an empty cell, or a lack of replicates, is shown with the cross-table', () => {
    const empty = { ...twoByTwo, treatment: 'pbs pbs drug drug pbs pbs pbs pbs' };
    expect(() => compare(empty, { interaction: 'genotype' })).toThrow(
      'a cell is empty.\ngenotype "ko": 0 in drug, 4 in pbs',
    );
    expect(compare(empty, { within: 'genotype' }).notices[0].text).toContain('no comparison where genotype is "ko"');
    const single = { treatment: 'pbs drug pbs drug', genotype: 'wt wt ko ko' };
    expect(() => compare(single, { interaction: 'genotype' })).toThrow(
      /no replicates.*\ngenotype "ko": 1 in drug, 1 in pbs/,
    );
  });

  test('a trend needs numbers, and there is one question at a time', () => {
    expect(() => compare(twoByTwo, { trend: 'genotype' })).toThrow('holds no numbers');
    expect(() => compare(twoByTwo, { within: 'genotype', compare: 'all' })).toThrow('Only one kind');
  });
});

test('the sheet decides which questions are offered, and each of them can be asked', () => {
  const columns = {
    group: 'a a b b c c a a b b c c',
    hours: '0 0 0 0 0 0 6 6 6 6 6 6',
    dose: '1 2 3 4 5 6 7 8 9 10 12 15',
    batch: '1 2 1 2 1 2 1 2 1 2 1 2',
  };
  const { samples, sheet } = sheetOf(columns);
  const readouts = ['fov_count', 'BindingDensity'].map((name) => ({
    ...sheet.find((each) => each.name === 'dose'),
    name,
  }));
  const offers = offeredQuestions(samples, [...sheet, ...readouts], parseSettings().comparison);
  expect(offers.map(({ label }) => label)).toEqual([
    'What differs between two groups?',
    'What marks each group?',
    'What differs between every pair of groups?',
    'What differs from the control, in each group?',
    'What is the effect of group at each time (hours)?',
    'Where does the effect of group depend on hours?',
    'What responds differently over hours?',
    'What rises or falls with dose?',
  ]);
  expect(offers.map(({ change }) => names(columns, change).length)).toEqual([1, 3, 3, 2, 2, 1, 4, 1]);
});

const offered = (columns, comparison) => {
  const { samples, sheet } = sheetOf(columns);
  return offeredQuestions(samples, sheet, parseSettings({ comparison }).comparison).map(({ label }) => label);
};

test('a column that has one level among the samples kept is no second factor', () => {
  expect(offered(twoByTwo, {})).toContain('What is the effect of treatment in each genotype?');
  const keep = [{ column: 'genotype', level: 'wt' }];
  expect(offered(twoByTwo, { keep })).toEqual(['What differs between two groups?']);
});

test.each(['within', 'interaction', 'course'])('the column of %s is not taken for the groups', (question) => {
  // With no such question, a column called "treatment" would be the groups.
  const columns = {
    treatment: 'pbs pbs pbs pbs pbs pbs drug drug drug drug drug drug',
    strain: 'wt wt ko1 ko1 ko2 ko2 wt wt ko1 ko1 ko2 ko2',
    dose: '1 2 3 4 5 6 7 8 9 10 12 15',
  };
  const { samples, sheet } = sheetOf(columns);
  const merged = ['ko1', 'ko2'].map((level) => ({ level, into: 'ko' }));
  const { comparison } = parseSettings({ comparison: { [question]: 'Treatment', merged, a: 'wt' } });
  const offers = offeredQuestions(samples, sheet, comparison);
  expect(offers.map(({ change }) => names(columns, { ...comparison, ...change })[0])).toEqual([
    'ko - wt',
    'ko - wt in drug',
    '(ko - wt in pbs) - (ko - wt in drug)',
    'slope on dose',
  ]);
});

test('a time to event is offered as one, and not as a dose or a factor', () => {
  const columns = { group: 'a a a a b b b b', OS_MONTHS: '3 9 14 20 31 38 44 57', OS_STATUS: '1 0 1 0 1 0 1 0' };
  expect(offered(columns, {})).toEqual([
    'What differs between two groups?',
    'What predicts the time to event (OS_MONTHS, OS_STATUS)?',
  ]);
  expect(offered(columns, { trend: 'OS_MONTHS' })).toContain('What rises or falls with OS_MONTHS?');
});

test('one fit answers every contrast, and they add up', async () => {
  const sheet = { group: [...'AAAABBBBCCCC'], batch: [...'xxxyxyyyxyxy'] };
  const files = asInputs(designedStudy(sheet, { effects: { group: 1, batch: 1 }, missing: 0.02 }));
  const session = new Session(core);
  const first = await session.analyse(files, { comparison: { a: 'A', b: 'B' } });
  const [fit, alone] = [keyOf(first.fit), await first.scores('modt')];
  const all = await session.analyse(files, { comparison: { compare: 'all' } });
  expect(keyOf(all.fit)).toBe(fit);
  const [ba, ca, cb] = [...all.comparisons()];
  expect(await ba.scores('modt')).toBe(alone);
  expectClose(
    cb.description.log2fc,
    ca.description.log2fc.map((change, row) => change - ba.description.log2fc[row]),
    1e-10,
    1e-12,
  );
  session.delete();
});

test('a group against the rest is its mean difference from each of them', async () => {
  const files = asInputs(designedStudy({ group: [...'AAABBBBCCCCC'] }, { effects: { group: 1 } }));
  const session = new Session(core);
  const changes = async (comparison) => (await session.analyse(files, { comparison })).description.log2fc;
  const [ca, cb] = [await changes({ a: 'A', b: 'C' }), await changes({ a: 'B', b: 'C' })];
  expectClose(
    await changes({ compare: 'rest', shown: 'C - rest' }),
    ca.map((change, row) => (change + cb[row]) / 2),
    1e-10,
  );
  session.delete();
});
