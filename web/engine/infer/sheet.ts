// Joins a sheet's rows to the samples, by name and never by position.
import { cross, greatest, group, range } from 'd3-array';
import type { Finding } from '../base/finding.ts';
import { type Problem, ProblemError } from '../base/problem.ts';
import { counted, listed, quoted } from '../base/text.ts';
import { countMatches, type Matches, matchNames, matchParts, stemOf } from '../files/names.ts';
import { columnNamed, columnReference } from '../files/text/columns.ts';
import { namesGroups, namesIds, namesSamples } from '../formats/table/headings.ts';
import { readSheetTable, stacked, turnedOver, underOneHeader, withoutHeader } from '../formats/table/sheet.ts';
import type { SheetPlan, SheetTable } from '../plan/plan.ts';
import { Question } from '../plan/question.ts';
import type { Reading } from '../plan/reading.ts';
import { tidyColumn } from '../read/levels.ts';
import { columnsIn, type SheetList } from '../read/sheet.ts';
import { type Expression, notesOf } from '../read/table.ts';
import { type Recognised, textOf } from './recognise.ts';
import { tidySheet } from './tidy-sheet.ts';
import type { Assigned } from './uses.ts';

interface Join {
  table: SheetTable;
  column: number;
  /** The column's distinct cells, which `matches` index. */
  names: string[];
  matches: Matches;
}

/** The names that the samples go by: their own, and any others, such as GEO's titles. */
type SampleNames = [own: string[], ...others: string[][]];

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
  const rowsOf = ({ table, column, names, matches }: Join): string => {
    const rows = group(table.rows.keys(), (row) => table.rows[row]?.cells[column] ?? '');
    return matches.map((match) => (match === undefined ? -1 : rows.get(names[match] ?? '')?.[0])).join();
  };
  const rivals = joins.filter((join) => isRival(join, best));
  if (countMatches(best.matches) < 2 || rivals.length < 2 || new Set(rivals.map(rowsOf)).size < 2) return;
  const columns = rivals.map(({ table, column }) => columnReference(table.headings, column));
  throw new Question({
    file,
    cause: `The sample names could be in any of the sheet's columns ${listed(columns.map(quoted))}, which give them different rows.`,
    remedy: 'Choose the column.',
    remedies: columns.map((column) => ({
      label: `They are in column ${column}`,
      set: { 'reading.sheetIdColumn': column },
    })),
  });
}

