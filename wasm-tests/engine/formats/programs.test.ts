// The output of counting and testing programs, and of the spreadsheets that people make from it.
import { describe, expect, it } from 'vitest';
import { CLEAN, MATRIX, problemOf, read, tsv } from '../../support/reading.ts';

/** The files of two samples, each a header and two rows in which "@" is the value and "#" a serial number. */
function samplesIn(path, header, row) {
  const file = (values) => tsv(header, ...values.map((value, i) => row.replace('@', value).replaceAll('#', i + 1)));
  return { [path.replace('*', 's1')]: file([310.25, 7.5]), [path.replace('*', 's2')]: file([520.5, 9.75]) };
}

describe('files of one sample each', () => {
  const RSEM = 'length|effective_length|expected_count|TPM|FPKM';
  it.each([
    ['kallisto', 'counts', '*/abundance.tsv', 'target_id|length|eff_length|est_counts|tpm', 'g#|900|721.5|@|3.5'],
    ['salmon', 'counts', '*/quant.sf', 'Name|Length|EffectiveLength|TPM|NumReads', 'g#|900|721.5|3.5|@'],
    ['RSEM', 'counts', '*.genes.results', `gene_id|transcript_id(s)|${RSEM}`, 'g#|t#,u#|900.5|721.5|@|3.5|2.5'],
    [
      'RSEM’s isoforms',
      'counts',
      '*.isoforms.results',
      `transcript_id|gene_id|${RSEM}|IsoPct|posterior_mean_count`,
      'g#|x|900|721.5|@|3.5|2.5|50.5|8.5',
    ],
    [
      'StringTie',
      'linear',
      '*.tab',
      'Gene ID|Gene Name|Reference|Strand|Start|End|Coverage|FPKM|TPM',
      'g#|A#|1|+|100|900|4.5|3.5|@',
    ],
    [
      'Cufflinks',
      'linear',
      '*/genes.fpkm_tracking',
      'tracking_id|class_code|gene_short_name|coverage|FPKM|FPKM_conf_lo|FPKM_status',
      'g#|-|A#|-|@|2.5|OK',
    ],
  ])('from %s are %s', async (_, scale, path, header, row) => {
    const values = [
      [310.25, 520.5],
      [7.5, 9.75],
    ];
    const study = await read(samplesIn(path, header, row), { lengthCorrection: false });
    expect(study).toMatchObject({ ids: ['g1', 'g2'], samples: ['s1', 's2'], scale, values });
    expect(study.pending).toBeUndefined();
  });

  it('may come with all else that their program wrote', async () => {
    const { samples, pending } = await read({
      ...samplesIn('*/quant.sf', 'Name|TPM|NumReads', 'g#|3.5|@'),
      's1/aux_info/ambig_info.tsv': tsv('UniqueCount|AmbigCount', '3|4', '5|6'),
      's1_SJ.out.tab': tsv('chr1|100|200|1', 'chr1|300|400|2'),
    });
    expect([samples, pending]).toEqual([['s1', 's2'], undefined]);
  });
});

/** The clean matrix with further columns of numbers. */
const withColumns = (headings, matrix = MATRIX) =>
  matrix.replace(/.+/g, (line, at) => `${line}\t${headings.map((name, i) => (at ? 5.5 + i : name)).join('\t')}`);

