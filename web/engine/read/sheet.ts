// One list of columns from the sample sheets and from what came with the matrix.
import { group, range } from 'd3-array';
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

/** One list may be in several files, which have the same headings, and no sample in common. */
export interface SheetList {
  parts: SheetPlan[];
  /** The places of the samples that it has a row for. */
  samples: Set<number>;
}

export function listsOf(sheets: SheetPlan[]): SheetList[] {
  const lists: (SheetList & { key: string | undefined })[] = [];
  for (const sheet of sheets) {
    const headings = sheet.headings.filter(Boolean).map((heading) => heading.toLowerCase());
    const key = sheet.choices.tidySheet ? headings.sort().join('\t') : undefined;
    const own = range(sheet.matched.length).filter((i) => sheet.matched[i] !== undefined);
    const list = lists.find(
      (other) => key !== undefined && other.key === key && !own.some((i) => other.samples.has(i)),
    );
    if (!list) lists.push({ parts: [sheet], samples: new Set(own), key });
    list?.parts.push(sheet);
    for (const i of own) list?.samples.add(i);
  }
  return lists;
}

/** Under the name of the list's first file. */
function columnsOfList({ parts }: SheetList): { columns: SheetColumn[]; file: string } {
  const [columns = [], ...others] = parts.map(columnsIn);
  for (const column of columns) {
    for (const other of others) {
      const further = findNamed(other, column.name)?.values;
      column.values = column.values.map((value, i) => value ?? further?.[i]);
    }
  }
  return { columns, file: parts[0]?.file ?? '' };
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
    mergeColumns([...listsOf(sheets).map(columnsOfList), { columns: matrix.sheet, file: name }]),
  );
}
