import { describe, expect, it } from 'vitest';
import { OLINK } from '../../support/instruments/olink.ts';
import { FRAGPIPE_SAMPLES, INTENSITIES, PROTEIN_TABLES, PROTEINS } from '../../support/instruments/proteins.ts';
import { GENES, LOGS, mirrored, SAMPLES } from '../../support/instruments/study.ts';
import { problemOf, read, tsv } from '../../support/reading.ts';

const { lfq, peptides, tmt, silac, diaNn, diaNnGenes, tmtReport } = PROTEIN_TABLES;
const STUDY = {
  ids: PROTEINS,
  symbols: GENES,
  samples: SAMPLES,
  values: INTENSITIES,
  scale: 'linear',
  pending: undefined,
};
const readWhole = async (files, reading) => ({ pending: undefined, ...(await read(files, reading)) });

describe('search engines', () => {
  it.each(['lfq', 'plain', 'peptides', 'fragPipe', 'fragPipePlain', 'fragPipeOld', 'diaNn'])(
    '%s gives one measure a sample, with 0 missing and no marked row',
    async (name) => expect(await readWhole({ table: PROTEIN_TABLES[name] })).toMatchObject(STUDY),
  );

  it('takes the channels of each TMT experiment and the labels of SILAC, and not their sums', async () => {
    const channels = ['1 mix1', '2 mix1', '3 mix1', '1 mix2', '2 mix2', '3 mix2'];
    expect(await readWhole({ tmt })).toMatchObject({ ...STUDY, samples: channels });
    expect(await readWhole({ silac })).toMatchObject({ ...STUDY, samples: ['L a', 'H a', 'L b', 'H b', 'L c', 'H c'] });
    expect(await read({ tmtReport })).toMatchObject({ ids: PROTEINS, samples: SAMPLES, values: LOGS, scale: 'log2' });
  });

  it('knows the columns of a TMT report in any order and wording, and prefers abundances to ratios', async () => {
    expect((await read({ m: mirrored(tmtReport) })).samples).toEqual(SAMPLES.toReversed());
    const reworded = tmtReport.replace('ReferenceIntensity', 'Reference intensity (log2)').replace('Index', 'Protein');
    expect(await read({ reworded })).toMatchObject({ ids: PROTEINS, samples: SAMPLES, values: LOGS });
    const folder = { 'ratio_protein_MD.tsv': tmtReport, 'abundance_protein_MD.tsv': tmtReport };
    expect(await readWhole(folder)).toMatchObject({ name: 'abundance_protein_MD.tsv', pending: undefined });
  });

  it('reads a MaxQuant table that keeps only iBAQ, or whose samples were headed anew', async () => {
    for (const prefix of ['iBAQ ', '']) {
      const m = PROTEIN_TABLES.plain.replace('\tIntensity\t', '\tScore\t').replaceAll('Intensity ', prefix);
      expect(await readWhole({ m })).toMatchObject(STUDY);
    }
  });

  it("tells the sites of one peptide apart by FragPipe's index", async () => {
    const header = 'Index|Protein ID|Peptide|a Localization Probability|a MaxLFQ Intensity|b MaxLFQ Intensity';
    const m = tsv(header, 'P1_S5|P1|AsSK|0.9|3100|2900', 'P1_S6|P1|ASsK|0.8|900|800');
    expect(await read({ m })).toMatchObject({ ids: ['P1_S5', 'P1_S6'], samples: ['a', 'b'] });
  });

  it('passes over a measure that has only zeros', async () => {
    const m = tsv(
      'Protein IDs|Intensity a|Intensity b|LFQ intensity a|LFQ intensity b',
      'P1|310|290|0|0',
      'P2|900|800|0|0',
    );
    expect((await read({ m })).values[0]).toEqual([310, 290]);
    const header = 'Protein ID|Combined Spectral Count|a Spectral Count|b Spectral Count|a Intensity|b Intensity';
    const spectra = await read({ m: tsv(header, 'P1|12|12|0|0.0|0.0', 'P2|17|9|8|0.0|0.0') });
    expect(spectra).toMatchObject({
      samples: ['a', 'b'],
      scale: 'counts',
      values: [
        [12, 0],
        [9, 8],
      ],
    });
  });

  it('counts what it leaves out, and keeps contaminants on request', async () => {
    expect((await read({ lfq })).said).toContain(
      '3 were left out: 1 protein identified only by a modified site, 1 decoy and 1 contaminant',
    );
    expect((await read({ lfq }, { keepContaminants: true })).ids).toEqual([...PROTEINS, 'P000010']);
  });

  it('knows the headings as R saves them, and decoys by their ids alone', async () => {
    const m = tsv('Protein.IDs|LFQ.intensity.a|LFQ.intensity.b', 'P1|3100|2900', 'REV__P2|900|800', 'CON__P3|700|600');
    expect(await read({ m })).toMatchObject({ ids: ['P1'], samples: ['a', 'b'] });
  });

  it('reads the proteins of a whole folder of results', async () => {
    const evidence = tsv('Sequence|Raw file|m/z|Intensity', 'AAK|GSM1|400.5|9000', 'AAR|GSM2|410.5|8000');
    const parameters = tsv('Parameter|Value', 'Version|2.4.0');
    expect(await readWhole({ peptides, evidence, parameters, lfq })).toMatchObject({ ...STUDY, name: 'lfq' });
    expect(await problemOf({ evidence })).toMatchObject({ remedy: expect.stringContaining('proteinGroups.txt') });
    const stats = tsv('File.Name|Precursors.Identified|Proteins.Identified', 'a.raw|9000|900', 'b.raw|8000|800');
    expect(await readWhole({ diaNnGenes, stats, diaNn })).toMatchObject(STUDY);
    expect((await read({ diaNnGenes })).ids).toEqual(GENES);
  });

  it('passes over all else that FragPipe and DIA-NN leave in their folders', async () => {
    const others = {
      'MSstats.csv': 'ProteinName,PeptideSequence,BioReplicate,Run,Intensity\nP1,AAK,1,a,900.5\nP2,AAR,1,a,800.5\n',
      'reprint.int.tsv': tsv('PROTID|PROTLEN|a_INT|b_INT', 'P1|300|900|800', 'P2|310|700|600'),
      'protein.fas': '>P00001\nAAAK\n',
      'log_2024-01-02_10-00-00.txt': 'Version info:\nFragPipe\n',
      'report.log.txt': '\nDIA-NN 1.8.1 (Data-Independent Acquisition by Neural Networks)\nThreads: 4\n',
      'report.manifest.txt': '[\n{}\n]\n',
      'report.parquet': 'PAR1\x15\x04\x00',
      'report-lib.tsv': tsv('FileName|PrecursorMz|LibraryIntensity', 'a.raw|500.5|0.5', 'a.raw|600.5|0.25'),
      'report-first-pass.pg_matrix.tsv': diaNn,
    };
    const study = await readWhole({ ...others, diaNn });
    expect(study).toMatchObject(STUDY);
    expect(study.files.filter(({ use }) => use !== 'unused')).toHaveLength(1);
    expect((await problemOf({ one: others['report.parquet'] })).cause).toMatch(/Parquet/);
  });

  it("does not take the place of one of DIA-NN's sites for a sample", async () => {
    const m = tsv('Protein|Gene.Names|Residue|Site|Sequence|a.raw|b.raw', 'P1|KIT|S|5|AASK|3100|2900');
    expect(await read({ m })).toMatchObject({ ids: ['AASK'], symbols: ['KIT'], samples: ['a', 'b'] });
  });

  it("joins FragPipe's tables of one sample, which give way to the combined one", async () => {
    const study = await readWhole(FRAGPIPE_SAMPLES);
    expect(study).toMatchObject({ ...STUDY, said: expect.stringContaining('1 contaminant') });
    expect((await read({ ...FRAGPIPE_SAMPLES, all: PROTEIN_TABLES.fragPipe })).name).toBe('all');
    const labelled = FRAGPIPE_SAMPLES['GSM1/protein.tsv']
      .replace('Proteins\n', 'Proteins\t126\n')
      .replaceAll('\t\n', '\t\t50\n');
    expect((await problemOf({ ...FRAGPIPE_SAMPLES, 'GSM1/protein.tsv': labelled })).remedy).toMatch(/tmt-report/);
  });

  it("reads MaxQuant's ratios to a reference channel as linear, without that channel", async () => {
    const channels = [1, 2, 3].map((i) => `Reporter intensity corrected ${i} a`).join('|');
    const m = tsv(`Protein IDs|${channels}`, 'P1|1|0.25|2.5', 'P2|0|0|0', 'P3|1|0.5|0.75', 'P4|1|3.5|0.125');
    expect(await readWhole({ m })).toMatchObject({
      samples: ['2 a', '3 a'],
      scale: 'linear',
      unit: 'abundances',
      pending: undefined,
    });
  });

  it('does not take a MaxLFQ that was switched off for more samples', async () => {
    const m = tsv('Protein ID|a Intensity|b Intensity|a MaxLFQ Intensity|b MaxLFQ Intensity', 'P1|500|900|0|0');
    expect((await read({ m })).samples).toEqual(['a', 'b']);
  });

  it.each(['Protein.Group|Genes', 'Protein IDs|Reverse', 'Index|NumberPSM'])(
    'does not take the statistics that were added beside %s for samples',
    async (own) => {
      const m = tsv(`${own}|a1|a2|log2FC|p.value`, 'P1||500.5|900|0.8|0.01', 'P2||700.5|300|-1.2|0.2');
      expect((await read({ m })).samples).toEqual(['a1', 'a2']);
    },
  );

  it('leaves the zeros of any other table of genes', async () => {
    const { values } = await read({ m: tsv('Genes|a.raw|b.raw', 'g1|0|900', 'g2|70|80') }, { scale: 'counts' });
    expect(values[0]).toEqual([0, 900]);
  });
});

