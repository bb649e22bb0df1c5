import * as z from 'zod/mini';
import { ROLES } from '../files/input.ts';
import { DELIMITERS } from '../files/text/text-file.ts';

export const SCALES = ['log2', 'linear', 'counts', 'relative', 'log10', 'ln', 'ct'] as const;
/** Reading brings the last three to one of the others. */
export const WRITTEN_SCALES = [...SCALES, 'log10-ratios', 'ln-ratios', 'log2-counts'] as const;
export const PREPROCESSING = ['rma', 'mas5', 'dfw'] as const;
export const DECIMAL_MARKS = ['point', 'comma'] as const;
export const ORIENTATIONS = ['columns', 'rows'] as const;
export const COLLAPSE_RULES = ['highest', 'mean', 'sum'] as const;
export const COLLAPSE_KEYS = ['id', 'symbol'] as const;
export const REPEATS = ['average', 'separate'] as const;
export const COLUMN_ROLES = ['id', 'symbol', 'class', 'sample', 'annotation', 'empty'] as const;
export const USES = [...ROLES, 'tx2gene', 'unused'] as const;
export const CLASS_ORDERS = ['appearance', 'number'] as const;
export const HIDDEN_CELLS = ['keep', 'drop'] as const;
export const BLANK_CELLS = ['above', 'missing'] as const;

const names = () => z.optional(z.array(z.string()));

/** The choices that bear on one file. A column is given by its heading, or by its number from 1. */
const fileChoices = {
  delimiter: z.optional(z.enum(DELIMITERS)),
  decimal: z.optional(z.enum(DECIMAL_MARKS)),
  /** 0 for a table with no header. */
  headerLine: z.optional(z.int().check(z.nonnegative())),
  samplesIn: z.optional(z.enum(ORIENTATIONS)),
  /** The role of each column of the matrix. Corrections to single columns overrule it. */
  columnRoles: z.optional(z.array(z.enum(COLUMN_ROLES))),
  scale: z.optional(z.enum(WRITTEN_SCALES)),
  /** Whether samples with repeated headings are named by the merged heading above them too. */
  joinHeadings: z.optional(z.boolean()),
  /** Whether tables that each hold some of the samples are one matrix. */
  join: z.optional(z.boolean()),
  /** Whether transcripts are summed to genes, where their genes are known. */
  sumTranscripts: z.optional(z.boolean()),
  /** Whether estimated counts are corrected for the lengths of transcripts. */
  lengthCorrection: z.optional(z.boolean()),
  /** Whether a CLS file's first class is that of the first sample, or that of the label 0. */
  classOrder: z.optional(z.enum(CLASS_ORDERS)),
  /** Proteins: keep those that the search engine marked as contaminants. */
  keepContaminants: z.optional(z.boolean()),
  /** Samples and the sheet's columns go by their whole headings or their files, as in the analyses of format 1. */
  wholeHeadings: z.optional(z.boolean()),
  /** qPCR: whether wells of one name on several plates are one sample, or a sample a plate. */
  repeats: z.optional(z.enum(REPEATS)),
  /** GEO: the platform to read, of a series that has several. */
  platform: z.optional(z.string()),
  /** The sample sheet's column of sample names. */
  sheetIdColumn: z.optional(z.string()),
  /** Whether the sheet's merged cells are filled, its thousands marks dropped, and "P9" and "P 09" are one patient. */
  tidySheet: z.optional(z.boolean()),
  /** Whether the blank cells of a column of the sheet repeat the cell above. */
  blanks: z.optional(z.array(z.strictObject({ column: z.string(), are: z.enum(BLANK_CELLS) }))),
  /** Samples joined to a row of the sheet, by the name that the row has. */
  matches: z.optional(z.array(z.strictObject({ sample: z.string(), row: z.string() }))),
  /** The annotation file's column of symbols. */
  annotationSymbolColumn: z.optional(z.string()),
};

const settledFileSchema = z.strictObject({ file: z.string(), use: z.enum(USES), reading: z.strictObject(fileChoices) });

/** The user's corrections to how the files are read. Whatever is left unset is decided from the content. */
export const readingSchema = z.strictObject({
  /** What a file is, by its name or the end of its path. */
  uses: z.optional(z.array(z.strictObject({ file: z.string(), use: z.enum(USES) }))),
  /** The worksheet that holds the matrix. */
  worksheet: z.optional(z.string()),
  /** What becomes of a worksheet's hidden rows and columns. */
  hidden: z.optional(z.enum(HIDDEN_CELLS)),
  ...fileChoices,
  idColumn: z.optional(z.string()),
  symbolColumn: z.optional(z.string()),
  annotationColumns: names(),
  sampleColumns: names(),
  /** Spellings of a missing value, besides the usual ones. */
  missing: names(),
  /** Whether zeros that lie far from the other values are measurements. */
  keepZeros: z.optional(z.boolean()),

  /** How CEL files become a matrix. */
  preprocess: z._default(z.enum(PREPROCESSING), 'rma'),
  /** Whether ids that are whole numbers are Entrez ids. Unset, they are if their heading or they themselves show it. */
  entrez: z.optional(z.boolean()),
  /** False to leave Ensembl and Entrez ids without symbols. */
  builtInSymbols: z.optional(z.boolean()),
  /** How features that share an id, or a symbol, become one. Unset keeps them all. */
  collapse: z.optional(z.enum(COLLAPSE_RULES)),
  collapseBy: z.optional(z.enum(COLLAPSE_KEYS)),

  /** How a saved analysis read each file. This takes the place of inference, and gives way to corrections. */
  settled: z.optional(z.array(settledFileSchema)),
});

export type SettledFile = z.output<typeof settledFileSchema>;
export type Reading = z.output<typeof readingSchema>;
/** Arrays are preprocessed together, so the samples that the user excluded must be known when reading them. */
export type StudyReading = Reading & { excluded?: readonly string[] | undefined };
export type FileChoices = SettledFile['reading'];
export type Blanks = NonNullable<Reading['blanks']>[number];
export type WrittenScale = (typeof WRITTEN_SCALES)[number];
export type DecimalMark = (typeof DECIMAL_MARKS)[number];
export type Orientation = (typeof ORIENTATIONS)[number];
export type Use = (typeof USES)[number];

/** What a saved analysis did wherever it records no choice. */
const UNRECORDED = {
  joinHeadings: false,
  sumTranscripts: false,
  classOrder: 'number',
  hidden: 'keep',
  tidySheet: false,
} as const;

/** The reading of one file: the user's corrections, laid over what a saved analysis settled for it. */
export function readingOf(part: { settled?: SettledFile | undefined } | undefined, reading: Reading): Reading {
  const settled = part?.settled?.reading;
  if (!settled) return reading;
  const corrections = Object.fromEntries(Object.entries(reading).filter(([, value]) => value !== undefined));
  const merged: Reading = { ...UNRECORDED, ...settled, ...corrections, preprocess: reading.preprocess };
  const isSameTable = (['delimiter', 'headerLine', 'samplesIn'] as const).every((key) => merged[key] === settled[key]);
  const byHand = reading.matches ?? [];
  const kept = settled.matches?.filter(({ row }) => !byHand.some((match) => match.row === row)) ?? [];
  return {
    ...merged,
    columnRoles: isSameTable ? merged.columnRoles : reading.columnRoles,
    matches: [...kept, ...byHand],
    blanks: [...(settled.blanks ?? []), ...(reading.blanks ?? [])],
  };
}
