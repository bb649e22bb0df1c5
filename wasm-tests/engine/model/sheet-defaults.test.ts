import { describe, expect, test } from 'vitest';
import { withRemedy } from '../../../web/engine/base/finding.ts';
import { describeComparison } from '../../../web/engine/model/sentence.ts';
import { subjectCount } from '../../../web/engine/model/subject.ts';
import { compare } from '../../support/sheets.ts';

const group = 'n n n n n n t t t t t t';
const PAIRS = '1 2 3 4 5 6 1 2 3 4 5 6';
const TWICE = '1 1 2 2 3 3 4 4 5 5 6 6';
const UNBALANCED = '1 1 1 1 1 2 1 2 2 2 2 2';
const CONFOUNDED = '1 1 1 1 1 1 2 2 2 2 2 2';
const RIN = '8.1 7.7 9 6.5 8.4 7 6.2 5.1 7.3 6.6 4.9 5.8';

const adjusted = (columns, settings) => compare({ group, ...columns }, settings).adjust.map(({ name }) => name);
const notice = (comparison, kind) => comparison.notices.find((each) => each.kind === kind);

function problemOf(columns, settings) {
  try {
    compare({ group, ...columns }, settings);
  } catch (error) {
    return error.problem;
  }
}

const directionOf = (levels, settings) => {
  const { a, notices } = compare({ group: `${levels} ${levels}` }, settings);
  return { a: a.name, remedy: notices.find(({ kind }) => kind === 'direction')?.remedies[0] };
};

test.each(['siMYC siNT', 'kd scr', 'KIRC NAT', 'HCC non-tumor', 'LPS PBS', 'AD HC', 'old young'])(
  'of %s, the first stays the reference, and the second is offered',
  (levels) => {
    const [first, second] = levels.split(' ');
    const { a, remedy } = directionOf(levels);
    expect(a).toBe(first);
    expect(directionOf(levels, withRemedy({}, remedy).comparison)).toEqual({ a: second });
    expect(directionOf(levels, { a: first })).toEqual({ a: first });
  },
);

test.each(['control PBS', 'WT young', 'HC RA', 'naive saline'])('of %s, the first is plainly the reference', (levels) =>
  expect(directionOf(levels)).toEqual({ a: levels.split(' ')[0] }),
);

test.each([
  ['RIN', RIN.replace('7.7', '-999').replace('6.2', '62'), 2],
  ['DV200', '31 45 999 52 70 28 61 33 47 80 39 55', 1],
  ['RIN', RIN.replaceAll('.', ''), 0],
])('a %s that is off its scale is unknown, unless most are: %s', (name, values, unknown) => {
  expect(compare({ group, [name]: values }).adjust[0].values.filter((value) => !value)).toHaveLength(unknown);
});