describe('columns that were computed from the samples', () => {
  it.each([
    ['DESeq2', ['baseMean', 'log2FoldChange', 'lfcSE', 'stat', 'pvalue', 'padj']],
    ['edgeR', ['logFC', 'logCPM', 'F', 'PValue', 'FDR']],
    ['limma', ['logFC', 'AveExpr', 't', 'P.Value', 'adj.P.Val', 'B']],
    ['SARTools', ['norm.s1', 'norm.s2', 'norm.s3', 'norm.s4', 's', 'FoldChange', 'padj', 'dispMAP']],
    ['a spreadsheet', ['WT mean', 'WT SD', 'KO Avg (log2)', 'KO SEM', 'Mittelwert KO', 'log2FC (KO/WT)', 'ratio']],
  ])('by %s are not samples', async (_, headings) => {
    expect(await read({ m: withColumns(headings) })).toMatchObject(CLEAN);
  });

  it.each([
    ['letters', 'A|B|F|T', ['logFC', 'FDR']],
    ['means of replicates', 'a_mean|b_mean|c_mean|d_mean', ['Exonic length', 'Transcript length (nt)']],
    ['normal tissues', 'P1|P2|P1_norm|P2_norm', ['Length']],
  ])('are not confused with samples that are %s', async (_, names, headings) => {
    const matrix = MATRIX.replace(/s1.*/, names.replaceAll('|', '\t'));
    expect((await read({ m: withColumns(headings, matrix) })).samples).toEqual(names.split('|'));
  });

  it('give way to counts', async () => {
    const m = tsv('id|a_fpkm|b_fpkm|a_count|b_count', 'g1|2.5|3.5|310|420', 'g2|1.5|0.5|75|31');
    expect(await read({ m })).toMatchObject({ samples: ['a_count', 'b_count'], scale: 'counts' });
  });

  it('are refused alone, and not used beside a matrix', async () => {
    const results = tsv('id|logFC|t|P.Value|B', 'g1|1.5|3.5|0.01|2.5', 'g2|-0.5|-1.5|0.2|-4.5');
    expect((await problemOf({ results })).cause).toContain('results of a test');
    const { files, pending } = await read({ m: MATRIX, results });
    expect([files.map(({ use }) => use), pending]).toEqual([['matrix', 'unused'], undefined]);
  });
});

describe('groups', () => {
  it.each([
    ['merged cells above the header', { m: tsv('|A||B|') + MATRIX }],
    ['merged cells above replicate numbers', { m: tsv('|A||B|') + MATRIX.replace(/s1.*/, 'rep1\trep2\trep1\trep2') }],
    [
      'a sheet under merged headings',
      { m: MATRIX, s: tsv('Details||Values', 'sample|group|age', 's1|A|4', 's2|A|5', 's3|B|6', 's4|B|7') },
    ],
    ['a sheet with a column for each', { m: MATRIX, s: tsv('B|A', 's4|s1', 's3|s2') }],
    [
      'a sheet with a row for each lane',
      { m: MATRIX, s: tsv('sample|fastq_1|group', 's1|a.fq|A', 's1|b.fq|A', 's2|c.fq|A', 's3|d.fq|B', 's4|e.fq|B') },
    ],
  ])('are read from %s', async (_, files) => {
    const { sheet, values } = await read(files);
    expect([sheet.group, values]).toEqual([['A', 'A', 'B', 'B'], CLEAN.values]);
    expect(Object.keys(sheet).filter((name) => name.startsWith('group'))).toEqual(['group']);
  });
});

it('finds Entrez ids after the samples', async () => {
  const { ids, samples } = await read({ m: tsv('s1|s2|GeneID', '310|420|7157', '75|31|4609') });
  expect({ ids, samples }).toEqual({ ids: ['7157', '4609'], samples: ['s1', 's2'] });
});

it('reads MaxQuant’s zeros as missing, and not as counts', async () => {
  const m = tsv('Protein IDs|Score|LFQ intensity a|LFQ intensity b', 'P1|3.5|310000|0', 'P2|4.5|0|0', 'P3|7.5|900|800');
  const { scale, values } = await read({ m });
  expect([scale, values[0]]).toEqual(['linear', [310000, Number.NaN]]);
});

it('joins levels that differ by a hyphen, but not by a sign', async () => {
  const s = tsv('sample|group|ER', 's1|non-responder|ER-', 's2|non-responder|ER', 's3|non responder|ER+', 's4|x|ER-');
  const { sheet } = await read({ m: MATRIX, s });
  expect([sheet.group, sheet.ER].map((labels) => new Set(labels).size)).toEqual([2, 3]);
});
