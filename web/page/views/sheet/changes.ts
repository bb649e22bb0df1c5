// The sheet editor's changes, as settings.
import { tsvParseRows } from 'd3-dsv';
import type { Settings } from '../../../engine/analysis/settings.ts';
import { findNamed } from '../../../engine/base/named.ts';
import type { SheetColumn } from '../../../engine/read/study.ts';
import type { CellEdit } from '../../../engine/sheet/edits.ts';
import { snapshot, updateSettings } from '../../state/study.ts';

const placeOf = ({ sample, column }: CellEdit): string => JSON.stringify([sample, column]);

function lay(draft: Settings, cells: CellEdit[]): void {
  draft.sheet.cells = [...new Map([...draft.sheet.cells, ...cells].map((cell) => [placeOf(cell), cell])).values()];
}

export const setCells = (cells: CellEdit[]) => updateSettings((draft) => lay(draft, cells));

export const cellsOf = (samples: string[], { name, values }: SheetColumn): CellEdit[] =>
  samples.map((sample, i) => ({ sample, column: name, value: values[i] ?? '' }));

/** Giving a level the name of another merges the two. The comparison keeps its direction, and a group its colour. */
export function renameLevel(samples: string[], column: SheetColumn, from: string, to: string) {
  const { grouping, comparison } = snapshot.value ?? {};
  const renamed = (name: string): string => (name === from ? to : name);
  return updateSettings((draft) => {
    lay(
      draft,
      cellsOf(samples, column).flatMap((cell) => (cell.value === from ? [{ ...cell, value: to }] : [])),
    );
    if (grouping?.column !== column.name) return;
    const isMerged = column.values.includes(to);
    const isPinned = draft.comparison.a !== undefined || (!isMerged && comparison?.levels.length === 2);
    const [a, b] = [comparison?.a.name, comparison?.b.name].map((name) =>
      isPinned && name ? renamed(name) : undefined,
    );
    const areLevels = [a, b].every((name) => name === to || column.values.includes(name)) && to !== '' && a !== b;
    Object.assign(draft.comparison, areLevels ? { a, b } : { a: undefined, b: undefined });
    for (const move of draft.comparison.moved ?? []) move.level = renamed(move.level);
    if (isMerged) return;
    draft.display.groupOrder = draft.display.groupOrder.map(renamed);
    for (const chosen of draft.display.colours) chosen.group = renamed(chosen.group);
  });
}

/**
 * Cells copied from a spreadsheet. Rows that start with samples' names go to those samples, in whatever order, and
 * a row of headings above them names their columns. Anything else fills down and across from the cell pasted into.
 */
export function pastedCells(
  text: string,
  samples: string[],
  sheet: SheetColumn[],
  at: { row: number; column: number },
): CellEdit[] {
  const rows = tsvParseRows(text.replace(/[\r\n]+$/, ''));
  const named = samples.map((name) => ({ name }));
  const sampleOf = ([name = '']: string[]): string | undefined => findNamed(named, name)?.name;
  const [first = []] = rows;
  const isByName = first.length > 1 && 2 * rows.filter(sampleOf).length >= rows.length;
  const headings = isByName && !sampleOf(first) ? first.slice(1).map((heading) => heading.trim()) : undefined;
  const columnAt = (j: number): string | undefined =>
    headings
      ? (findNamed(sheet, headings[j] ?? '')?.name ?? headings[j])
      : (sheet[at.column + j]?.name ?? `column ${at.column + j + 1}`);
  return rows.flatMap((row, i) => {
    const sample = isByName ? sampleOf(row) : samples[at.row + i];
    return row.slice(Number(isByName)).flatMap((value, j) => {
      const column = columnAt(j);
      return sample && column ? [{ sample, column, value: value.trim() }] : [];
    });
  });
}