describe('the subject', () => {
  test.each(['control', '0'])('is asked about if the controls all have %s for an id', (word) => {
    const patient = `${`${word} `.repeat(6)}1 1 2 2 3 3`;
    const answers = problemOf({ patient }).remedies.map((remedy) => withRemedy({}, remedy).comparison);
    const subjects = answers.map((settings) =>
      subjectCount(compare({ group, patient }, settings).subject, group.split(' ')),
    );
    expect(subjects).toEqual([9, 4]);
  });

  test('is asked about if a spreadsheet has rounded its ids', () => {
    const MRN = TWICE.replace(/\d/g, '1.2$&E+11');
    const [independent, asTyped] = problemOf({ MRN }).remedies.map((remedy) =>
      compare({ group, MRN }, withRemedy({}, remedy).comparison),
    );
    expect([independent.subject, asTyped.subject?.name]).toEqual([undefined, 'MRN']);
  });

  test.each(['0 0 1 1 2 2 3 3 4 4 5 5', 'pool pool pool 1 2 3 4 5 6 7 8 9', 'wt wt wt 1 1 1 2 2 2 3 3 3'])(
    'is not asked about in %s',
    (patient) => expect(problemOf({ patient })).toBeUndefined(),
  );

  test.each([
    'patient',
    'Patient ID',
    'PatientID',
    'patient_no',
    'Donor',
    'case #',
    'SUBJID',
    'animal',
    'Mouse.No.',
    'specimen',
    'TCGA patient barcode',
    'individual:ch1',
    'Patient (anonymised)',
    'patient_study_id',
    'MRN',
    'block',
  ])('is found under the heading %s', (name) => {
    expect(compare({ group, [name]: PAIRS })).toMatchObject({ pair: { name }, adjust: [] });
    expect(compare({ group, [name]: TWICE })).toMatchObject({ subject: { name }, adjust: [] });
  });

  test.each([
    ['patient_age', '41 41 63 63 70 70 52 52 48 48 66 66'],
    ['patient sex', 'F F M M F M F F M M F M'],
    ['mouse strain', 'B6 B6 129 129 B6 129 B6 B6 129 129 B6 129'],
    ['case', 'no no no no no no yes yes yes yes yes yes'],
    ['case', '0 0 0 0 0 0 1 1 1 1 1 1'],
    ['specimen', 'biopsy resection biopsy resection biopsy resection biopsy resection biopsy resection biopsy biopsy'],
    ['patient', '1 2 3 4 5 6 7 8 9 10 11 12'],
    ['replicate', PAIRS],
    ['bio_rep', PAIRS],
    ['pT', '1 2 3 1 2 3 1 2 3 3 3 4'],
    ['pt', 'pT1 pT2 pT3 pT1 pT2 pT3 pT1a pT2 pT3 pT3 pT3 pT4'],
    ['sex of donor', 'F F M M F M F F M M F M'],
    ['specimen', 'N N N N N N T T T T T T'],
    ['case', 'N N N N N N Y Y Y Y Y Y'],
  ])('is not %s, with %s', (name, values) => {
    const found = compare({ group, [name]: values });
    expect(describeComparison(found)).toBe('t (6) against n (6); positive means higher in t');
    expect(found.notices.filter(({ level }) => level === 'warning')).toEqual([]);
  });

  test.each([
    ['partly paired', '1 2 3 4 5 6 1 2 3 7 8 9', 9],
    ['several biopsies', '1 1 1 2 3 3 1 2 2 2 3 3', 3],
    ['pairs beside samples with no patient', '1 2 3 4 - - 1 2 3 4 - none', 8],
  ])('takes a mixed model when %s', (_, patient, count) => {
    const found = compare({ group, patient });
    expect(found.pair).toBeUndefined();
    expect(describeComparison(found)).toContain(`with patient as the unit (${count} in all)`);
  });

  test('is the patient, and not the specimen within', () => {
    expect(compare({ group, specimen: TWICE, patient: '1 1 1 1 2 2 3 3 4 4 4 4' }).subject.name).toBe('patient');
  });

  test('can be turned off, and then is pointed out', () => {
    const found = compare({ group, patient: TWICE }, { subject: null });
    expect(found.subject).toBeUndefined();
    expect(notice(found, 'unused-subject').remedies[0].set).toMatchObject({ 'comparison.subject': 'patient' });
  });

  test('stops the analysis when each group is one patient', () => {
    const { cause, remedies } = problemOf({ patient: CONFOUNDED });
    expect(cause).toContain('Each group is a single "patient"');
    expect(remedies[0].set).toEqual({ 'comparison.subject': null });
  });

  test('is only offered for a column with the pattern of pairs and no such name', () => {
    const found = compare({ group, litter: PAIRS });
    expect(found.pair).toBeUndefined();
    expect(notice(found, 'pair').remedies[0].set).toEqual({ 'comparison.subject': 'litter' });
  });

  test('joins the specimens that the sheet does not declare to those that it does', () => {
    const patient = '1 1 2 3 4 5 6 7 8 9 10 11';
    const { subject } = compare(
      { group, patient },
      {
        specimens: [
          ['GSM2', 'GSM1'],
          ['GSM6', 'GSM7'],
        ],
      },
    );
    expect(subject.values).toEqual('2 2 2 3 4 5 6 6 8 9 10 11'.split(' '));
  });
});

