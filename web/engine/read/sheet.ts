// One list of columns from the sample sheets and from what came with the matrix.
import { group } from 'd3-array';
import type { Finding } from '../base/finding.ts';
import { keyOf } from '../base/memo.ts';
import { findNamed } from '../base/named.ts';
import { ProblemError } from '../base/problem.ts';
import { quoted } from '../base/text.ts';
import { baseName } from '../files/input.ts';
import type { SheetColumn, SheetPlan, SheetTable } from '../plan/plan.ts';
import { tidyColumn } from './levels.ts';
import type { Context, KeptMatrix } from './matrix.ts';

const OF_A_RUN = /fastq|^(run|lane|bam|file|read_?[12])/i;

/** A sample may have a row for each of its files or lanes, but in all else they must agree. A patient's rows may differ. */
function cellOf(
  rows: SheetTable['rows'],
  column: number,
  heading: string,
  name: string | undefined,
  mayDiffer: boolean,
): string | undefined {
  const [first, ...rest] = rows;
  const other = rest.find(
    ({ cells }) => (cells[column] ?? '').toLowerCase() !== (first?.cells[column] ?? '').toLowerCase(),
  );
  if (!other) return first?.cells[column];
  if (mayDiffer || OF_A_RUN.test(heading)) return undefined;
  throw new ProblemError({
    cause: `${quoted(name ?? '')} is also on line ${first?.line}, with another value for ${quoted(heading)}.`,
    remedy: 'Keep one row for each sample.',
    line: other.line,
  });
}

export function columnsIn({ headings, names, rows, idColumn, matched, through }: SheetPlan): SheetColumn[] {
  const rowsByName = group(rows, ({ cells }): string | undefined => cells[idColumn] ?? '');
  return (names ?? headings.map((heading, i) => heading || `column ${i + 1}`)).flatMap((name, column) =>
    name === undefined || column === idColumn
      ? []
      : [
          {
            name,
            values: matched.map((row) => cellOf(rowsByName.get(row) ?? [], column, name, row, through !== undefined)),
          },
        ],
  );
}

/** Whether two sheets are one list in two files: they have the same headings, and no sample in common. */
export function areOneList(a: SheetPlan, b: SheetPlan): boolean {
  const headingsOf = ({ headings }: SheetPlan): string =>
    headings
      .filter(Boolean)
      .map((heading) => heading.toLowerCase())
      .sort()
      .join('\t');
  const areApart = a.matched.every((row, i) => row === undefined || b.matched[i] === undefined);
  return [a, b].every(({ choices }) => choices.tidySheet) && areApart && headingsOf(a) === headingsOf(b);
}

/** The columns of each list, under the name of its first file. */
function listsIn(sheets: SheetPlan[]): { columns: SheetColumn[]; file: string }[] {
  const lists: { parts: SheetPlan[]; columns: SheetColumn[]; file: string }[] = [];
  for (const sheet of sheets) {
    const columns = columnsIn(sheet);
    const list = lists.find(({ parts }) => parts.every((part) => areOneList(part, sheet)));
    if (!list) lists.push({ parts: [sheet], columns, file: sheet.file });
    list?.parts.push(sheet);
    for (const column of list?.columns ?? []) {
      const further = findNamed(columns, column.name)?.values;
      column.values = column.values.map((value, i) => value ?? further?.[i]);
    }
  }
  return lists;
}

/** A repeat is dropped, and a namesake that differs is renamed. */
function mergeColumns(sources: { columns: SheetColumn[]; file: string }[]) {
  const notices: Finding[] = [];
  const columns: SheetColumn[] = [];
  const byName = new Map<string, SheetColumn>();
  for (const source of sources) {
    for (const tidied of source.columns.map(tidyColumn)) {
      const { name, values } = tidied.column;
      const namesake = byName.get(name.toLowerCase());
      if (values.every((value) => value === undefined) || namesake?.values.every((value, i) => value === values[i]))
        continue;
      const renamed = namesake && `${name} (${baseName(source.file)})`;
      if (renamed)
        notices.push({
          level: 'warning',
          text: `Two columns called ${quoted(name)} differ. The later is now called ${quoted(renamed)}.`,
        });
      if (!namesake) byName.set(name.toLowerCase(), tidied.column);
      columns.push({ name: renamed ?? name, values });
      notices.push(...tidied.notices);
    }
  }
  return { columns, notices };
}

export function readSheets({ memo }: Context, sheets: SheetPlan[], matrix: KeptMatrix, name: string) {
  return memo.get(['sheet', keyOf(matrix), sheets.map(keyOf)], () =>
    mergeColumns([...listsIn(sheets), { columns: matrix.sheet, file: name }]),
  );
}
