// What each file is and how it is laid out, with the evidence. Inference makes a Plan, and reading follows it.
import type { Finding } from '../base/finding.ts';
import type { Problem } from '../base/problem.ts';
import type { Delimiter, TextRow } from '../files/text/text-file.ts';
import type { COLUMN_ROLES, FileChoices, Reading, SettledFile, StudyReading, Use, WrittenScale } from './reading.ts';

/** A column of the sample sheet, with a value for each sample. */
export interface SheetColumn {
  name: string;
  values: (string | undefined)[];
}

/** The column that says which of several joined tables held each sample. */
export const TABLE_COLUMN = 'joined table';

export interface FilePlan {
  /** For a member of an archive or a worksheet, the path through its container. */
  name: string;
  key: string;
  /** The key of the input file that holds it. */
  fileKey: string;
  use: Use;
  format: string;
  /** Why it has this use, unless its format says. */
  reason: string;
}

export type ColumnRole = (typeof COLUMN_ROLES)[number];

export interface Column {
  /** As typed. */
  heading: string;
  role: ColumnRole;
  /** The sample's name, where that is not the heading. Empty if the file's own name is the sample's. */
  name?: string | undefined;
}

/** What a format says of its values. */
export type Holding = 'counts' | 'estimated counts' | 'intensities' | 'ratios' | 'log ratios' | 'log10 ratios';

/** Where a table of values keeps its parts. */
export interface Layout extends Pick<FileChoices, 'decimal' | 'samplesIn' | 'joinHeadings'> {
  delimiter: Delimiter;
  /** 0 when there is no header. */
  headerLine: number;
  /** The line on which the features start. */
  firstLine: number;
  columns: Column[];
  /** The first rows of features. */
  rows: TextRow[];
  /** What the file says of its samples, with a value for each column of any role. */
  sheet?: SheetColumn[] | undefined;
  /** The same, for what the instrument recorded of each lane or array. */
  attributes?: SheetColumn[] | undefined;
  /** The first cell of the line that ends the table. */
  endMarker?: string | undefined;
  /** Set if a row may stop before its last cells. */
  isRagged?: boolean | undefined;
  /** The number of features that the file says it has. */
  statedRows?: number | undefined;
  holds?: Holding | undefined;
  /** How the format spells a missing value, besides the usual ways. */
  missing?: string[] | undefined;
  /** Set for a table in no particular format, which may have its samples in rows. */
  free?: boolean | undefined;
}

export function columnsWith({ columns }: Pick<Layout, 'columns'>, ...roles: ColumnRole[]): number[] {
  return columns.flatMap(({ role }, index) => (roles.includes(role) ? [index] : []));
}

/** Where a table has its transcripts, their genes, and perhaps the genes' symbols. */
export interface GeneTable extends Pick<Layout, 'delimiter' | 'firstLine'> {
  columns: number[];
}

export interface MatrixPlan extends Pick<Reading, 'collapse' | 'collapseBy' | 'entrez' | 'builtInSymbols'> {
  name: string;
  format: string;
  files: { key: string; layout?: Layout | undefined }[];
  /** The settings that the format's own reader follows. */
  options: Partial<StudyReading> & { tx2gene?: GeneTable | undefined };
  /** Unset if the values could not be read. */
  scale?: WrittenScale | undefined;
  /** Set where the files say what the values are: an array's signals, abundances such as TPM, or raw Ct values. */
  unit?: 'intensities' | 'abundances' | 'cycles' | undefined;
}

/** A sheet with a row a sample, however it was written. A column with no name does not describe the samples. */
export interface SheetTable {
  headings: string[];
  rows: TextRow[];
  names?: (string | undefined)[] | undefined;
  /** Set if the file has no sample names, and follows the order of the matrix. */
  byPosition?: boolean | undefined;
}

export interface SheetPlan extends SheetTable {
  file: string;
  /** The column of sample names. */
  idColumn: number;
  /** For each sample of the dataset, the name of its row as typed. */
  matched: (string | undefined)[];
  /** Set for a sheet of patients: the column of another sheet through which it is joined. */
  through?: string | undefined;
  /** Names in the sheet that belong to no sample. */
  spare: string[];
  /** What was made of cells that were not typed in full, or alike. */
  tidyings: Finding[];
  choices: FileChoices;
}

export interface AnnotationPlan extends Pick<Layout, 'delimiter' | 'firstLine' | 'endMarker'> {
  key: string;
  file: string;
  headings: string[];
  idColumn: number;
  symbolColumn: string;
}

export interface ListPlan {
  file: string;
  role: 'true' | 'false';
  entries: string[];
}

/** Plain data. All that is in it can be read, so it stops short where a file has a fault. */
export interface Plan {
  files: FilePlan[];
  matrix?: MatrixPlan | undefined;
  sheets: SheetPlan[];
  annotation?: AnnotationPlan | undefined;
  lists: ListPlan[];
  /** What else was decided: each with its evidence as the text, and its alternatives as remedies. */
  decisions: Finding[];
  notices: Finding[];
  /** What the user must supply or answer before an analysis can start. Always set when there is no matrix. */
  pending?: Problem | undefined;
}

/** The plan as a saved analysis keeps it: every choice, and nothing from the files. */
export function settle({ files, matrix, sheets, annotation }: Plan): SettledFile[] {
  const { preprocess: _, excluded: __, tx2gene: ___, ...options } = matrix?.options ?? {};
  const layouts = new Map(matrix?.files.map(({ key, layout }) => [key, layout]));
  const choicesFor = ({ key, name, use }: FilePlan): FileChoices => {
    if (use === 'samples') return sheets.find(({ file }) => file === name)?.choices ?? {};
    if (use === 'annotation') return { annotationSymbolColumn: annotation?.symbolColumn };
    const { delimiter, decimal, headerLine, samplesIn, joinHeadings, columns } = layouts.get(key) ?? {};
    const table = {
      delimiter,
      decimal,
      headerLine,
      samplesIn,
      joinHeadings,
      columnRoles: columns?.map(({ role }) => role),
    };
    return use === 'matrix' ? { scale: matrix?.scale, ...table, ...options } : {};
  };
  return files.map((file) => ({ file: file.name, use: file.use, reading: choicesFor(file) }));
}
