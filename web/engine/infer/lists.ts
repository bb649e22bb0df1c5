// Finds the entries of a truth list: one a line, several a line, or in a column of a table.
import { greatest, max, range } from 'd3-array';
import { ProblemError } from '../base/problem.ts';
import { counted } from '../base/text.ts';
import { endingOf } from '../files/input.ts';
import { isComment, type Row, type TextFile } from '../files/text/text-file.ts';
import { namesIds } from '../formats/table/headings.ts';
import { guessDelimiter, usualWidth } from '../formats/table/shape.ts';
import type { ListPlan } from '../plan/plan.ts';
import type { Finder } from '../read/truth.ts';

const YES = /^(1|true|t|yes|y)$/i;
const NO = /^(0|false|f|no|n)$/i;
const DIRECTION = /(^|[^a-z])(up|down|direction|sign|higher|lower)(regulated)?([^a-z]|$)/i;

const unquoted = (word: string): string => /[^\s"'](.*[^\s"'])?/s.exec(word)?.[0] ?? '';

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

/** A GMT file has a gene set to a line, after its name and a description. */
function isGmt(file: string, lines: Row[], isKnown: (entry: string) => boolean): boolean {
  const isSet = ({ cells }: Row): boolean =>
    !cells.slice(0, 2).some(isKnown) && cells.slice(2).filter(isKnown).length > 1;
  const isRagged = new Set(lines.map(({ cells }) => cells.length)).size > 1 || usualWidth(lines) > 10;
  return endingOf(file) === 'gmt' || (isRagged && 2 * lines.filter(isSet).length > lines.length);
}

/** A file gives the list that it was given as, and the false list too if it has a column of verdicts. */
export function planLists(
  file: string,
  role: ListPlan['role'],
  text: TextFile,
  find: Finder,
  isSaved: boolean,
): ListPlan[] {
  const isKnown = (entry = ''): boolean => entry !== '' && find(entry).length > 0;
  const isEntry = (row: Row): boolean => !isComment(row) || isKnown(row.cells[0]);
  const lines = text.allRows('tab').filter(isEntry);
  if (isGmt(file, lines, isKnown)) {
    // A saved analysis that took several sets as one list keeps that choice.
    if (lines.length === 1 || isSaved)
      return [{ file, role, entries: lines.flatMap(({ cells }) => cells.slice(2)).filter(Boolean) }];
    throw new ProblemError({
      cause: `The file is a GMT of ${counted(lines.length, 'gene set')}, but the ${role} features must be one list.`,
      remedy: 'Give a file of the one set that you mean.',
    });
  }
  // An id may hold a space or a comma, which is then no separator.
  const isWhole = lines.some(({ cells: [cell = ''] }) => /[\s,;|]/.test(cell) && isKnown(cell));
  const rows = isWhole ? lines : text.allRows(guessDelimiter(text)).filter(isEntry);
  const wordsOf = (cell: string, patterns = [/[,;|]/, /\s+/, /^c\(|[()[\]]/]): string[] => {
    const [pattern, ...finer] = patterns;
    if (!pattern || isKnown(cell)) return [cell];
    const pieces = cell.split(pattern).flatMap((piece) => wordsOf(unquoted(piece), finer));
    return patterns.length === 3 || pieces.some(isKnown) ? pieces.filter(Boolean) : [cell];
  };
  const words = rows.map(({ cells }) => cells.map((cell) => wordsOf(cell)));
  const start = rows.length > 1 && !words[0]?.flat().some(isKnown) ? 1 : 0;
  const all = range(max(rows, ({ cells }) => cells.length) ?? 0);
  const shares = all.map((column) => {
    const cells = words.slice(start).flatMap((row) => row[column] ?? []);
    const isRowNumbers = all.length > 1 && cells.length > 1 && cells.every((cell, i) => Number(cell) === i + 1);
    return isRowNumbers && column === 0 ? 0 : cells.filter(isKnown).length / cells.length || 0;
  });
  const best = greatest(all, (column) => shares[column] ?? 0) ?? 0;
  const named = all.find((column) => start > 0 && namesIds(rows[0]?.cells[column]) && shares[column]);
  const verdict = all.length > 1 && rows.length > 1 ? verdictColumn(rows) : undefined;
  if (verdict !== undefined) {
    const those = (pattern: RegExp): string[] =>
      rows.flatMap(({ cells }) => (pattern.test(cells[verdict] ?? '') && cells[named ?? best]) || []);
    const denied: ListPlan = { file, role: 'false', entries: those(NO) };
    return role === 'true' ? [{ file, role, entries: those(YES) }, denied] : [denied];
  }
  // Every column is part of the list, but for those of a table that are about its entries.
  const isFull = (column: number): boolean => rows.length > 1 && rows.slice(start).every(({ cells }) => cells[column]);
  const isList = (column: number): boolean => !isFull(column) || 2 * (shares[column] ?? 0) >= (shares[best] ?? 0);
  const columns =
    named === undefined
      ? all.filter((column) => isList(column) && (start === 0 || shares[column] || column === best))
      : [named];
  const entries = words
    .slice(columns.length > 1 ? start : 0)
    .flatMap((row) => columns.flatMap((column) => row[column] ?? []));
  // Headings and titles are not entries.
  const heading = entries
    .slice(0, Math.max(entries.findIndex(isKnown), 0))
    .findLastIndex((entry) => namesIds(entry) || /^(true|false|truth)\b/i.test(entry));
  return [{ file, role, entries: entries.slice(heading + 1) }];
}
