import type { Row } from '../files/text/text-file.ts';
import type { Column } from '../plan/plan.ts';
import type { Delimiter } from '../plan/reading.ts';
import type { SheetColumn } from '../read/study.ts';

/** Where a matrix file keeps its parts. Each format makes one, and one reader follows it. */
export interface Layout {
  format: string;
  delimiter: Delimiter;
  /** 0 when there is no header. */
  headerLine: number;
  /** The line on which the features start. */
  firstLine: number;
  columns: Column[];
  /** The first rows of features. */
  rows: Row[];
  /** What the file says about its columns, with one value for each column of any role. */
  attributes: SheetColumn[];
  /** The first cell of the line that ends the table. */
  endMarker?: string | undefined;
  /** The number of features that the file says it has. */
  statedRows?: number | undefined;
  /** What the format says of the values. */
  holds?: 'counts' | 'estimated counts' | 'intensities' | 'log ratios' | undefined;
  /** How the format spells a missing value, besides the usual ways. */
  missing?: string[] | undefined;
  /** Set for a table in no particular format, which may have its samples in rows. */
  free?: boolean | undefined;
}

export function columnsWith({ columns }: Pick<Layout, 'columns'>, ...roles: Column['role'][]): number[] {
  return columns.flatMap(({ role }, index) => (roles.includes(role) ? [index] : []));
}

/** Rows of labels above the features, such as "group A A B B". */
export function attributesFrom(rows: Row[]): SheetColumn[] {
  return rows.map(({ cells }) => ({ name: cells[0]?.replace(/^#\s*/, '') || 'label', values: cells }));
}
