// What counting programs and cancer portals write.
import { readFileSync } from 'node:fs';
import { range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { FORMATS } from '../../../web/engine/formats/index.ts';
import { GDC } from '../../support/instruments/gdc.ts';
import { GROUPS } from '../../support/instruments/study.ts';
import { MATRIX, problemOf, read, tsv } from '../../support/reading.ts';

const R = JSON.parse(readFileSync(new URL('../../fixtures/formats/tximport.json', import.meta.url), 'utf8'));
const near = (rows) => rows.map((row) => row.map((value) => expect.closeTo(value, 8)));
const inFolders = (path, change = (text, _) => text) =>
  Object.fromEntries(R.files.map((text, i) => [path.replace('*', `s${i + 1}`), change(text, i)]));
const TX2GENE = `TXNAME,GENEID\n${R.tx2gene.map((row) => row.join()).join('\n')}\n`;

it('no two formats have one name', () => {
  expect(new Set(FORMATS.map(({ name }) => name)).size).toBe(FORMATS.length);
});

describe('transcripts', () => {
  const reversed = (text, i) => {
    const [header, ...rows] = text.trim().split('\n');
    return i === 2 ? tsv(header, ...rows.reverse()) : text;
  };
  const asKallisto = (text) =>
    text.replace(/.*/, 'target_id\tlength\teff_length\ttpm\test_counts').replace(/\t(\S+)\t(\S+)$/gm, '\t$2\t$1');

  it.each([
    ['Salmon', { ...inFolders('*/quant.sf'), 'tx2gene.csv': TX2GENE }],
    ['rows in another order', { ...inFolders('*/quant.sf', reversed), 'tx2gene.csv': TX2GENE }],
    [
      'kallisto, with a table that has no header',
      { ...inFolders('*/abundance.tsv', asKallisto), t2g: tsv(...R.tx2gene.map((row) => row.join('|'))) },
    ],
    ['a table that has its genes first', { ...inFolders('*/quant.sf'), map: TX2GENE.replace(/(.*),(.*)/g, '$2;$1') }],
  ])('are summed to genes as tximport does, from %s', async (_, files) => {
    const study = await read(files);
    expect(study).toMatchObject({
      samples: ['s1', 's2', 's3', 's4'],
      scale: 'counts',
      values: near(R.genes),
      pending: undefined,
    });
    expect(study.ids).toEqual([...new Set(R.tx2gene.map(([, gene]) => gene))]);
    expect(study.said).toContain('want of a gene: 1 of the transcripts, "t30"');
  });

  it('are left out, and not summed to one gene, where their gene is NA', async () => {
    const [[, gene]] = R.tx2gene;
    const withGene = (id) =>
      read({ ...inFolders('*/quant.sf'), 'tx2gene.csv': TX2GENE.replaceAll(`,${gene}\n`, `,${id}\n`) });
    const [unknown, blank] = [await withGene('NA'), await withGene('')];
    expect(unknown.said).toContain('Left out for want of a gene');
    expect([unknown.ids, unknown.values]).toEqual([blank.ids, blank.values]);
    expect((await withGene('na')).ids).toContain('na');
  });

  it('are corrected for length alone, or summed alone', async () => {
    const files = { ...inFolders('*/quant.sf'), 'tx2gene.csv': TX2GENE };
    expect((await read(inFolders('*/quant.sf'))).values).toEqual(near(R.transcripts));
    expect((await read(files, { sumTranscripts: false })).values).toEqual(near(R.transcripts));
    expect((await read(files, { lengthCorrection: false })).values).toEqual(near(R.summed));
  });

  it('may name their own genes', async () => {
    const gencode = (text) =>
      text.replace(/^t30.*\n/m, '').replace(/^t\d+/gm, (id) => {
        const gene = R.tx2gene.find(([transcript]) => transcript === id)[1].slice(1);
        return `ENST0${id.slice(1)}.1|ENSG0${gene}.2|-|-|A-201|SYM${gene}|900|protein_coding|`;
      });
    const { ids, symbols, values } = await read(inFolders('*/quant.sf', gencode));
    expect([ids[0], symbols[0], values]).toEqual([
      expect.stringMatching(/^ENSG0\d+\.2$/),
      expect.stringMatching(/^SYM/),
      near(R.genes),
    ]);
  });

  it.each(['*/quant.sf', '*.sf'])('are refused if one of %s was cut off after its header', async (pattern) => {
    const files = inFolders(pattern);
    const [file] = Object.keys(files);
    const problem = await problemOf({ ...files, [file]: files[file].split('\n')[0] });
    expect(problem).toMatchObject({ file, cause: expect.stringContaining('holds no features') });
  });

  it('are refused with a table of other transcripts', async () => {
    const problem = await problemOf({ ...inFolders('*/quant.sf'), t: 'TXNAME,GENEID\nNM_1,A\nNM_2,B\n' });
    expect(problem).toMatchObject({ file: 't', cause: expect.stringContaining('none of the transcripts') });
  });

  it("give way to RSEM's genes, which keep their lengths where they were not seen", async () => {
    const headed = (id) => (text) => text.replace(/.*/, `${id}\tlength\teffective_length\tTPM\texpected_count`);
    const isoforms = inFolders('*.isoforms.results', (text) => headed('transcript_id')(text).replaceAll('\nt', '\ni'));
    const { ids, values } = await read({ ...inFolders('*.genes.results', headed('gene_id')), ...isoforms });
    expect([ids[0], values]).toEqual(['t01', near(R.transcripts)]);
    expect((await read(isoforms)).ids[0]).toBe('i01');
  });
});

describe('STAR', () => {
  const star = (forward, reverse) =>
    tsv(
      ...['N_unmapped|70|70|70', 'N_multimapping|9|9|9', 'N_noFeature|5|700|8', 'N_ambiguous|1|0|0'],
      ...range(1, 6).map((i) => `ENSG0${i}|${i * (forward + reverse)}|${i * forward}|${i * reverse}`),
    );
  const files = (a, b) => ({ 'a_ReadsPerGene.out.tab': star(...a), 'b_ReadsPerGene.out.tab': star(...b) });

  it.each([
    ['unstranded', [48, 52], [60, 50], [100, 110]],
    ['forward-stranded', [95, 5], [80, 9], [95, 80]],
    ['reverse-stranded', [5, 95], [9, 80], [95, 80]],
  ])('gives the column of %s libraries', async (kind, a, b, first) => {
    const { samples, values, said } = await read(files(a, b));
    expect([samples, values.length, values[0]]).toEqual([['a', 'b'], 5, first]);
    expect(said).toContain(`are ${kind}`);
  });

  it('asks when the libraries differ, and takes the answer', async () => {
    const mixed = files([48, 52], [9, 80]);
    const { pending, answers } = await read(mixed);
    expect(pending.cause).toMatch(/unstranded \(a_.*reverse-stranded \(b_/);
    expect((await read(mixed, answers[0].correction)).values[0]).toEqual([100, 89]);
  });
});

it("joins the GDC's files to its sample sheet", async () => {
  const ending = '.rna_seq.augmented_star_gene_counts.tsv';
  const counts = (n) =>
    tsv(
      '# gene-model: GENCODE v36',
      'gene_id|gene_name|gene_type|unstranded|stranded_first|stranded_second|tpm_unstranded|fpkm_unstranded|fpkm_uq_unstranded',
      ...['unmapped', 'multimapping', 'noFeature', 'ambiguous'].map((tally) => `N_${tally}|||70|70|70|||`),
      `ENSG01.15|TSPAN6|protein_coding|${n}|3|4|1.5|0.5|0.6`,
      'ENSG02.6|TNMD|protein_coding|0|0|0|0.0|0.0|0.0',
    );
  const [x, y] = ['1', '2'].map((digit) => digit.repeat(36));
  const study = await read({
    [`${x}/fe-1${ending}`]: counts(500),
    [`${y}/0a-2${ending}`]: counts(900),
    [`${y}/annotations.txt`]: tsv('id|notes', 'a|b'),
    'clinical.tsv': tsv(
      'case_id|case_submitter_id|days_to_death|treatment_type',
      'u|P1|400|Drug',
      'u|P1|400|Radiation',
    ),
    'gdc_sample_sheet.tsv': tsv(
      'File ID|File Name|Case ID|Sample Type',
      `${y}|0a-2${ending}|P1|Tumor`,
      `${x}|fe-1${ending}|P1|Normal`,
    ),
  });
  expect(study).toMatchObject({
    symbols: ['TSPAN6', 'TNMD'],
    scale: 'counts',
    sheet: { 'Sample Type': ['Normal', 'Tumor'], days_to_death: ['400', '400'] },
  });
  expect([study.values[0], study.pending]).toEqual([[500, 900], undefined]);
});

it("calls the GDC's samples by their ids, which any other sheet may use", async () => {
  const study = await read({ ...GDC, 'samples.txt': tsv('sample|stage', 'GSM1|I', 'GSM2|II', 'GSM3|I', 'GSM5|III') });
  expect(study.samples).toEqual(['GSM1', 'GSM2', 'GSM3', 'GSM4 0f3e-77', 'GSM5', 'GSM4 0f5e-77']);
  expect(study.said).not.toContain('differently');
  expect(study.sheet).toMatchObject({ 'Sample Type': GROUPS, stage: ['I', 'II', 'I', undefined, 'III', undefined] });
});

it('takes symbols from the ids that RSEM joined them to, in any species', async () => {
  const genes = tsv(
    'gene_id|length|effective_length|expected_count|TPM',
    ...['ENSRNOG01.2_Tp53', 'ENSG02.1_PAR_Y', 'FBgn03_mt_Cyt'].map((id) => `${id}|900|800|50|7.5`),
  );
  expect((await read({ 'a.genes.results': genes })).symbols).toEqual(['Tp53', '', 'mt_Cyt']);
});

it("takes featureCounts' fractions for counts", async () => {
  const m = tsv(
    'Geneid|Chr|Start|End|Strand|Length|gene_name|level|a.bam|b.bam',
    'g1|1|5|9|+|5|KIT|1|10.25|20.5',
    'g2|1|5|9|+|5|MYC|2|300.33|400.5',
  );
  expect(await read({ m })).toMatchObject({
    samples: ['a', 'b'],
    symbols: ['KIT', 'MYC'],
    scale: 'counts',
    pending: undefined,
  });
});

it("joins cBioPortal's patients to its samples", async () => {
  const top = (columns) => ['#Patient Identifier|B|C', '#About it|B|C', '#STRING|STRING|STRING', '#1|1|1', columns];
  const profile = MATRIX.replace('id', 'Hugo_Symbol\tEntrez_Gene_Id').replace(/g(\d)/g, 'g$1\t90$1').replace('g2', '');
  const { ids, sheet, pending, said } = await read({
    'data_mrna.txt': profile,
    'data_cna.txt': profile,
    'meta_mrna.txt': 'cancer_study_identifier: demo\ndatatype: CONTINUOUS\n',
    'data_clinical_patient.txt': tsv(
      ...top('PATIENT_ID|OS_STATUS|AGE'),
      'P2|0:LIVING|[Not Available]',
      'P1|1:DECEASED|61',
      'P9|0:LIVING|40',
    ),
    'data_clinical_sample.txt': tsv(...top('PATIENT_ID|SAMPLE_ID|SITE'), 'P1|s1|a', 'P2|s2|a', 'P1|s3|b', 'P2|s4|b'),
  });
  expect(sheet).toEqual({
    PATIENT_ID: ['P1', 'P2', 'P1', 'P2'],
    SITE: ['a', 'a', 'b', 'b'],
    OS_STATUS: ['1:DECEASED', '0:LIVING', '1:DECEASED', '0:LIVING'],
    AGE: ['61', undefined, '61', undefined],
  });
  expect([ids, pending, said]).toEqual([
    ['g1', '902', 'g3'],
    undefined,
    expect.stringMatching(/^Not used: data_cna.txt and meta_mrna/),
  ]);
});

describe('tables of public collections', () => {
  const STUDY = {
    samples: ['a', 'b'],
    scale: 'counts',
    values: [
      [310, 290],
      [0, 7],
    ],
  };
  const body = ['g1|310|2.5|uc1|290|2.25|uc1', 'g2|0|0|uc2|7|0.5|uc2'];

  it.each([
    ['above', ['Hybridization REF|a|a|a|b|b|b', 'gene_id|raw_count|RPKM|transcript_id|raw_count|RPKM|transcript_id']],
    ['merged above', ['|a|||b||', 'gene|count|TPM|isoform|count|TPM|isoform']],
  ])('reads one measure of each sample, where the samples are named %s the measures', async (_, header) => {
    expect(await read({ m: tsv(...header, ...body) })).toMatchObject(STUDY);
  });

  it("takes NCBI's table of genes for the annotation of its counts", async () => {
    const genes = tsv('GeneID|Symbol|ChrStart|ChrStop|Length', '11|KIT|100|900|800', '12|MYC|1100|1900|700');
    const study = await read({ genes, raw_counts: tsv('GeneID|a|b', '11|310|290', '12|0|7') });
    expect(study).toMatchObject({ ...STUDY, symbols: ['KIT', 'MYC'] });
  });

  it("does not take the calls in GEO's bare tables for symbols", async () => {
    const table = (signal) => tsv(`1_at|${signal}|P`, '2_at|31.5|A', '3_at|88.5|M');
    const study = await read({ 'GSM1-tbl-1.txt': table(900.5), 'GSM2-tbl-1.txt': table(800.5) });
    expect([study.values[0], study.symbols]).toEqual([[900.5, 800.5], undefined]);
  });

  it('passes over the row numbers of a GCT file', async () => {
    const m = tsv('#1.3', '2|2|2|0', 'id|Name|Description|a|b', '0|ENSG01.5|KIT|310|290', '1|ENSG02.5|MYC|0|7');
    expect(await read({ m })).toMatchObject({ ids: ['ENSG01.5', 'ENSG02.5'], symbols: ['KIT', 'MYC'] });
  });
});

describe("a pipeline's whole folder", () => {
  const merged = (value) => tsv('gene_id|gene_name|s1|s2', `g1|A|${value}|20.25`, 'g2|B|300.5|400.75');
  const quantities = tsv('Name|Length|EffectiveLength|TPM|NumReads', 't1|900|700|5.5|10');
  const outputOf = (folder) => ({
    ...Object.fromEntries(
      ['gene_counts', 'gene_counts_length_scaled', 'gene_counts_scaled', 'gene_lengths', 'gene_tpm'].map((table, i) => [
        `${folder}/salmon.merged.${table}.tsv`,
        merged(i + folder.length + 0.5),
      ]),
    ),
    [`${folder}/tx2gene.tsv`]: tsv('t1|g1|A'),
    [`${folder}/s1/quant.sf`]: quantities,
    [`${folder}/s2/quant.sf`]: quantities,
  });
  const run = {
    ...outputOf('salmon'),
    ...outputOf('star_salmon'),
    'star_salmon/deseq2_qc/deseq2.pca.vals.txt': tsv('sample|PC1|PC2', 's1|1.5|2.5', 's2|-1.5|-2.5'),
    'multiqc/star_salmon/multiqc_data/a.txt': tsv('Sample|status', 's1|pass', 's2|fail'),
    'samples.tsv': tsv('sample|group', 's1|A', 's2|B'),
  };

  it("of nf-core/rnaseq gives its aligner's length-scaled counts, or the table that was chosen", async () => {
    const { values, scale, sheet, pending } = await read(run);
    expect([values[0][0], scale, sheet, pending]).toEqual([12.5, 'counts', { group: ['A', 'B'] }, undefined]);
    const chosen = await read(run, { uses: [{ file: 'star_salmon/salmon.merged.gene_counts.tsv', use: 'matrix' }] });
    expect([chosen.values[0][0], chosen.sheet, chosen.pending]).toEqual([11.5, sheet, undefined]);
  });

  it('of cBioPortal gives its mRNA', async () => {
    const { name, pending } = await read({
      'data_mrna_seq.txt': tsv('Hugo_Symbol|Entrez_Gene_Id|s1|s2', 'A|1|500.5|900', 'B|2|700.5|300'),
      'data_gistic_genes_amp.txt': MATRIX,
      'data_genetic_ancestry.txt': MATRIX,
    });
    expect([name, pending]).toEqual(['data_mrna_seq.txt', undefined]);
  });
});

it("takes GTEx's ids from behind its row numbers, whichever rows were kept", async () => {
  const gct = tsv('#1.3', '2|2|2|0', 'id|Name|Description|s1|s2', '4|ENSG1|A|500|0', '9|ENSG2|B|3|700');
  expect(await read({ gct })).toMatchObject({ ids: ['ENSG1', 'ENSG2'], symbols: ['A', 'B'], samples: ['s1', 's2'] });
});

it("reads the counts of the GDC's microRNA files", async () => {
  const file = (count) =>
    tsv('miRNA_ID|read_count|reads_per_million_miRNA_mapped|cross-mapped', `let-7|${count}|70.5|N`);
  expect((await read({ a: file(500), b: file(900) })).values).toEqual([[500, 900]]);
});