/** The columns that each list the samples of one group, if several do: no two of them name the same sample. */
function groupColumns(table: SheetTable, joins: Join[], sampleCount: number): number[] | undefined {
  const fitting = joins.filter((join) => join.table === table && countMatches(join.matches) > 0);
  const columnsOf = (some: Join[]): number[] => [...new Set(some.map(({ column }) => column))];
  const columns = columnsOf(fitting);
  const areAll = columns.length === table.headings.filter(Boolean).length;
  // Beside other columns, such as the patients of a row a pair, a stray match must not make a list.
  const areLists =
    columnsOf(fitting.filter(({ matches, names }) => 2 * countMatches(matches) > names.length)).length ===
    columns.length;
  const areApart = range(sampleCount).every(
    (sample) => columnsOf(fitting.filter(({ matches }) => matches[sample] !== undefined)).length < 2,
  );
  const areHeaded = columns.every((column) => table.headings[column] && !namesIds(table.headings[column]));
  return columns.length > 1 && (areAll || areLists) && areApart && areHeaded ? columns : undefined;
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
  const lists = groupColumns(table, joins, samples[0].length);
  if (lists) return greatest(joinsOf(stacked(table, lists), [0], samples, matchNames), scoreOf);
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

export const fits = ({ matched }: SheetPlan): boolean => matched.some((name) => name !== undefined);

export function noticesOf(
  sheet: SheetPlan,
  { samples, aliases }: Pick<Expression, 'samples' | 'aliases'>,
  lists: SheetList[],
): Finding[] {
  const { file, matched, spare } = sheet;
  if (!fits(sheet)) return [{ level: 'warning', text: `${file} names none of the samples, and is not used.` }];
  const say = (level: Finding['level'], names: string[], opening: string, most = 20): Finding[] =>
    names.length > 0 ? [{ level, text: `${file} ${opening}: ${listed(names, most)}.` }] : [];
  const those = (test: (i: number) => boolean): string[] => samples.filter((_, i) => test(i)).map(quoted);
  const list = lists.find(({ parts }) => parts.includes(sheet));
  const lacking = those((i) => !list?.samples.has(i));
  const respelt = samples.flatMap((sample, i) =>
    matched[i] === undefined || matched[i] === sample || stemOf(matched[i]) === aliases?.[i] || sheet.through
      ? []
      : [`${quoted(sample)} to ${quoted(matched[i])}`],
  );
  const groups = columnsIn(sheet).filter(({ name }) => namesGroups(name));
  return [
    ...sheet.tidyings,
    ...say('info', respelt, `spells ${counted(respelt.length, 'name')} differently. Matched`, 3),
    ...say('warning', lacking, `has no row for ${counted(lacking.length, 'sample')}`),
    ...say('warning', spare.map(quoted), `names ${counted(spare.length, 'sample')} that the matrix does not have`),
    ...groups.flatMap((column) => {
      const { name, values } = tidyColumn(column).column;
      const blank = those((i) => matched[i] !== undefined && values[i] === undefined);
      return say('warning', blank, `gives no ${quoted(name)} for ${counted(blank.length, 'sample')}`);
    }),
  ];
}

/** Two sheets that put a sample in different groups are two versions of one, and only the user knows which holds. */
export function requireAgreement(lists: SheetList[], samples: string[]): void {
  if (lists.length < 2) return;
  const groups = lists.flatMap((list) =>
    list.parts
      .filter(({ choices }) => choices.tidySheet)
      .flatMap((sheet) =>
        columnsIn(sheet).flatMap((column) =>
          namesGroups(column.name) ? { ...tidyColumn(column).column, file: sheet.file, list } : [],
        ),
      ),
  );
  for (const [a, b] of cross(groups, groups)) {
    if (a.list === b.list || a.name.toLowerCase() !== b.name.toLowerCase()) continue;
    const [ours = [], theirs = []] = [a, b].map(({ values }) => values.map((value) => value?.toLowerCase()));
    // A level that the other sheet does not have is another word for a group, or a group of another kind.
    const levels = new Set(theirs);
    const at = ours.findIndex((value, i) => value && theirs[i] && value !== theirs[i] && levels.has(value));
    if (at < 0) continue;
    throw new Question({
      cause: `The ${quoted(a.name)} of ${quoted(samples[at] ?? '')} is ${quoted(a.values[at] ?? '')} in ${a.file}, but ${quoted(b.values[at] ?? '')} in ${b.file}.`,
      remedy: 'Give only the sheet that is right, or rename one of the two columns.',
      remedies: [a, b].map(({ file }) => ({
        label: `Leave out ${file}`,
        add: { 'reading.uses': { file, use: 'unused' } },
      })),
    });
  }
}

export function mismatchOf({ file, spare }: SheetPlan, samples: string[], part: Recognised | undefined): Problem {
  const examples = (names: string[]): string => listed(names.map(quoted), 4) || 'none';
  // An empty series matrix beside the wrong files has its own story to tell first.
  const preface = part?.problem && !part.rows ? `${part.problem.cause} ` : '';
  return {
    file,
    cause: `${preface}No name in the sample sheet is that of a sample: the sheet has ${examples(spare)}, and the matrix has ${examples(samples)}.`,
    remedy: 'Use the same names in both, or match them by hand.',
    choose: ['reading.matches'],
    remedies:
      spare.length === samples.length
        ? [
            {
              label: 'The sheet lists them in the order of the matrix',
              set: { 'reading.matches': samples.map((sample, i) => ({ sample, row: spare[i] })) },
            },
          ]
        : undefined,
  };
}

export const isUnasked = ({ settled }: Assigned): boolean =>
  settled?.reading.tidySheet === true && !settled.reading.blanks;

export async function planSheet(part: Assigned, matrix: Omit<Expression, 'values'>, reading: Reading) {
  const { samples, sheet } = matrix;
  const titles = sheet.filter(({ name }) => name === 'title').map(({ values }) => values.map((value) => value ?? ''));
  const own = await part.sheet?.(samples, reading);
  const typed = own ?? (await readSheetTable(textOf(part, 'a sample sheet')));
  const mayTidy = !own && reading.tidySheet !== false;
  const { table: written, isReordered } = mayTidy ? underOneHeader(typed) : { table: typed, isReordered: false };
  const byHand = new Map(reading.matches?.map(({ sample, row }) => [sample, row]));
  const aliases = byHand.size > 0 ? [samples.map((sample) => byHand.get(sample) ?? sample)] : [];
  const join = bestJoin(
    part.name,
    written,
    [samples, ...titles, ...aliases, ...(matrix.aliases ? [matrix.aliases] : [])],
    written.byPosition ? '1' : reading.sheetIdColumn,
  );
  if (!join) throw new ProblemError({ cause: 'The sample sheet has no columns.' });
  const { table, column, names } = join;
  const matched = matchByHand(join, samples, reading.matches).map((match) => names[match ?? -1]);
  const taken = new Set(matched);
  const isAsWritten = !isReordered && table.rows.at(-1) === written.rows.at(-1);
  const { rows, tidyings, blanks } = mayTidy
    ? tidySheet(table, column, {
        answers: reading.blanks ?? [],
        merged: (isAsWritten && part.worksheet?.merged) || [],
        isUnasked: isUnasked(part),
      })
    : { ...table, tidyings: [] as Finding[], blanks: undefined };
  tidyings.push(...notesOf(isReordered && 'The sheet has a second header, and the rows below were read in its order.'));
  const choices = {
    ...own?.choices,
    ...(mayTidy && { tidySheet: true, blanks }),
    sheetIdColumn: table === written && !table.byPosition ? columnReference(table.headings, column) : undefined,
    matches: matched.flatMap((row, i) =>
      row === undefined || row === samples[i] ? [] : [{ sample: samples[i] ?? '', row }],
    ),
  };
  const spare = names.filter((name) => !taken.has(name));
  return { ...table, rows, file: part.name, idColumn: column, matched, spare, tidyings, choices } as SheetPlan;
}

const PATIENT = /patient|participant|subject|donor|(^|[^a-z])cases?([^a-z]|$)/i;

/**
 * A sheet of patients names no sample, but shares a column with one that does. Gives it joined through that column,
 * unless fewer samples then have a row.
 */
export function throughOthers(sheet: SheetPlan, others: SheetPlan[]): SheetPlan {
  const count = ({ matched }: SheetPlan): number => matched.filter(Boolean).length;
  const ofPatients = ({ headings }: SheetPlan): number[] =>
    [...headings.keys()].filter((i) => PATIENT.test(headings[i] ?? ''));
  // A sheet that names samples in another column is one of samples, even if it lacks some.
  const idColumns = ofPatients(sheet).filter((column) => column === sheet.idColumn || !fits(sheet));
  if (idColumns.length === 0) return sheet;
  const joins = others.flatMap((other) => {
    const byName = new Map(other.rows.map(({ cells }) => [cells[other.idColumn], cells]));
    const links = other === sheet ? [] : ofPatients(other).filter((link) => link !== other.idColumn);
    return cross(links, idColumns, (link, idColumn): SheetPlan => {
      const names = new Set(sheet.rows.map(({ cells }) => cells[idColumn] || undefined));
      const matched = other.matched
        .map((row) => row && byName.get(row)?.[link])
        .map((name) => (names.has(name) ? name : undefined));
      return { ...sheet, idColumn, matched, spare: [], choices: {}, through: other.headings[link] };
    });
  });
  return greatest([...joins.filter((join) => count(join) > 0), sheet], count) ?? sheet;
}