describe('technical columns', () => {
  test.each(['batch', 'Seq_Run', 'Plate ID', 'site', 'CodeSet', 'code set', 'extraction date', 'Centre', 'flowcell'])(
    '%s is adjusted for, and stops the analysis when it is confounded',
    (name) => {
      expect(compare({ group, [name]: UNBALANCED }).adjust).toMatchObject([{ name, kind: 'categorical' }]);
      const { cause, remedies } = problemOf({ [name]: CONFOUNDED, RIN });
      expect(cause).toContain(`confounded with "${name}"`);
      expect(cause).toContain(`${name} "2": 0 in n, 6 in t`);
      expect(remedies[0].set).toEqual({ 'comparison.adjust': ['RIN'] });
    },
  );

  test.each(['RIN', 'RINe', 'DV200 (%)', 'block_age', 'Block age (years)', 'years in storage', 'RNA quality'])(
    '%s is a covariate',
    (name) => {
      expect(compare({ group, [name]: RIN }).adjust).toMatchObject([{ name, kind: 'numeric' }]);
    },
  );

  test.each(['biopsy site', 'primary_site', 'date of birth', 'submission_date', 'stage'])('%s is none', (name) => {
    expect(adjusted({ [name]: CONFOUNDED })).toEqual([]);
  });

  test('accessions, copies of the groups and places in a cartridge are none', () => {
    expect(
      adjusted({ Run: '1 2 3 4 5 6 7 8 9 10 11 12', cohort: group, lane: CONFOUNDED, cartridge: UNBALANCED }),
    ).toEqual(['cartridge']);
  });

  test('one that other terms stand for is not listed', () => {
    expect(adjusted({ patient: PAIRS, site: '1 1 1 2 2 2 1 1 1 2 2 2' })).toEqual([]);
    expect(adjusted({ batch: UNBALANCED, run: UNBALANCED })).toEqual(['batch']);
  });

  test('those that the design cannot bear are named, and the least balanced go first', () => {
    const found = compare({
      group,
      plate: '1 2 3 4 1 2 3 4 1 2 3 4',
      operator: '1 1 2 2 3 3 2 3 1 1 2 3',
      batch: UNBALANCED,
      RIN,
    });
    expect(found.adjust.map(({ name }) => name)).toEqual(['RIN', 'batch', 'plate']);
    expect(notice(found, 'not-adjusted').text).toBe(
      'The model does not allow for "operator", since too few samples would be left to estimate the noise.',
    );
  });

  test('no sample is dropped for want of a value, unless the column was asked for', () => {
    const columns = { group, RIN: RIN.replace('8.1', '-'), DV200: '71 failed 66 58 80 47 52 60 39 44 68 55' };
    expect(describeComparison(compare(columns))).toContain('t (6) against n (6), adjusted for');
    expect(describeComparison(compare(columns, { adjust: ['RIN'] }))).toContain('t (6) against n (5)');
  });

  test('a list that is given is the whole list, and what it lacks is pointed out', () => {
    const found = compare({ group, batch: UNBALANCED }, { adjust: [] });
    expect(found.adjust).toEqual([]);
    expect(notice(found, 'not-adjusted')).toMatchObject({
      level: 'warning',
      remedies: [{ set: { 'comparison.adjust': ['batch'] } }],
    });
    expect(notice(compare({ group, batch: CONFOUNDED }, { adjust: [] }), 'confounded').level).toBe('warning');
  });

  test('age and sex are only offered', () => {
    const found = compare({ group, age: '41 50 63 41 70 52 48 66 59 35 44 61', sex: 'f m f m f m f f f m m f' });
    expect(found).toMatchObject({ adjust: [], doubt: undefined, notices: [{ kind: 'offered', level: 'info' }] });
    expect(found.notices[0].remedies.map(({ label }) => label).sort()).toEqual(['Adjust for age', 'Adjust for sex']);
  });
});

describe('headings and ids as sheets have them', () => {
  test.each(['seqbatch', 'tumor_batch', 'batch_type', 'Sentrix ID', 'TMT plex'])('%s is a batch', (name) => {
    expect(adjusted({ [name]: UNBALANCED })).toEqual([name]);
  });

  test.each(['injection site', 'KIT mutation', 'germinal centre', 'ChIP antibody', 'experiment group'])(
    '%s is not, so it stops nothing',
    (name) => expect(adjusted({ [name]: CONFOUNDED })).toEqual([]),
  );

  test('the year of a block is a measurement', () => {
    const years = '2001 2004 2004 2009 2010 2012 2003 2005 2009 2011 2015 2016';
    expect(compare({ group, 'Block year': years }).adjust).toMatchObject([{ kind: 'numeric' }]);
  });

  test('age, sex and the number of a replicate raise no doubt about which column holds the groups', () => {
    const others = { Age: '41 41 63 52 70 70 52 58 48 49 66 60', Sex: 'F F M M F M F F M M F M', rep: PAIRS };
    expect(compare({ ...others, Diagnosis: group })).toMatchObject({
      grouping: { column: 'Diagnosis' },
      doubt: undefined,
    });
  });

  test('animals that are numbered afresh in each genotype are not paired, but donors of edited cells are', () => {
    const mice = compare({ genotype: group, mouse: PAIRS });
    expect([mice.pair, mice.subject]).toEqual([undefined, undefined]);
    expect(compare({ genotype: group, mouse: PAIRS }, { subjectNoise: 'pooled' }).pair.name).toBe('mouse');
    expect(compare({ genotype: group, donor: PAIRS }).pair.name).toBe('donor');
    const followed = compare(
      { genotype: group, mouse: '1 1 2 2 3 3 1 1 2 2 3 3', day: '0 7 0 7 0 7 0 7 0 7 0 7' },
      { course: 'day' },
    );
    expect(describeComparison(followed)).toContain('with mouse as the unit (6 in all)');
  });

  test('a confounded column with several values in each group can be made the unit', () => {
    expect(problemOf({ experiment: TWICE }).remedies[1].set).toMatchObject({ 'comparison.subject': 'experiment' });
    expect(problemOf({ experiment: CONFOUNDED }).remedies).toHaveLength(1);
  });
});
