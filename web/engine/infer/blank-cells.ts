// A merged cell is saved as its value and then blanks. A case that is followed by a control with no patient looks the same.
import { group, pairs } from 'd3-array';
import type { Finding } from '../base/finding.ts';
import { listed, quoted } from '../base/text.ts';
import type { MergedCell } from '../files/bytes/parts.ts';
import { namesGroups } from '../formats/table/headings.ts';
import { soundsLikeBatch, subjectRank, wordsOf } from '../model/column-names.ts';
import type { SheetTable } from '../plan/plan.ts';
import { Question } from '../plan/question.ts';
import type { Blanks } from '../plan/reading.ts';

/** A filled cell, and the samples from its own row to the last blank one below it. */
interface Run {
  value: string;
  samples: string[];
}

interface Column {
  name: string;
  cells: string[];
  /** None if no cell is blank. */
  runs: Run[];
  /** Alike for columns that are blank in the same rows. */
  gaps: string;
  /** The cells with the workbook's merged ones filled, if it has any here. */
  unmerged: string[] | undefined;
}

export interface BlankChoices {
  answers: Blanks[];
  merged: MergedCell[];
  /** Set for an analysis that was saved before blanks were asked about, which keeps what was then made of them. */
  isUnasked: boolean;
}

const nameOf = (heading: string, column: number): string => heading || `column ${column + 1}`;
const isFor = ({ column }: Blanks, name: string): boolean => column.toLowerCase() === name.toLowerCase();

function columnsOf({ headings, rows }: SheetTable, idColumn: number, merged: MergedCell[]): Column[] {
  const mergedIn = group(merged, ({ column }) => column);
  return headings.map((heading, column) => {
    const name = nameOf(heading, column);
    const cells = rows.map((row) => row.cells[column] ?? '');
    const runs: Run[] = [];
    if (!cells.includes('')) return { name, cells, runs, gaps: '', unmerged: undefined };
    const ends = new Map(mergedIn.get(column)?.map(({ line, lastLine }) => [line, lastLine]));
    let end = 0;
    const unmerged = rows.map((row, i) => {
      const value = cells[i];
      if (value) {
        runs.push({ value, samples: [] });
        end = ends.get(row.line) ?? 0;
      }
      runs.at(-1)?.samples.push(row.cells[idColumn] ?? '');
      return value || (row.line <= end && runs.at(-1)?.value) || '';
    });
    const gaps = cells.map((cell) => Number(cell === '')).join('');
    return { name, cells, runs, gaps, unmerged: unmerged.some((cell, i) => cell !== cells[i]) ? unmerged : undefined };
  });
}

const longRuns = ({ runs }: Column): Run[] => runs.filter(({ samples }) => samples.length > 1);

/** Whoever merges cells starts at the top, and does not write a value again just below itself. */
function mayBeMerged({ name, cells, runs }: Column): boolean {
  const shapesDesign = namesGroups(name) || subjectRank(name) >= 0 || soundsLikeBatch(name);
  return shapesDesign && Boolean(cells[0]) && runs.length > 1 && pairs(runs).every(([a, b]) => a.value !== b.value);
}

/** A few blanks among many values are values that nobody knew. */
const hasManyRuns = (column: Column, share: number): boolean =>
  longRuns(column).length >= Math.max(2, share * column.runs.length);

const termsOf = (text: string): string[] => wordsOf(text).match(/\p{L}+|[1-9]\d*/gu) ?? [];
const isNumber = (term: string): boolean => /^\d/.test(term);
const holds = (sample: string, terms: string[]): boolean =>
  ` ${termsOf(sample).join(' ')} `.includes(` ${terms.join(' ')} `);

/** Whether the samples' own names put them in the same runs. */
function namesAgree({ runs }: Column): boolean {
  const allHold = (termsIn: (value: string) => string[]): boolean =>
    runs.every(({ value, samples }) => samples.every((sample) => holds(sample, termsIn(value))));
  // "P7_tumour" and "P7_normal".
  if (runs.every(({ value }) => /\p{L}/u.test(value)) && allHold(termsOf)) return true;
  // "T17" and "N17". But "case 2" and "control 2" share a number only because each group was counted off.
  const numbersIn = (value: string): string[] => termsOf(value).filter(isNumber);
  const numbers = runs.map(({ value }) => Number(numbersIn(value).at(-1)));
  const areCountedOff = pairs(numbers).every(([a, b]) => b === a + 1) || numbers.every((n) => n <= 1.5 * runs.length);
  if (!areCountedOff && allHold(numbersIn)) return true;
  // "WT1" and "WT2", then "KO1" and "KO2".
  const stemOf = (sample: string): string => sample.toLowerCase().replace(/\P{L}/gu, '');
  const stems = runs.map(({ samples }) => new Set(samples.map(stemOf)));
  return stems.every(({ size }) => size === 1) && pairs(stems).every(([a, b]) => [...a][0] !== [...b][0]);
}

