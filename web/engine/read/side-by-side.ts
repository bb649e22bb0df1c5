// Two tables that were pasted side by side are one matrix only if their rows are in the same order.
import { columnsWith, type Layout } from '../plan/plan.ts';

/** A row with one id in the column of ids, and another in a further one. */
export interface Slip {
  column: number;
  id: string;
  other: string;
}

/** Columns between the samples that are headed as the ids are, but for the number that R or a spreadsheet adds. */
export function furtherIds(layout: Layout): number[] {
  const stem = (column = -1) => layout.columns[column]?.heading.toLowerCase().replace(/[._ ]+\d+$/, '');
  const [samples, id] = [columnsWith(layout, 'sample'), stem(columnsWith(layout, 'id')[0])];
  return columnsWith(layout, 'annotation', 'symbol').filter(
    (column) => stem(column) === id && column > Number(samples[0]) && column < Number(samples.at(-1)),
  );
}

/** Undefined too for a column that proves to hold something other than these ids. */
export function firstSlip(ids: string[], column: number, cells: string[]): Slip | undefined {
  const row = cells.findIndex((cell, i) => cell && cell.toLowerCase() !== ids[i]?.toLowerCase());
  if (row < 0) return undefined;
  const [known, filled] = [new Set(ids), cells.filter(Boolean)];
  const areIds = 2 * filled.filter((cell) => known.has(cell)).length > filled.length;
  return areIds ? { column, id: ids[row] ?? '', other: cells[row] ?? '' } : undefined;
}
