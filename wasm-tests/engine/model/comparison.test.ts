import { describe, expect, test } from 'vitest';
import { groupingsFromNames } from '../../../web/engine/model/from-names.ts';
import { describeComparison } from '../../../web/engine/model/sentence.ts';
import { tidyColumn } from '../../../web/engine/read/levels.ts';
import { compare, words } from '../../support/sheets.ts';

describe('groups from sample names', () => {
  test.each([
    ['A1 A2 C1 C2', 'A A C C'],
    ['01-T 01-N 02-T 02-N', 'T N T N'],
    ['P1_tumour P1_normal P2_Tumour P2_normal', 'tumour normal tumour normal'],
    ['x_Expt6_R1 x_Expt6_R2 x_Expt6_R3 x_Expt7_R1 x_Expt7_R2 x_Expt7_R3', 'Expt6 Expt6 Expt6 Expt7 Expt7 Expt7'],
    ['out/wt_1.bam out/wt_2.bam out/ko_1.bam out/ko_2.bam', 'wt wt ko ko'],
  ])('%s', (names, groups) => expect(groupingsFromNames(words(names))[0]).toEqual(words(groups)));

  test('accession numbers suggest nothing', () => {
    expect(groupingsFromNames(words('GSM101 GSM102 GSM203 GSM204'))).toEqual([]);
  });
});

describe('the comparison', () => {
  test('a control is A, whatever the order of the samples', () => {
    expect(describeComparison(compare({ Group: 'cancer normal cancer normal' }))).toBe(
      'cancer (2) against normal (2); positive means higher in cancer',
    );
    expect(compare({ group: 'B B A A' }).a.name).toBe('A');
  });

  test('levels are found in any letter case, and unknown ones are refused with the choices', () => {
    expect(compare({ group: 'x x y y' }, { a: 'Y ' }).b.name).toBe('x');
    expect(() => compare({ group: 'x x y y' }, { a: 'z' })).toThrow('"x" and "y"');
    expect(() => compare({ group: 'x x y y' }, { a: 'x', b: 'x' })).toThrow('A and B are both "x"');
  });

  test('a guess among columns or levels is marked as one, and named levels settle it', () => {
    const columns = { diet: 'f m f m', tissue: 'liver liver lung lung' };
    expect(compare(columns).doubt.cause).toContain('"diet" and "tissue"');
    expect(compare(columns, { a: 'lung' })).toMatchObject({ doubt: undefined, grouping: { column: 'tissue' } });
    expect(compare({ group: 'x x y y z z' }).doubt.cause).toContain('3 groups');
  });

  test('titles hold groups as names do', () => {
    expect(compare({ title: 'mock_rep1 mock_rep2 drug_rep1 drug_rep2' }).b).toEqual({ name: 'drug', count: 2 });
  });

  test('free text is not cut into groups', () => {
    const columns = { Comments: 'good_pellet good_yield low_yield low_volume' };
    expect(() => compare(columns, { group: 'Comments' })).toThrow('a different value for each of the 4 samples');
    expect(() => compare(columns)).toThrow('no groups');
  });

  test('numbered batches are categories, measurements are numbers, and either can be overruled', () => {
    const columns = { group: 'n t n t n t', batch: '1 1 2 2 3 3', age: '41 50 63 41 70 -' };
    const kinds = (settings) =>
      compare(columns, { adjust: ['batch', 'age'], ...settings }).adjust.map((term) => term.kind);
    expect(kinds({})).toEqual(['categorical', 'numeric']);
    expect(kinds({ numeric: ['batch'], categorical: ['age'] })).toEqual(['numeric', 'categorical']);
  });

  test.each([
    ['block_age', '3 12 7 9 15 4', 'numeric'],
    ['PatientAge', '41 41 63 63 70 70', 'numeric'],
    ['RIN', '7 8 7 8 8 7', 'numeric'],
    ['tumour', '40% 55% 80% 60% 75% 90%', 'numeric'],
    ['age_group', '1 2 1 2 2 1', 'categorical'],
    ['SeqBatch', '1 1 2 2 3 3', 'categorical'],
    ['extracted', '20200103 20200103 20200203 20200203 20210101 20210101', 'categorical'],
  ])('%s with %s is %s', (name, values, kind) => {
    expect(compare({ group: 'n t n t n t', [name]: values }, { adjust: [name] }).adjust[0].kind).toBe(kind);
  });

  test.each([
    ['987 1,234 12,500', '987 1234 12500'],
    ['7 6,125 8,250', '7 6,125 8,250'],
  ])('a comma in %s is dropped only where it marks thousands', (typed, read) => {
    expect(tidyColumn({ name: 'cells', values: words(typed) }).column.values).toEqual(words(read));
  });

  test.each([
    ['infected', 'uninfected'],
    ['cancer', 'non-cancer'],
    ['high', 'low'],
    ['ER_negative', 'normal'],
    ['benign', 'normal'],
    ['non-normal', 'normal'],
  ])('%s is compared against %s', (b, a) => expect(compare({ group: `${b} ${b} ${a} ${a}` }).a.name).toBe(a));

  test('samples marked as having no partner are not paired with each other', () => {
    const { pair } = compare({ group: 'n t n t n t', patient: '1 1 none none ? ?' }, { pair: 'patient' });
    expect(pair.values).toEqual(words('1 1 - - - -'));
  });

  test('the column of groups is refused as a term', () => {
    const columns = { group: 'n t n t', sex: 'f f m m' };
    expect(() => compare(columns, { adjust: ['group'] })).toThrow('holds the groups');
    expect(() => compare(columns, { pair: 'group' })).toThrow('holds the groups');
  });

  test('samples that lack a covariate are not counted, and doubtful readings of the terms are told', () => {
    const columns = {
      group: 'n t n t n t n t n t',
      patient: '1 01 2 2 3 3 4 4 5 5',
      age: '41 - 63 41 70 52 48 66 59 35',
      stage: '1 2 3 1 2 3 1 2 3 1',
    };
    const found = compare(columns, { pair: 'patient', adjust: ['age', 'stage'] });
    expect(describeComparison(found)).toContain('t (4) against n (5)');
    expect(found.notices.map(({ text }) => text)).toEqual([
      'Having no value for "age" leaves 1 sample out of the comparison: GSM1.',
      expect.stringContaining('"1" and "01" were kept apart'),
      expect.stringContaining('"stage" were read as 3 categories'),
    ]);
  });

  test('a word among measurements is refused, not made a level', () => {
    expect(() => compare({ group: 'n t n t', age: '41 50 >89 63' }, { adjust: ['age'] })).toThrow('">89"');
  });
});
