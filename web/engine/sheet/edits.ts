// The user's corrections to the sample sheet. They are settings, and lie on top of a study that never changes.
import * as z from 'zod/mini';
import type { Finding } from '../base/finding.ts';
import { findNamed, requireNamed } from '../base/named.ts';
import { counted, listed, quoted } from '../base/text.ts';
import type { SheetColumn } from '../plan/plan.ts';

export const sheetSchema = z.strictObject({
  /** An empty value clears its cell, and a column that the sheet lacks is added. The last word on a cell holds. */
  cells: z._default(z.array(z.strictObject({ sample: z.string(), column: z.string(), value: z.string() })), []),
});

export type CellEdit = z.output<typeof sheetSchema>['cells'][number];

export function editedSheet(
  samples: readonly string[],
  sheet: SheetColumn[],
  cells: readonly CellEdit[],
): SheetColumn[] {
  if (cells.length === 0) return sheet;
  const columns = sheet.map((column) => ({ ...column, values: [...column.values] }));
  const named = samples.map((name, at) => ({ name, at }));
  const places = new Map(named.map(({ name, at }) => [name, at]));
  for (const { sample, column: name, value } of cells) {
    const column = findNamed(columns, name) ?? { name, values: samples.map(() => undefined) };
    if (!columns.includes(column)) columns.push(column);
    column.values[places.get(sample) ?? requireNamed(named, sample, 'sample').at] = value.trim() || undefined;
  }
  return columns;
}

export function editFindings(cells: readonly CellEdit[]): Finding[] {
  if (cells.length === 0) return [];
  const columns = [...new Set(cells.map(({ column }) => quoted(column)))];
  const text = `In the sample sheet, ${counted(cells.length, 'cell was', 'cells were')} set by hand, under ${listed(columns)}.`;
  return [{ kind: 'sheet-edits', level: 'info', text, isStep: true }];
}