const remedyOf = (answers: Blanks[], column: string, are: Blanks['are'], label: string) => ({
  label,
  set: { 'reading.blanks': [...answers.filter((answer) => answer.column !== column), { column, are }] },
});

function questionAbout(column: Column, answers: Blanks[]): Question {
  const { name } = column;
  const [
    {
      value,
      samples: [above = '', below = ''],
    } = { value: '', samples: [] },
  ] = longRuns(column);
  return new Question({
    cause: `Some cells under ${quoted(name)} are blank, as merged cells are when saved. The one for ${below} may stand for ${quoted(value)}, as for ${above} above it, or for no value.`,
    remedy: 'Say which, or fill in the cells.',
    remedies: [
      remedyOf(answers, name, 'above', 'A blank cell repeats the one above'),
      remedyOf(answers, name, 'missing', 'A blank cell has no value'),
    ],
  });
}

function filledDown(cells: string[]): string[] {
  let above = '';
  return cells.map((cell) => {
    above = cell || above;
    return above;
  });
}

/** The columns of a table whose rows all name a sample, with merged cells filled. Asks where nothing tells. */
export function fillBlanks(table: SheetTable, idColumn: number, { answers, merged, isUnasked }: BlankChoices) {
  const columns = columnsOf(table, idColumn, merged);
  const answerFor = ({ name }: Column) => answers.findLast((answer) => isFor(answer, name))?.are;
  function judged(column: Column): Blanks['are'] | undefined {
    if (longRuns(column).length === 0 || !mayBeMerged(column)) return undefined;
    const { runs, unmerged } = column;
    const areDistinct = new Set(runs.map(({ value }) => value)).size === runs.length;
    if (isUnasked) return areDistinct && hasManyRuns(column, 0.75) ? 'above' : undefined;
    return !unmerged && namesAgree(column) ? 'above' : undefined;
  }
  const own = new Map(columns.map((column) => [column, answerFor(column) ?? judged(column)]));
  // A patient's age and sex are merged as the patient is.
  const leads = columns.filter((column) => own.get(column) === 'above');
  const meaningOf = (column: Column): Blanks['are'] | undefined => {
    const follows = leads.some(({ gaps }) => gaps === column.gaps);
    return own.get(column) ?? (follows ? 'above' : isUnasked ? 'missing' : undefined);
  };
  const gapped = columns.filter(({ cells }) => cells.includes(''));
  const open = gapped.find(
    (column) => !meaningOf(column) && !column.unmerged && mayBeMerged(column) && hasManyRuns(column, 1 / 3),
  );
  if (open) throw questionAbout(open, answers);

  const filled = (column: Column): string[] => {
    const meaning = meaningOf(column);
    return meaning === 'above' ? filledDown(column.cells) : (!meaning && column.unmerged) || column.cells;
  };
  const changed = gapped.filter((column) => filled(column) !== column.cells);
  const names = changed.map(({ name }) => name);
  const asTyped = [
    ...answers.filter(({ column }) => !names.includes(column)),
    ...names.map((column) => ({ column, are: 'missing' })),
  ];
  const notice: Finding = {
    level: changed.every((column) => answerFor(column) ?? column.unmerged) ? 'info' : 'warning',
    text: `Blank cells under ${listed(names.map(quoted))} were read as merged with the cell above.`,
    remedies: [{ label: 'Leave them blank', set: { 'reading.blanks': asTyped } }],
  };
  return {
    columns: columns.map(filled),
    notices: changed.length > 0 ? [notice] : [],
    blanks: gapped.flatMap((column): Blanks[] => {
      const are = meaningOf(column) ?? (column.unmerged ? undefined : 'missing');
      return are ? [{ column: column.name, are }] : [];
    }),
  };
}

/** A misspelt column would otherwise leave its blanks as they are, unnoticed. */
export function unusedAnswers(sheets: SheetTable[], answers: Blanks[] = []): Finding[] {
  const names = sheets.flatMap(({ headings }) => headings.map(nameOf));
  return answers
    .filter((answer) => !names.some((name) => isFor(answer, name)))
    .map(({ column }) => ({
      level: 'warning',
      text: `No sheet has a column called ${quoted(column)}, so the choice for its blank cells was not used.`,
    }));
}
