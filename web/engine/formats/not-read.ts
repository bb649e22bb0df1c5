// Files that hold no data, or hold it in a way that foldrank does not read.
import { hasSignature } from '../files/bytes/chunks.ts';
import { baseName } from '../files/input.ts';
import type { Content, Format } from './format.ts';

const NOTES =
  /^(read.?me|licen[cs]e|changelog|citation|md5|sha\d+|filelist|manifest)|\.(md|rmd|qmd|r|py|sh|log|json|ya?ml|html?|xml|svg|ipynb|summary|md5|pdf|fa|fas|fasta)$|\.idf(\.txt)?$/i;

export const notes: Format = {
  name: 'Notes',
  recognise: ({ name }) => (NOTES.test(baseName(name)) ? { kind: 'notes' } : undefined),
};

const REFUSED: [signature: string, format: string, remedy: string][] = [
  [
    '\xd0\xcf\x11\xe0',
    'a legacy Excel workbook (.xls), or one with a password',
    'Open it in Excel and save as .xlsx, with no password.',
  ],
  ['PK\x03\x04', 'an office document other than an Excel workbook', 'Save it as .xlsx or CSV.'],
  ['\x89HDF', 'an HDF5 file', 'Export the matrix as GCT or as tab-separated text.'],
  ['RD', 'an R data file', 'Write the matrix out from R with write.csv.'],
  ['X\n\0\0', 'an R data file', 'Write the matrix out from R with write.csv.'],
  ['IDAT', 'an Illumina IDAT file', 'Export a probe profile from GenomeStudio.'],
  ['BZh', 'packed with bzip2', 'Unpack it first.'],
  ['\xfd7zXZ', 'packed with xz', 'Unpack it first.'],
  ['7z\xbc\xaf', 'a 7-Zip archive', 'Unpack it first.'],
  ['Rar!', 'a RAR archive', 'Unpack it first.'],
];

export const unreadable = (cause: string, remedy?: string): Content => ({
  kind: 'unreadable',
  label: 'Not readable',
  problem: { cause, remedy },
});

/** DIA-NN and Olink write one beside the text that can be read. */
const PARQUET: Content = {
  kind: 'notes',
  label: 'Parquet',
  problem: {
    cause: 'The file is a Parquet table, which foldrank does not read.',
    remedy: "Give DIA-NN's pg_matrix.tsv, or export the table as CSV.",
  },
};

export const refused: Format = {
  name: 'Not readable',
  recognise({ text: { bytes: head } }) {
    if (head.length === 0) return unreadable('The file is empty.');
    if (hasSignature(head, '%%MatrixMarket'))
      return unreadable(
        'The file is a sparse matrix, which foldrank does not read.',
        'Sum the cells of each sample, and save those counts as a table.',
      );
    if (hasSignature(head, 'PAR1\x15')) return PARQUET;
    if (!head.subarray(0, 4096).some((byte) => byte < 9)) return undefined;
    const [, format, remedy] = REFUSED.find(([signature]) => hasSignature(head, signature)) ?? [];
    return format
      ? unreadable(`The file is ${format}, which foldrank does not read.`, remedy)
      : unreadable(
          'The file is neither UTF-8 text nor another format that foldrank reads.',
          'If it is a table, save it as "CSV UTF-8" or as .xlsx.',
        );
  },
};
