import { describe, expect, it } from 'vitest';
import { CLEAN, MATRIX, problemOf, read, tsv } from '../../support/reading.ts';

const GROUPS = ['A', 'A', 'B', 'B'];
const series = (table) =>
  tsv(
    '!Series_title|"A study"',
    '!Sample_title|"n 1"|"n 2"|"t 1"|"t 2"',
    '!Sample_geo_accession|"s1"|"s2"|"s3"|"s4"',
    '!Sample_characteristics_ch1|"sex: F"|"state: A"|"state: B"|"sex: M"',
    '!Sample_characteristics_ch1|"state: A"|""|"sex: F"|"state: B"',
    '!series_matrix_table_begin',
    table.trimEnd(),
    '!series_matrix_table_end',
  );
const EMPTY_SERIES = series('ID_REF|s1|s2|s3|s4');

describe('GEO', () => {
  it('reads the characteristics of a series by key', async () => {
    expect(await read({ m: series(MATRIX) })).toMatchObject({
      ...CLEAN,
      sheet: { state: GROUPS, sex: ['F', undefined, 'F', 'M'] },
    });
  });

  it('says where an empty series keeps its values, and then serves as their sheet', async () => {
    expect((await problemOf({ m: EMPTY_SERIES })).cause).toContain('supplementary files');
    expect((await read({ series: EMPTY_SERIES, m: MATRIX })).sheet.state).toEqual(GROUPS);
  });

  it('notices a series that is cut off between rows', async () => {
    expect((await problemOf({ m: series(MATRIX).replace(/g3.*/s, '') })).cause).toContain('cut off');
  });

  it('reads a data set with its subsets, and a platform', async () => {
    const subset = (level, ids) =>
      `^SUBSET = x\n!subset_description = ${level}\n!subset_sample_id = ${ids}\n!subset_type = agent\n`;
    const table = MATRIX.replaceAll('s', 'GSM').replace('id', 'ID_REF\tIDENTIFIER').replace(/g\d/g, '$&\tX');
    const soft = `^DATASET = GDS1\n${subset('B', 'GSM4,GSM3')}${subset('A', 'GSM1,GSM2')}!dataset_table_begin\n${table}!dataset_table_end\n`;
    const platform = tsv(
      '^PLATFORM = GPL1',
      '!platform_table_begin',
      'ID|gene_assignment',
      'g1|NM_1 // ABC // a /// NM_2 // ABC // b',
      'g2',
      '!platform_table_end',
    );
    expect(await read({ soft })).toMatchObject({
      values: CLEAN.values,
      symbols: ['X', 'X', 'X'],
      sheet: { agent: GROUPS },
    });
    expect((await read({ soft, platform })).symbols).toEqual(['ABC', '', '']);
  });
});

describe('GCT and CLS', () => {
  const table = MATRIX.replace('id', 'Name\tDescription').replace(/g\d/g, '$&\tna');
  const gct = `#1.2\n3\t4\n${table}`;

  it.each(['0 0 1 1', 'A A B B', '2 2 1 1'])('reads the class labels %s', async (labels) => {
    expect(await read({ gct, cls: `4 2 1\n# A B\n${labels}\n` })).toMatchObject({
      ...CLEAN,
      symbols: undefined,
      sheet: { group: GROUPS },
    });
  });

  it('asks when GSEA and GenePattern would read the labels differently', async () => {
    const files = { gct, cls: '4 2 1\n# A B\n1 1 0 0\n' };
    const { answers } = await read(files);
    const groups = await Promise.all(
      answers.map(async ({ correction }) => (await read(files, correction)).sheet.group),
    );
    expect(groups).toEqual([GROUPS, GROUPS.toReversed()]);
  });

  it('reads names with spaces only between tabs, and numeric profiles', async () => {
    const { sheet } = await read({ gct, cls: '4\t2\t1\n#\twild type\tknock out\n0\t0\t1\t1\n' });
    expect(new Set(sheet.group)).toEqual(new Set(['wild type', 'knock out']));
    expect((await problemOf({ gct, cls: '4 2 1\n# wild type knock out\n0 0 1 1\n' })).cause).toContain('4 words');
    expect((await read({ gct, cls: '#numeric\n#dose\n0 1.5 3 6\n' })).sheet).toEqual({ dose: ['0', '1.5', '3', '6'] });
  });

  it('reads the labels of version 1.3, numbers too', async () => {
    const text = `#1.3\n3\t4\t1\t2\n${table.replace('g1', `${tsv('arm|na|A|A|B|B', 'dose|na|1|2|1|2')}g1`)}`;
    expect(await read({ text })).toMatchObject({ ...CLEAN, sheet: { arm: GROUPS, dose: ['1', '2', '1', '2'] } });
  });

  it('refuses files whose sizes disagree', async () => {
    expect((await problemOf({ gct: gct.replace(/g3.*\n/, '') })).cause).toMatch(/states 3 features, but has 2/);
    expect((await problemOf({ gct, cls: '3 2 1\n# A B\n0 0 1\n' })).cause).toMatch(/3 class labels.*4 samples/);
  });
});

