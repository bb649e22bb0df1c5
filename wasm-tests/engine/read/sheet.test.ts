import { describe, expect, it } from 'vitest';
import { withRemedy } from '../../../web/engine/base/finding.ts';
import { settle } from '../../../web/engine/plan/plan.ts';
import { MATRIX, problemOf, read, SHEET, tsv } from '../../support/reading.ts';

const GROUPS = ['A', 'A', 'B', 'B'];
const withSamples = (names) => MATRIX.replace(/s1.*/, names.join('\t'));
const sheetFor = (names) => tsv('sample|group', ...names.map((name, i) => `${name}|${GROUPS[i]}`).reverse());

describe('a sample sheet', () => {
  it.each(
    Object.entries({
      'in another order': tsv('sample|group', 's4|B', 's1|A', 's3|B', 's2|A'),
      'with the names last': tsv('group|array', 'B|s4', 'A|s1', 'B|s3', 'A|s2'),
      'with no header': SHEET.replace(/.*\n/, ''),
      "with R's short header": SHEET.replace('sample\t', ''),
      'with its samples in columns': tsv('sample|s4|s3|s2|s1', 'group|B|B|A|A'),
      'with a title, semicolons and empty rows': `Our samples;\n;\n${SHEET.replaceAll('\t', ';')};\n`,
      'with spaces': SHEET.replaceAll('\t', '  '),
      'with stray spaces and case': tsv('sample|group', ' s1 |A', 'S2|A ', 's3|B', 's4|b'),
      'with its header again': tsv('sample|group', 's1|A', 's2|A', 'sample|group', 's3|B', 's4|B'),
      'with its header again, in another order': tsv('sample|group', 's1|A', 's2|A', 'Group|Sample', 'B|s3', 'B|s4'),
      'with a row given twice': `${SHEET}s4\tB\n`,
      'with rows that stop early': tsv('sample|group|note', 's1|A|fine', 's2|A', 's3|B', 's4|B'),
      'of numbers mostly': tsv('id|x|y|group', 's1|1.5|61|A', 's2|2.5|47|A', 's3|1.5|50|B', 's4|3.5|72|B'),
    }),
  )('is joined by name %s', async (_, text) => {
    const study = await read({ 'a.txt': text, 'b.txt': MATRIX });
    expect([study.sheet.group, study.pending]).toEqual([GROUPS, undefined]);
  });

  it('joins a matrix in UTF-8 when Excel saved it in Windows-1252', async () => {
    const names = ['Zoé', 'Noël', 'Müller', 'Søren'];
    const s = Buffer.from(sheetFor(names).replaceAll('A', '0 µM').replaceAll('B', '10 µM'), 'latin1');
    expect((await read({ m: withSamples(names), s })).sheet.group).toEqual(['0 µM', '0 µM', '10 µM', '10 µM']);
  });

  it('is told from a matrix when it is all numbers', async () => {
    const { sheet } = await read({ a: tsv('id|x|y', 's1|1,5|0', 's2|2,5|0', 's3|NA|1', 's4|3|1'), b: MATRIX });
    expect(sheet).toEqual({ x: ['1.5', '2.5', undefined, '3'], y: ['0', '0', '1', '1'] });
  });

  it.each([
    ['X01.T X02.T X01.N X02.N', '01-T 02-T 01-N 02-N'],
    ['S1.CEL S2.CEL S3.CEL S10.CEL.gz', 's1 s2 s3 s10'],
    ['s01 s02 s03 s10', 's_1 s_2 s_3 s_10'],
    ['GSM1_liver GSM2_liver GSM11_tumour GSM12_tumour', 'GSM1 GSM2 GSM11 GSM12'],
    ['a1 a2 a11 a12', 'a1fb a2fb a11fb a12fb'],
  ])('matches %s to %s, and shows both as typed', async (own, others) => {
    const study = await read({ m: withSamples(own.split(' ')), s: sheetFor(others.split(' ')) });
    expect(study).toMatchObject({
      samples: own.split(' '),
      sheet: { group: GROUPS },
      sheets: [{ matched: others.split(' ') }],
    });
  });

  it('matches nothing that has two readings', async () => {
    const { sheet } = await read({ m: withSamples(['a-1', 'a.1', 's3', 's4']), s: sheetFor(['A_1', 'x', 's3', 's4']) });
    expect(sheet.group).toEqual([undefined, undefined, 'B', 'B']);
  });

  it('names the samples that either side lacks, and takes a match by hand', async () => {
    const files = { m: MATRIX, s: SHEET.replace('s2', 'extra') };
    const { sheet, said } = await read(files);
    expect(sheet.group).toEqual(['A', undefined, 'B', 'B']);
    expect(said).toMatch(/no row for 1 sample: "s2".*\n.*does not have: "extra"/);
    expect((await read(files, { matches: [{ sample: 's2', row: 'extra' }] })).sheet.group).toEqual(GROUPS);
  });

  it('is never joined by position', async () => {
    const { sheet, pending } = await read({ m: MATRIX, s: sheetFor(['w', 'x', 'y', 'z']) });
    expect(sheet).toEqual({});
    expect(pending).toMatchObject({ file: 's', cause: expect.stringMatching(/"z".*"s1"/) });
  });

  it('takes its names from the column that the user chooses', async () => {
    const files = { m: MATRIX, s: tsv('sample|twin|group', 's1|s3|A', 's2|s4|A', 's3|s1|B', 's4|s2|B') };
    expect((await read(files)).sheet.group).toEqual(GROUPS);
    expect((await read(files, { sheetIdColumn: 'twin' })).sheet.group).toEqual(GROUPS.toReversed());
  });

  it('asks when row numbers fit numbered samples as well as their own column does', async () => {
    const files = { m: MATRIX.replaceAll('s', ''), s: '"","tube","group"\n1,4,B\n2,3,B\n3,2,A\n4,1,A\n' };
    const { answers } = await read(files);
    expect((await read(files, answers[1].correction)).sheet.group).toEqual(GROUPS);
  });

  it('has one spelling for each level', async () => {
    const { sheet, said } = await read({
      m: MATRIX,
      s: tsv('sample|group', 's1|tumour ', 's2|Tumour', 's3|Tumour', 's4|None'),
    });
    expect(sheet.group).toEqual(['Tumour', 'Tumour', 'Tumour', 'None']);
    expect(said).toContain('one level');
  });

  it.each([
    ['gives a sample two groups', `${SHEET}s1\tB\n`, 6],
    ['has a row that slipped', tsv('sample|group|batch', 's1|A|x', 's2|y', 's3|B|x', 's4|B|y'), 3],
    ['has a row too long', 'sample,group\ns1,A\ns2,A\ns3,B, late\ns4,B\n', 4],
  ])('is refused if it %s', async (_, text, line) => {
    expect(await problemOf({ m: MATRIX, s: text })).toMatchObject({ file: 's', line });
  });
});

