// Joins a sheet's rows to the samples, by name and never by position.
import { greatest, group, range } from 'd3-array';
import { type Notice, ProblemError } from '../../base/problem.ts';
import { counted, listed, quoted } from '../../base/text.ts';
import { countMatches, type Matches, matchNames, matchParts } from '../../files/names.ts';
import { columnNamed, columnReference } from '../../files/text/columns.ts';
import { namesIds, namesSamples } from '../../formats/headings.ts';
import { Question, type SheetReport } from '../../plan/plan.ts';
import type { Reading } from '../../plan/reading.ts';
import type { SheetColumn } from '../study.ts';
import { type SheetTable, sdrfNames, stacked, turnedOver, withoutHeader } from './table.ts';

export interface JoinedSheet {
  columns: SheetColumn[];
  report: SheetReport;
  notices: Notice[];
}

interface Join {
  table: SheetTable;
  column: number;
  /** The column's distinct cells, which `matches` index. */
  names: string[];
  matches: Matches;
}

/** The names that the samples go by: their own, and any others, such as GEO's titles. */
export type SampleNames = [own: string[], ...others: string[][]];

function joinsOf(table: SheetTable, columns: number[], samples: SampleNames, match: typeof matchNames): Join[] {
  return columns.flatMap((column) => {
    const names = [...new Set(table.rows.map(({ cells }) => cells[column] ?? ''))].filter(Boolean);
    return samples.map((known) => ({ table, column, names, matches: match(known, names) }));
  });
}

const scoreOf = ({ matches, table, column }: Join): number =>
  countMatches(matches) + (namesSamples(table.headings[column]) ? 0.5 : 0);

const isRowNumbers = ({ table, column, names }: Join): boolean =>
  !namesSamples(table.headings[column]) && names.every((name, row) => Number(name) === Number(names[0]) + row);

/** Row numbers fit every numbered sample, so they can outscore the true names when one of those is missing. */
function isRival(join: Join, best: Join): boolean {
  if (join.table !== best.table) return false;
  const isPlausible =
    namesIds(join.table.headings[join.column]) &&
    join.names.length === join.table.rows.length &&
    2 * scoreOf(join) > scoreOf(best);
  return scoreOf(join) === scoreOf(best) || (isPlausible && isRowNumbers(best));
}

/** Samples called 1, 2 and 3 match a column of row numbers as well as their own. */
function requireOneReading(file: string, best: Join, joins: Join[]): void {
  const rowsOf = ({ table, column, names, matches }: Join): string =>
    matches.map((match) => table.rows.findIndex(({ cells }) => cells[column] === names[match ?? -1])).join();
  const rivals = joins.filter((join) => isRival(join, best));
  if (countMatches(best.matches) < 2 || rivals.length < 2 || new Set(rivals.map(rowsOf)).size < 2) return;
  const columns = rivals.map(({ table, column }) => columnReference(table.headings, column));
  throw new Question(
    {
      file,
      cause: `The sample names could be in any of the sheet's columns ${listed(columns.map(quoted))}, which give them different rows.`,
      remedy: 'Choose the column.',
    },
    columns.map((column) => ({ label: `They are in column ${column}`, set: { 'reading.sheetIdColumn': column } })),
  );
}

/** Whether each column lists the samples of one group: all name samples, and no two the same one. */
function listsGroups(table: SheetTable, joins: Join[], sampleCount: number): boolean {
  const fitting = joins.filter((join) => join.table === table && countMatches(join.matches) > 0);
  const columnsNaming = (sample: number): number =>
    new Set(fitting.filter(({ matches }) => matches[sample] !== undefined).map(({ column }) => column)).size;
  const headed = table.headings.filter(Boolean);
  return (
    headed.length > 1 &&
    !headed.some(namesIds) &&
    new Set(fitting.map(({ column }) => column)).size === headed.length &&
    range(sampleCount).every((sample) => columnsNaming(sample) < 2)
  );
}

