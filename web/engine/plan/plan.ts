// How the files were understood, for the user to check and correct. Plain data.
import { type Problem, ProblemError } from '../base/problem.ts';
import type { COLUMN_ROLES, DecimalMark, Delimiter, Orientation, Use } from './reading.ts';

export interface FileReport {
  /** For a member of an archive or a worksheet, the path through its container. */
  name: string;
  /** The key of the input file that holds it. */
  fileKey: string;
  use: Use;
  format: string;
  /** Why it is not used. */
  reason?: string | undefined;
}

export type ColumnRole = (typeof COLUMN_ROLES)[number];

export interface Column {
  /** As typed. */
  heading: string;
  role: ColumnRole;
}

/** The matrix file as text. */
export interface TableReport {
  delimiter: Delimiter;
  decimal: DecimalMark;
  /** 0 when there is no header. */
  headerLine: number;
  samplesIn: Orientation;
  columns: Column[];
  preview: { line: number; cells: string[] }[];
}

export interface MatrixReport {
  format?: string | undefined;
  table?: TableReport | undefined;
  /** Why the values are taken to be on their scale. */
  scaleReason?: string | undefined;
}

export interface SheetReport {
  file: string;
  headings: string[];
  /** The heading of the sample names; undefined for a file that has none. */
  idColumn: string | undefined;
  /** False if the sheet had to be turned, or given a header. */
  isAsWritten: boolean;
  /** For each sample of the dataset, the name of its row as typed. */
  matched: (string | undefined)[];
  /** Names in the sheet that belong to no sample. */
  spare: string[];
}

export interface AnnotationReport {
  file: string;
  headings: string[];
  symbolColumn: string;
}

export interface ListReport {
  file: string;
  role: 'true' | 'false';
  entries: number;
  features: number;
  absent: string[];
}

/** A problem that the user settles by choosing, so that the files stay open meanwhile. */
export class Question extends ProblemError {
  /** The table in question, as far as it was understood. */
  table: TableReport | undefined;

  constructor(problem: Problem, remedies = problem.remedies) {
    super(remedies ? { ...problem, remedies } : problem);
  }
}

/**
 * A fault that a correction may cure. It is thrown if there are earlier results to keep, and otherwise
 * waits like a question, with the files open.
 */
export class Fault extends Question {}
