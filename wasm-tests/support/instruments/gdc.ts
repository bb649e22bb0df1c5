// The study as a download from the GDC.
import { COUNTS, GROUPS, gene, SAMPLES, text } from './study.ts';

const gdcFile = (i) => `0f${i}e-77.rna_seq.augmented_star_gene_counts.tsv`;
/** The fourth sample was sequenced twice. */
export const GDC = {
  ...Object.fromEntries(
    SAMPLES.map((_, i) => [
      gdcFile(i),
      text([
        ['gene_id', 'gene_name', 'unstranded', 'stranded_first', 'stranded_second', 'tpm_unstranded'],
        ...COUNTS.map((counts, row) => [`ENSG0${row}`, gene(row), counts[i], 3, 4, 1.5]),
      ]),
    ]),
  ),
  'gdc_sample_sheet.tsv': text([
    ['File ID', 'File Name', 'Sample ID', 'Sample Type'],
    ...SAMPLES.map((_, i) => [`id${i}`, gdcFile(i), SAMPLES[i === 5 ? 3 : i], GROUPS[i]]).reverse(),
  ]),
};