describe("instruments' exports", () => {
  it.each([
    ['Probe Set ID|a_Signal|a_Detection|a_Detection p-value|b_Signal|b_Detection|b_Detection p-value'],
    ['Probe Set ID|a.mas5-Signal|a.mas5-Detection|a.mas5-Detection p-value|b.mas5-Signal|b.mas5-Detection|x'],
    ['ID_REF|a|ABS_CALL|DETECTION P-VALUE|b|ABS_CALL|DETECTION P-VALUE'],
    ['PROBE_ID|a.AVG_Signal|a.Flag|a.Detection Pval|b.AVG_Signal|b.Flag|b.BEAD_STDERR'],
  ])('takes the signals from %s', async (header) => {
    const study = await read({ m: tsv(header, 'p1|120.5|P|0.01|98.1|A|0.4', 'p2|2210.5|P|0.002|1800.25|P|0.001') });
    expect(study).toMatchObject({
      samples: ['a', 'b'],
      scale: 'linear',
      values: [
        [120.5, 98.1],
        [2210.5, 1800.25],
      ],
    });
  });

  it('joins RCC files by probe, and knows their controls', async () => {
    const rcc = (...probes) =>
      `<Header>\nFileVersion,1.7\n</Header>\n<Lane_Attributes>\nID,1\n</Lane_Attributes>\n<Code_Summary>\nCodeClass,Name,Accession,Count\n${probes.join('\n')}\n</Code_Summary>\n<Messages>\n</Messages>\n`;
    const a = rcc(
      'Endogenous1,KIT,NM_1,12',
      'Housekeeping,ACTB,NM_2,900',
      'Positive,POS_A(128),E1,5000',
      'Negative,NEG_A(0),E2,3',
    );
    const b = rcc(
      'Negative,NEG_A(0),E2,4',
      'Positive,POS_A(128),E1,6000',
      'Housekeeping,ACTB,NM_2,800',
      'Endogenous1,KIT,NM_1,20',
    );
    expect(await read({ 'b.RCC': b, 'a.RCC': a })).toMatchObject({
      samples: ['a', 'b'],
      scale: 'counts',
      probeClasses: ['endogenous', 'housekeeping', 'positive', 'negative'],
      values: [
        [12, 20],
        [900, 800],
        [5000, 6000],
        [3, 4],
      ],
    });
    expect(await problemOf({ 'a.RCC': a, 'b.RCC': b.replace('KIT', 'MYC') })).toMatchObject({ file: 'b.RCC' });
  });

  it.each(['CEL', 'counts'])('refuses an empty .%s file among the samples', async (ending) => {
    const others =
      ending === 'CEL' ? {} : { [`a.${ending}`]: tsv('g1|10', 'g2|30'), [`b.${ending}`]: tsv('g1|20', 'g2|40') };
    expect((await problemOf({ [`0.${ending}`]: '', ...others })).file).toBe(`0.${ending}`);
  });

  it('reads an SDRF by its factors and characteristics', async () => {
    const rows = GROUPS.flatMap((level, i) => [1, 2].map((lane) => `p${i}|F|s${i + 1}.CEL|r${i}_${lane}|${level}`));
    const sdrf = tsv('Source Name|Characteristics[sex]|Array Data File|Scan Name|Factor Value[disease]', ...rows);
    expect((await read({ m: MATRIX, sdrf })).sheet).toEqual({ sex: ['F', 'F', 'F', 'F'], disease: GROUPS });
  });
});

describe('count tables', () => {
  const COUNTS = {
    ids: ['g1', 'g2'],
    samples: ['a', 'b'],
    scale: 'counts',
    values: [
      [10, 20],
      [300, 400],
    ],
  };
  const salmon = (x, y) =>
    tsv('Name|Length|EffectiveLength|TPM|NumReads', `g1|900|750.5|1.5|${x}`, `g2|800|650.5|9.5|${y}`);
  const star = (x, y) => tsv('N_unmapped|9|9|9', 'N_noFeature|5|7|8', `g1|${x}|1|2`, `g2|${y}|3|4`);

  it.each(
    Object.entries({
      featureCounts: {
        m: tsv(
          '# Program:featureCounts',
          'Geneid|Chr|Start|End|Strand|Length|/x/a.bam|/x/b.bam',
          'g1|1|5|9|+|5|10|20',
          'g2|1;1|5;7|6;9|+;+|5|300|400',
        ),
      },
      HTSeq: {
        'a.counts': tsv('g1|10', 'g2|300', '__no_feature|77'),
        'b.counts': tsv('g1|20', 'g2|400', '__no_feature|88'),
      },
      STAR: { 'a_ReadsPerGene.out.tab': star(10, 300), 'b_ReadsPerGene.out.tab': star(20, 400) },
      salmon: { 'a/quant.sf': salmon(10, 300), 'b/quant.sf': salmon(20, 400) },
    }),
  )('reads those of %s', async (_, files) => {
    const study = await read(files, { lengthCorrection: false });
    expect(study).toMatchObject(COUNTS);
    expect(study.pending).toBeUndefined();
  });
});
