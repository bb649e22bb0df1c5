// A sheet that was typed for people to read: merged cells, ditto marks, thousands marks, and one patient's id written in two ways.
import { max, median } from 'd3-array';
import type { Finding } from '../base/finding.ts';
import { listed, quoted } from '../base/text.ts';
import { subjectRank } from '../model/column-names.ts';
import type { SheetTable } from '../plan/plan.ts';
import { areWholeOrGrouped, hasThousands, respelt } from '../read/levels.ts';
import { notesOf } from '../read/table.ts';
import { type BlankChoices, fillBlanks } from './blank-cells.ts';

const AS_TYPED = [{ label: 'Take the sheet as it is typed', set: { 'reading.tidySheet': false } }];

const namesSubjects = (heading: string): boolean => subjectRank(heading) >= 0;

const DITTO = /^("|''|[“”〃]|ditto|idem)$/i;

function withoutDittos({ headings, rows }: SheetTable) {
  const columns = new Set<string>();
  let above: string[] = [];
  const written = rows.map(({ line, cells }) => {
    above = cells.map((cell, column) => {
      if (!DITTO.test(cell) || !above[column]) return cell;
      columns.add(quoted(headings[column] ?? ''));
      return above[column];
    });
    return { line, cells: above };
  });
  const text = `Ditto marks under ${listed([...columns])} were read as the cell above.`;
  return { rows: written, notices: notesOf(columns.size > 0 && text) };
}

const MARKS = /[.,'’\s]/g;

const ungrouped = (cell: string): string => (/^\d/.test(cell) ? cell.replace(MARKS, '') : cell);

/** Thousands follow on from the hundreds. Beside 100, "3.125" is a dose and "73.856" a number of months. */
function runPastThousand(numbers: string[]): boolean {
  const sizes = numbers.map((cell) => Number(ungrouped(cell)));
  const [below, above] = [sizes.filter((size) => size < 1000), sizes.filter((size) => size >= 1000)];
  return (median(above) ?? 0) <= 10 * (max(below) ?? 0);
}

/** The first number with a thousands mark, if that is what the column's marks are. Reading sees to plain commas. */
function groupedIn(cells: string[]): string | undefined {
  const numbers = cells.filter((cell) => /^\d/.test(cell));
  const marks = new Set(numbers.join('').match(MARKS));
  const spelt = numbers.map((cell) => cell.replace(MARKS, ','));
  if (marks.size !== 1 || !areWholeOrGrouped(spelt) || hasThousands(cells.filter(Boolean))) return undefined;
  // Nobody writes doses of 10, 50 and one as "10", "50" and "1,000".
  const areRound = spelt.every((cell) => !/,(?!000)/.test(cell)) && spelt.some((cell) => /^\d{2,}$/.test(cell));
  const isNoDecimal = !(marks.has('.') || marks.has(',')) || spelt.some((cell) => /,.*,/.test(cell));
  return isNoDecimal || areRound || runPastThousand(numbers) ? numbers.find((cell) => /\D/.test(cell)) : undefined;
}

/** "Day 1" is "day1", but "day-1" may be the day before. */
const levelKey = (cell: string): string => cell.toLowerCase().replace(/(?<=\p{L})[ _](?=\d)/gu, '');

/** A spreadsheet drops the zeros before a number, and a script adds ".0" after it. */
const subjectKey = (cell: string): string =>
  levelKey(cell)
    .replace(/(?<=\p{L})-(?=\d)/gu, '')
    .replace(/(?<![\d.,])0+(?=\d)/g, '')
    .replace(/^(\d+)\.0$/, '$1');

/** Rows that name no sample, and the column of names, are left as they are. */
export function tidySheet({ headings, rows }: SheetTable, idColumn: number, choices: BlankChoices) {
  const named = rows.filter(({ cells }) => cells[idColumn]);
  const { rows: written, notices } = withoutDittos({ headings, rows: named });
  const filled = fillBlanks({ headings, rows: written }, idColumn, choices);
  const columns = filled.columns.map((whole, column) => {
    const name = headings[column] ?? '';
    if (column === idColumn) return whole;
    const grouped = namesSubjects(name) ? undefined : groupedIn(whole);
    if (grouped) {
      const text = `In the column ${quoted(name)}, numbers such as ${quoted(grouped)} were read as ${ungrouped(grouped)}.`;
      notices.push({ level: 'warning', text });
      return whole.map(ungrouped);
    }
    const { values, sets } = respelt(whole, namesSubjects(name) ? subjectKey : levelKey);
    // Case alone is seen to when the column is read.
    const unlike = sets.filter((set) => new Set(set.map((cell) => cell.toLowerCase())).size > 1);
    if (unlike.length === 0) return whole;
    const examples = unlike.map((set) => set.map(quoted).join(' = '));
    notices.push({
      level: 'warning',
      text: `In the column ${quoted(name)}, these were read as one: ${listed(examples, 4)}.`,
    });
    return values;
  });
  const places = new Map(named.map((row, at) => [row, at]));
  const tidied = rows.map((row) => {
    const at = places.get(row);
    return at === undefined ? row : { line: row.line, cells: columns.map((cells) => cells[at] ?? '') };
  });
  const tidyings = [...filled.notices, ...notices.map((notice): Finding => ({ ...notice, remedies: AS_TYPED }))];
  return { rows: tidyings.length > 0 ? tidied : rows, tidyings, blanks: filled.blanks };
}