describe('a sheet that was typed for people to read', () => {
  const columnOf = async (heading, cells, reading) => {
    const s = tsv(`sample|${heading}`, ...cells.map((cell, i) => `s${i + 1}|${cell}`));
    return (await read({ m: MATRIX, s }, reading)).sheet;
  };

  const above = (column) => ({ blanks: [{ column, are: 'above' }] });

  it.each([['group'], ['Patient ID'], ['batch']])('is asked whether the blanks of %s are merged', async (heading) => {
    const files = { m: MATRIX, s: tsv(`sample|${heading}`, 's1|A', 's2|', 's3|B', 's4|') };
    const { cause, remedies } = (await read(files)).pending;
    expect(cause).toContain('The one for s2 may stand for "A", as for s1');
    const answered = [...remedies.map((remedy) => withRemedy({}, remedy).reading), { tidySheet: false }];
    const sheets = await Promise.all(answered.map(async (reading) => (await read(files, reading)).sheet[heading]));
    expect(sheets).toEqual([GROUPS, ['A', undefined, 'B', undefined], ['A', undefined, 'B', undefined]]);
  });

  it.each([
    ['patient', 'case1 ctrl1 case2 ctrl2 case3 ctrl3', 'P1  P2  P3 ', 'asked'],
    ['patient', 'case1 ctrl1 case2 ctrl2 case4 ctrl4', '1  2  4 ', 'asked'],
    ['patient', 'P1_T P10_N P2_T P20_N', 'P1  P2 ', 'asked'],
    ['patient', 's1 s2 s3 s4 s5 s6 s7', 'P1  P2 P3   P4', 'asked'],
    ['batch', 's1 s2 s3 s4 s5 s6', 'x  y  x ', 'asked'],
    ['patient', 'p1_T p1_N p2_T p3_T p4_T', 'P1  P2 P3 P4', 'P1 P1 P2 P3 P4'],
    ['patient', 'T09 N09 T17 N17', '9  17 ', '9 9 17 17'],
    ['group', 'WT1 WT2 WT3 KO1 KO2', 'control   mutant ', 'control control control mutant mutant'],
    ['patient', 's1 s2 s3 s4 s5 s6 s7 s8 s9', 'a b  c d e  f g', 'a b  c d e  f g'],
  ])('has for %s of %s, typed as %j: %s', async (heading, names, typed, expected) => {
    const [samples, cells] = [names.split(' '), typed.split(' ')];
    const m = tsv(
      ['id', ...samples].join('|'),
      ...[3, 7, 9].map((g) => [`g${g}`, ...samples.map((_, i) => g + i / 8)].join('|')),
    );
    const s = tsv(`sample|${heading}`, ...samples.map((sample, i) => `${sample}|${cells[i]}`));
    const { pending, sheet } = await read({ m, s });
    expect(pending ? pending.cause.replace(/.*merged cells.*/, 'asked') : sheet[heading].join(' ')).toBe(expected);
  });

  it.each(['""""', '〃', 'ditto'])('has %s read as the cell above', async (mark) => {
    expect(await columnOf('patient', ['A', mark, 'B', mark])).toEqual({ patient: GROUPS });
  });

  it('may have one column merged and another blank', async () => {
    const files = { m: MATRIX, s: tsv('sample|patient|batch', 's1|A|x', 's2||', 's3|B|y', 's4||') };
    const { pending } = await read(files, { blanks: [{ column: 'patient', are: 'missing' }] });
    const { sheet } = await read(files, withRemedy({}, pending.remedies[0]).reading);
    expect(sheet).toEqual({ patient: ['A', undefined, 'B', undefined], batch: ['x', 'x', 'y', 'y'] });
  });

  it('says so if an answer about blanks names no column', async () => {
    const files = { m: MATRIX, s: tsv('sample|Patient', 's1|A', 's2|', 's3|B', 's4|C') };
    expect((await read(files, above('patinet'))).said).toContain('No sheet has a column called "patinet"');
    expect((await read(files, above('patient'))).said).not.toContain('No sheet');
  });

  it('fills what was merged along with the patient, and no other blank', async () => {
    const sheet = await columnOf('patient|sex|note', ['A|F|', '||torn', 'B|F|', '||'], above('patient'));
    expect(sheet).toEqual({
      patient: GROUPS,
      sex: ['F', 'F', 'F', 'F'],
      note: [undefined, 'torn', undefined, undefined],
    });
  });

  it.each([
    ['group', ['drug', '', 'drug', '']],
    ['group', ['A', 'B', '', '']],
    ['patient', ['', 'A', '', 'B']],
    ['note', ['torn', '', 'small', '']],
  ])('leaves the blanks of %s in %j', async (heading, cells) => {
    expect((await columnOf(heading, cells))[heading]).toEqual(cells.map((cell) => cell || undefined));
  });

  it.each([
    ['patient', ['P9', 'p 9', 'P-10', 'P010'], 2],
    ['patient', ['9', '009', '10', '10.0'], 2],
    ['patient', ['1.1', '1.01', '11-2', '1-12'], 4],
    ['visit', ['day 1', 'Day1', 'day-1', 'day 10'], 3],
  ])('has for %s in %j %i levels', async (heading, cells, count) => {
    expect(new Set((await columnOf(heading, cells))[heading]).size).toBe(count);
  });

  it.each([
    [
      ['980', '1.371', 'unknown', '12.040'],
      ['980', '1371', 'unknown', '12040'],
    ],
    [
      ['0', '10', '50', '1,000'],
      ['0', '10', '50', '1000'],
    ],
    [
      ['7', '1 371', '2 500', '15'],
      ['7', '1371', '2500', '15'],
    ],
    [['0', '3.125', '25', '100'], undefined],
    [['73.856', '120', '8.125', '120'], undefined],
    [['7', '6.125', '8.250', '12'], undefined],
    [['120', '6.125', '8.25', '300'], undefined],
  ])('has the numbers %j read as %j', async (cells, expected = cells) => {
    expect(await columnOf('days', cells)).toEqual({ days: expected });
  });

  it('is reopened as it was saved, tidied or not', async () => {
    const files = { m: MATRIX, s: tsv('sample|patient', 's1|A', 's2|', 's3|B', 's4|') };
    for (const reading of [
      above('patient'),
      { blanks: [{ column: 'patient', are: 'missing' }] },
      { tidySheet: false },
    ]) {
      const first = await read(files, reading);
      expect(first.said.includes('merged with the cell above')).toBe(first.sheet.patient[1] === 'A');
      expect((await read(files, { settled: settle(first) })).sheet).toEqual(first.sheet);
    }
  });

  it('keeps its merged cells if it was saved before they were asked about, and when saved again', async () => {
    const files = { m: MATRIX, s: tsv('sample|patient', 's1|A', 's2|', 's3|B', 's4|') };
    const settled = settle(await read(files, above('patient')));
    const reopened = await read(files, {
      settled: settled.map((file) => ({ ...file, reading: { ...file.reading, blanks: undefined } })),
    });
    expect([reopened.sheet, settle(reopened)]).toEqual([{ patient: GROUPS }, settled]);
  });

  it('may have a row for each patient, and a column for each group', async () => {
    const { sheet, pending } = await read({ m: MATRIX, s: tsv('Patient|A|B|age', 'P1|s1|s4|61', 'P2|s2|s3|47') });
    expect([sheet, pending]).toEqual([
      { group: GROUPS, Patient: ['P1', 'P2', 'P2', 'P1'], age: ['61', '47', '47', '61'] },
      undefined,
    ]);
  });
});

describe('two sheets with the same headings', () => {
  it('are one list if they name different samples', async () => {
    const files = { m: MATRIX, may: tsv('sample|group', 's1|A', 's3|B'), june: tsv('Group|Sample', 'A|s2', 'B|s4') };
    const { sheet, said, pending } = await read(files);
    expect([Object.values(sheet), pending]).toEqual([[GROUPS], undefined]);
    expect(said).not.toContain('has no row');
  });

  it('are not asked about if they have other words for the groups', async () => {
    const other = tsv('sample|group', 's1|normal', 's2|normal', 's3|tumour', 's4|tumour');
    expect((await read({ m: MATRIX, s: SHEET, other })).pending).toBeUndefined();
  });

  it('are asked about if they disagree about the groups', async () => {
    const files = { m: MATRIX, old: SHEET.replace('s2\tA', 's2\tB'), new: SHEET };
    const { pending, answers } = await read(files);
    expect(pending.cause).toBe('The "group" of "s2" is "B" in old, but "A" in new.');
    expect(await read(files, answers[0].correction)).toMatchObject({ sheet: { group: GROUPS }, pending: undefined });
  });
});
