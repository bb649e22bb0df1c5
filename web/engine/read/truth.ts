// Lists of the features that are known to be true, or false.
import { greatest, range } from 'd3-array';
import { inFile, type Notice, ProblemError } from '../base/problem.ts';
import { counted, formatCount, listed, quoted } from '../base/text.ts';
import { columnsOf, guessDelimiter, usualWidth } from '../files/text/shape.ts';
import { isComment, type Row, type TextFile } from '../files/text/text-file.ts';
import { namesIds } from '../formats/headings.ts';
import { type Recognised, textOf } from '../infer/recognise.ts';
import type { ListReport } from '../plan/plan.ts';
import { symbolsIn } from './annotation.ts';
import type { Dataset, TruthLabels } from './study.ts';

export interface Truth {
  labels?: TruthLabels | undefined;
  reports: ListReport[];
  notices: Notice[];
}

type Finder = (entry: string) => number[];
type ListRole = ListReport['role'];

const YES = /^(1|true|t|yes|y)$/i;
const NO = /^(0|false|f|no|n)$/i;
const DIRECTION = /(^|[^a-z])(up|down|direction|sign|higher|lower)(regulated)?([^a-z]|$)/i;

const unquoted = (word: string): string => /[^\s"'](.*[^\s"'])?/s.exec(word)?.[0] ?? '';

function rowsByName(count: number, namesOf: (row: number) => string[]): Map<string, number[]> {
  const index = new Map<string, number[]>();
  for (let row = 0; row < count; row++) {
    for (const name of namesOf(row)) if (!index.get(name)?.push(row)) index.set(name, [row]);
  }
  return index;
}

/** Finds an entry among the ids, then among the symbols, and then in either with its case ignored. */
function finderFor({ ids, symbols = [] }: Dataset): Finder {
  const indexOf = (namesOf: (row: number) => string[]) => {
    let index: Map<string, number[]> | undefined;
    return (name: string): number[] | undefined => {
      index ??= rowsByName(ids.length, namesOf);
      return index.get(name);
    };
  };
  const symbolsAt = (row: number): string[] =>
    symbols[row] ? [...new Set([symbols[row], ...symbolsIn(symbols[row])])] : [];
  const byId = indexOf((row) => [ids[row] ?? '']);
  const bySymbol = indexOf(symbolsAt);
  const byFolded = indexOf((row) => [ids[row] ?? '', ...symbolsAt(row)].map((name) => name.toLowerCase()));
  return (entry) => byId(entry) ?? bySymbol(entry) ?? byFolded(entry.toLowerCase()) ?? [];
}

/** A table whose every row says yes or no holds both lists, unless it only says which way each changes. */
function verdictColumn(rows: Row[]): number | undefined {
  return range(usualWidth(rows)).find((column) => {
    const cells = rows.slice(1).map((row) => row.cells[column] ?? '');
    return (
      column > 0 &&
      !DIRECTION.test(rows[0]?.cells[column] ?? '') &&
      cells.every((cell) => YES.test(cell) || NO.test(cell)) &&
      [YES, NO].every((verdict) => rows.some((row) => verdict.test(row.cells[column] ?? '')))
    );
  });
}

const isNumbers = (cells: string[]): boolean => cells.some(Boolean) && cells.every((cell) => /^[-\d.e]*$/.test(cell));

/** A list may be one entry a line, a column of a table, or run together. The reading that finds most wins. */
function entriesOf(text: TextFile, find: Finder): { listed: string[]; denied: string[] } {
  const isEntry = (row: Row): boolean => !isComment(row) || find(row.cells[0] ?? '').length > 0;
  const lines = text.allRows('tab').filter(isEntry);
  const rows = text.allRows(guessDelimiter(text)).filter(isEntry);
  const found = (entries: string[]): number => new Set(entries.filter((entry) => entry && find(entry).length > 0)).size;
  const columns = rows.length > 1 ? columnsOf(rows) : [];
  const column = columns.find((cells) => namesIds(cells[0]) && found(cells) > 0) ?? greatest(columns, found) ?? [];

  const verdict = columns.length > 1 ? verdictColumn(rows) : undefined;
  if (verdict !== undefined) {
    const those = (pattern: RegExp): string[] =>
      column.filter((entry, i) => !(i === 0 && namesIds(entry)) && pattern.test(rows[i]?.cells[verdict] ?? ''));
    return { listed: those(YES), denied: those(NO) };
  }
  // Lists may stand side by side, as "up" and "down" do.
  const isList = (cells: string[]): boolean => !namesIds(cells[0]) && !isNumbers(cells.slice(1)) && found(cells) > 0;
  if (columns.length > 1 && columns.every(isList)) {
    const body = found(rows[0]?.cells ?? []) > 0 ? rows : rows.slice(1);
    return { listed: body.flatMap(({ cells }) => cells).filter(Boolean), denied: [] };
  }
  const isTable =
    columns.length > 1 &&
    found(column) > 0 &&
    (found(rows[0]?.cells ?? []) === 0 || columns.some((cells) => isNumbers(cells) && cells !== column));
  const words = (pattern: RegExp): string[] =>
    lines
      .flatMap((row) => row.cells)
      .flatMap((cell) => (find(cell).length > 0 ? [cell] : cell.split(pattern).map(unquoted)));
  const wholeLines = usualWidth(lines) === 1 ? [lines.map((row) => row.cells[0] ?? '')] : [];
  const readings = [
    ...wholeLines,
    column,
    ...(isTable ? [] : [words(/[,;|]/), words(/[\s,;|]+/), words(/^c\(|[\s,;|()[\]]+/)]),
  ];
  const entries = (greatest(readings, found) ?? []).filter(Boolean);
  // Headings and titles are not entries.
  const firstFound = entries.findIndex((entry) => find(entry).length > 0);
  const heading = entries
    .slice(0, Math.max(firstFound, 0))
    .findLastIndex((entry) => namesIds(entry) || /^(true|false|truth)\b/i.test(entry));
  return { listed: entries.slice(heading + 1), denied: [] };
}

function matchList(file: string, role: ListRole, typed: string[], find: Finder, dataset: Dataset) {
  const entries = [...new Set(typed)];
  const rows = new Set(entries.flatMap(find));
  if (rows.size === 0) {
    const examples = (names: string[]): string => listed(names.map(quoted), 4);
    throw new ProblemError({
      file,
      cause:
        entries.length === 0
          ? `The ${role} list is empty.`
          : `None of the ${role} ids is in the matrix: the list has ${examples(entries)}, and the matrix has ${examples(dataset.ids)}.`,
      remedy: dataset.symbols
        ? 'List ids or symbols that the matrix has.'
        : 'List the features as the matrix now names them. Symbols need an annotation, and rows that were collapsed by symbol have no other name.',
    });
  }
  const report: ListReport = {
    file,
    role,
    entries: entries.length,
    features: rows.size,
    absent: entries.filter((entry) => find(entry).length === 0),
  };
  return { entries, rows, report };
}

type List = ReturnType<typeof matchList>;

function labelsOf(trues: List, falses: List | undefined, dataset: Dataset): { labels: TruthLabels; torn: string[] } {
  const denied = new Set(falses?.entries);
  const both = trues.entries.filter((entry) => denied.has(entry) && !trues.report.absent.includes(entry));
  if (both.length > 0) {
    throw new ProblemError({
      file: falses?.report.file,
      cause: `Both the true and the false list have ${listed(both.map(quoted))}.`,
      remedy: 'Keep each in one list only.',
    });
  }
  const labels = new Int32Array(dataset.ids.length).fill(falses ? -1 : 0);
  for (const row of falses?.rows ?? []) labels[row] = 0;
  for (const row of trues.rows) labels[row] = falses?.rows.has(row) ? -1 : 1;
  return { labels, torn: [...trues.rows].filter((row) => labels[row] === -1).map((row) => dataset.ids[row] ?? '') };
}

export async function readTruth(parts: Partial<Record<ListRole, Recognised>>, dataset: Dataset): Promise<Truth> {
  const find = finderFor(dataset);
  const lists: Partial<Record<ListRole, List>> = {};
  for (const role of ['true', 'false'] as const) {
    const part = parts[role];
    if (!part) continue;
    const { listed, denied } = await inFile(part.name, async () =>
      entriesOf(await textOf(part, 'a list').whole(), find),
    );
    lists[role] = matchList(part.name, role, role === 'false' && denied.length > 0 ? denied : listed, find, dataset);
    if (role === 'true' && denied.length > 0) lists.false = matchList(part.name, 'false', denied, find, dataset);
  }
  const reports = Object.values(lists).map(({ report }) => report);
  const warnings = reports
    .filter(({ absent }) => absent.length > 0)
    .map(
      ({ role, entries, absent }) =>
        `The matrix lacks ${formatCount(absent.length)} of the ${counted(entries, `${role} id`)}: ${listed(absent.map(quoted), 20)}.`,
    );
  const { labels, torn = [] } = lists.true ? labelsOf(lists.true, lists.false, dataset) : {};
  if (torn.length > 0)
    warnings.push(`Left unjudged, as they report both a true and a false gene: ${listed(torn.map(quoted))}.`);
  if (lists.false && !parts.false)
    warnings.push(
      `${lists.false.report.file} marks ${counted(lists.false.entries.length, 'entry', 'entries')} as false, so the features that it does not list are unjudged.`,
    );
  if (lists.false && !lists.true) warnings.push('The false list has no effect until there is a true list.');
  return { labels, reports, notices: warnings.map((text) => ({ level: 'warning', text })) };
}