function bestJoin(
  file: string,
  table: SheetTable,
  samples: SampleNames,
  idColumn: string | undefined,
): Join | undefined {
  const columns = idColumn === undefined ? [...table.headings.keys()] : [columnNamed(table.headings, idColumn)];
  const enough = Math.max(2, Math.min(samples[0].length, table.rows.length + 1) / 2);
  let joins = joinsOf(table, columns, samples, matchNames);
  const isSettled = (): boolean => joins.some(({ matches }) => countMatches(matches) >= enough);
  if (!isSettled()) joins = joins.concat(joinsOf(table, columns, samples, matchParts));
  if (!isSettled() && idColumn === undefined) joins.push(...joinsOf(turnedOver(table), [0], samples, matchNames));
  const best = greatest(joins, scoreOf);
  if (best && idColumn === undefined && listsGroups(table, joins, samples[0].length))
    return greatest(joinsOf(stacked(table), [0], samples, matchNames), scoreOf);
  if (best?.table !== table) return best;
  requireOneReading(file, best, joins);
  const headless = joinsOf(withoutHeader(table), [best.column], samples, matchNames);
  return greatest([best, ...headless], (join) => countMatches(join.matches));
}

function matchByHand({ names, matches }: Join, samples: string[], pairs: Reading['matches'] = []): Matches {
  const wanted = new Map(
    pairs.filter(({ row }) => names.includes(row)).map(({ sample, row }) => [sample, names.indexOf(row)]),
  );
  const taken = new Set<number | undefined>(wanted.values());
  return samples.map((sample, i) => wanted.get(sample) ?? (taken.has(matches[i]) ? undefined : matches[i]));
}

const OF_A_RUN = /fastq|^(run|lane|bam|file|read_?[12])/i;

/** A sample may have a row for each of its files or lanes, but in all else they must agree. */
function cellOf(
  rows: SheetTable['rows'],
  column: number,
  heading: string,
  name: string | undefined,
): string | undefined {
  const [first, ...rest] = rows;
  const other = rest.find(
    ({ cells }) => (cells[column] ?? '').toLowerCase() !== (first?.cells[column] ?? '').toLowerCase(),
  );
  if (!other) return first?.cells[column];
  if (OF_A_RUN.test(heading)) return undefined;
  throw new ProblemError({
    cause: `${quoted(name ?? '')} is also on line ${first?.line}, with another value for ${quoted(heading)}.`,
    remedy: 'Keep one row for each sample.',
    line: other.line,
  });
}

function noticesOf({ file, matched, spare }: SheetReport, samples: string[]): Notice[] {
  const lacking = samples.filter((_, i) => matched[i] === undefined);
  const respelt = samples.flatMap((sample, i) =>
    matched[i] === undefined || matched[i] === sample ? [] : [`${quoted(sample)} to ${quoted(matched[i])}`],
  );
  const notices: (Notice | false)[] = [
    respelt.length > 0 && {
      level: 'info',
      text: `${file} spells ${counted(respelt.length, 'name')} differently. Matched: ${listed(respelt, 3)}.`,
    },
    lacking.length > 0 && {
      level: 'warning',
      text: `${file} has no row for ${counted(lacking.length, 'sample')}: ${listed(lacking.map(quoted), 20)}.`,
    },
    spare.length > 0 && {
      level: 'warning',
      text: `${file} names ${counted(spare.length, 'sample')} that the matrix does not have: ${listed(spare.map(quoted), 20)}.`,
    },
  ];
  return notices.filter((notice) => notice !== false);
}

export function joinSheet(file: string, written: SheetTable, samples: SampleNames, reading: Reading): JoinedSheet {
  const join = bestJoin(file, written, samples, reading.sheetIdColumn);
  if (!join) throw new ProblemError({ cause: 'The sample sheet has no columns.' });
  const { table, column: idColumn, names } = join;
  const matches = matchByHand(join, samples[0], reading.matches);
  const matched = matches.map((match) => names[match ?? -1]);
  const rowsByName = group(table.rows, ({ cells }): string | undefined => cells[idColumn] ?? '');
  const sdrf = sdrfNames(table.headings);
  const headings = sdrf.some(Boolean) ? sdrf : table.headings.map((heading, i) => heading || `column ${i + 1}`);
  const columns = headings.flatMap((name, column) =>
    name === undefined || column === idColumn
      ? []
      : [{ name, values: matched.map((row) => cellOf(rowsByName.get(row) ?? [], column, name, row)) }],
  );
  const taken = new Set(matched);
  const report = {
    file,
    headings: table.headings,
    idColumn: columnReference(table.headings, idColumn),
    isAsWritten: table === written,
    matched,
    spare: names.filter((name) => !taken.has(name)),
  };
  return { columns, report, notices: noticesOf(report, samples[0]) };
}