describe('Olink', () => {
  const NPX = { ids: GENES, samples: SAMPLES, values: LOGS };
  const plate = ['p0', 'p0', 'p0', 'p0', 'p1', 'p1'];

  it('reads the wide export without its footer and its controls', async () => {
    const study = await read({ npx: OLINK.wide });
    expect(study).toMatchObject({ ...NPX, scale: 'log2' });
    expect(study.sheet).toEqual({ plate });
    expect(study.said).toMatch(/footer.*\n.*"CONTROL_SAMPLE_AS 1".*\n.*warning for 1 sample: "GSM3"/);
  });

  it('reads the long export, with the columns that were added to it', async () => {
    const study = await read({ npx: OLINK.long });
    expect(study).toMatchObject({
      ...NPX,
      scale: 'relative',
      sheet: { plate, Site: expect.arrayContaining(['site 1']) },
    });
    expect(study.said).toMatch(/"PC1".*\n.*warning for 1 sample: "GSM3"/);
  });

  it('adds up files of other panels, and of other samples', async () => {
    const panel = await read({ a: OLINK.wide, b: OLINK.wide.replaceAll('OID0', 'OID1') });
    expect(panel).toMatchObject({ ids: [...GENES, ...GENES], samples: SAMPLES, values: [...LOGS, ...LOGS] });
    const samples = await read({ a: OLINK.long, b: OLINK.long.replaceAll('GSM', 'later') });
    expect(samples.values).toEqual(LOGS.map((logs) => [...logs, ...logs]));
  });

  it('takes concentrations as linear, and refuses raw cycles', async () => {
    // Intensities would have a floor of 1, which many concentrations lie below.
    expect(await read({ q: OLINK.wide.replace('NPX data', 'Quantified data') })).toMatchObject({
      scale: 'linear',
      unit: 'abundances',
    });
    expect((await problemOf({ q: OLINK.wide.replace('NPX data', 'Ct data') })).remedy).toBe('Export NPX.');
  });
});

it("reads a wide Olink table that lacks Olink's own ids", async () => {
  const m = OLINK.wide.replace(/^OlinkID.*\n/m, '').replaceAll('Olink', '');
  expect(await read({ m })).toMatchObject({ ids: GENES, samples: SAMPLES, values: LOGS, scale: 'log2' });
});
