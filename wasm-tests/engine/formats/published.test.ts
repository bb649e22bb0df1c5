// Files as they were published.
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { openFiles } from '../../../web/node/files.ts';
import { hasShared, shared } from '../../support/needs.ts';
import { problemOf, read } from '../../support/reading.ts';
import { readTsv } from '../../support/tables.ts';

const published = (names) => openFiles(names.split(' ').map((name) => shared('formats', name)));

/** The files; then features, samples, scale, first sample, and a column of the sheet with its first value. */
const STUDIES = [
  ['GSE42872_series_matrix.txt.gz', 33297, 6, 'log2', 'GSM1052615', 'cell line', 'A375'],
  ['GSE117751_series_matrix.txt', 458, 42, 'counts', 'GSM3308226', 'gender', 'Male'],
  ['GSE117751_expression_matrix.csv GSE117751_sample_data.csv', 457, 42, 'counts', 'GSM3308226', 'Sample_Type', 'RNA'],
  ['rcc GSE117751_series_matrix.txt', 608, 6, 'counts', 'GSM3308226_20160715_5609WV-C', 'age (years)', '61'],
  ['GDS507.soft.gz GPL97.annot.gz', 22645, 17, 'linear', 'GSM11815', 'disease state', 'RCC'],
  ['../cohorts/GSE781 GPL96.txt.gz', 22283, 17, 'log2', 'GSM11805', 'group', 'normal'],
  ['all_aml_test.gct all_aml_test.cls', 7129, 35, 'linear', 'ALL 19769 TA+ Norel', 'group', 'ALL'],
  ['modzs_n25x50.gct', 50, 25, 'relative', 'CPC004_PC3_24H:BRD-A51714012-001-03-1:10', 'brew_prefix', 'CPC004_PC3_24H'],
  ['Sample_Probe_Profile.txt', 3, 16, 'linear', '1745080067_B'],
  ['4343238080_A_ProbeSummary.txt.gz', 48701, 1, 'linear', '4343238080_A'],
  ['nsolver_export.csv', 254, 27, 'counts', '20140224_il10 brains_custom2_01.RCC', 'Lane ID', '1'],
  ['mRNA_TCDD_matrix.txt', 68, 25, 'counts', 'HW1D.a'],
  ['featureCounts_counts.txt', 3683, 9, 'counts', 'DlpsB_1'],
  ['pasilla_gene_counts.tsv pasilla_sample_annotation.csv', 14599, 7, 'counts', 'untreated1', 'condition', 'untreated'],
  ['ercc_rat_MET_CTL_counts.tsv.gz', 16590, 6, 'counts', 'MET_1'],
  ['normalized.Filtered.Data.csv targets_semicolon.csv', 5994, 12, 'log2', 'WT.RT.1', 'Genotype', 'WT'],
  ['normalized.Filtered.Data.csv targets.xlsx', 5994, 12, 'log2', 'WT.RT.1', 'Genotype', 'WT'],
  ['sam_twoclass.xlsx', 7129, 8, 'relative', '1 (1)', 'group', '1'],
  [
    '../pipelines/geomx_URMC_01_BKG_SUB_HKQ3_NORM_BI.xlsx',
    1812,
    95,
    'linear',
    'collect slide 6 | 001 | Full ROI',
    'condition',
    'Ps',
  ],
  ['../pipelines/qpcr_QuantStudio_File1.txt', 168, 7, 'ct', 'Sample1'],
  ['../pipelines/qpcr_SDS_Experiment1.txt', 3, 2, 'ct', 'Sample1'],
];
const REFUSED = [
  ['GSE99709_series_matrix.txt.gz', /supplementary files/],
  ['RCCCollector1_rat_tcdd.xls', /legacy Excel/],
  ['e-mexp-428_v1.0.sdrf', /as a sample sheet/],
];

describe.skipIf(!hasShared())('published files', { timeout: 120_000 }, () => {
  it.each(STUDIES)('%s', async (names, features, samples, scale, first, column, value) => {
    const study = await read(await published(names));
    expect([study.ids.length, study.samples.length, study.scale, study.samples[0], study.pending]).toEqual([
      features,
      samples,
      scale,
      first,
      undefined,
    ]);
    if (column) expect(study.sheet[column][0]).toBe(value);
    if (/GPL/.test(names)) expect(study.symbols[0]).toMatch(/^(DDR1|PRPF8)$/);
  });

  it.each(REFUSED)('%s alone makes no study', async (name, cause) => {
    expect((await problemOf(await published(name))).cause).toMatch(cause);
  });

  it('are all tried', () => {
    expect([...STUDIES, ...REFUSED].flatMap(([names]) => names.split(' '))).toEqual(
      expect.arrayContaining(readdirSync(shared('formats'))),
    );
  });

  it('join an SDRF to its arrays', async () => {
    const names = ['H_TK6 MDR1 replicate 1.CEL', 'H_TK6 replicate 1.CEL'];
    const matrix = { name: 'm', key: 'm', blob: new Blob([`id\t${names.join('\t')}\ng1\t5.5\t6.5\ng2\t7.5\t8.5\n`]) };
    const { sheet } = await read([matrix, ...(await published('e-mexp-428_v1.0.sdrf'))]);
    expect(sheet.genotype).toEqual([expect.stringMatching(/retrovirus/), expect.stringMatching(/wild/)]);
  });

  it('load from every benchmark and cohort with no question, and with the values as typed', async () => {
    for (const folder of ['benchmark', 'cohorts'].flatMap((kind) =>
      readdirSync(shared(kind)).map((name) => shared(kind, name)),
    )) {
      const study = await read(await openFiles([folder]));
      const scale = /mas5/.test(folder) ? 'linear' : /counts|nanostring/.test(folder) ? 'counts' : 'log2';
      expect([folder, study.scale, study.pending, study.sheet.group.includes(undefined)]).toEqual([
        folder,
        scale,
        undefined,
        false,
      ]);
      const rows = readTsv(`${folder}/matrix.tsv.gz`);
      expect(
        rows.findIndex((row, i) => study.samples.some((sample, j) => Number(row[sample]) !== study.values[i][j])),
      ).toBe(-1);
    }
  });
});
