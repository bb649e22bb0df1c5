// What is worth saying about the ids, and the merging of features that share one.
import { group } from 'd3-array';
import type { Core } from '../base/core.ts';
import type { Finding } from '../base/finding.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { counted, formatCount, listed, quoted } from '../base/text.ts';
import type { MatrixPlan } from '../plan/plan.ts';
import type { KeptMatrix } from './matrix.ts';
import type { Expression } from './table.ts';

const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)';
const DATE = new RegExp(
  `^(\\d{1,2}[-./ ]+${MONTH}([-./ ]\\d+)?|${MONTH}[-/]\\d{2}|\\d{4}-\\d\\d-\\d\\d|\\d{1,2}[/.]\\d{1,2}[/.]\\d{2,4})$`,
  'i',
);

/** What a table has for an id that is not known. Letter case counts, since `na` and `nan` are genes of the fly. */
export const isNameless = (name = ''): boolean => /^(-+|[.?]|NA|<NA>|#?N\/A|n\/a|NaN|NULL|null|None)?$/.test(name);

/** The Broad Institute's files have `na` for a symbol that is not known. */
export const isNoSymbol = (name = ''): boolean => name === 'na' || isNameless(name);

const examples = (some: Iterable<string>): string => listed(Array.from(some, quoted), 5);

/** Some arrays print each probe twice, so this is no refusal. */
function repeatNotice(ids: string[], repeated: Set<string>): Finding {
  const second = ids.indexOf(ids[0] ?? '', 1);
  if (second > 1 && 2 * second <= ids.length && ids.every((id, row) => id === ids[row % second])) {
    const text = `After ${counted(second, 'row')} the same ids come again, in the same order, and every row was kept. If the table was pasted twice, each feature counts twice: remove the copy. If the rows below are other samples, save them as a file of their own.`;
    return { level: 'warning', text };
  }
  const text = `The matrix has ${counted(repeated.size, 'duplicate id')}, and every row was kept: ${examples(repeated)}.`;
  return { level: 'info', text };
}

export function idNotices(ids: string[]): Finding[] {
  const seen = new Set<string>();
  const repeated = new Set<string>();
  const dates: string[] = [];
  for (const id of ids) {
    if (isNameless(id)) continue;
    if (seen.size === seen.add(id).size) repeated.add(id);
    else if (id.length < 12 && DATE.test(id)) dates.push(id);
  }
  const blanks = ids.filter(isNameless).length;
  const notices: (Finding | false)[] = [
    repeated.size > 0 && repeatNotice(ids, repeated),
    dates.length > 0 && {
      level: 'warning',
      text: `Some ids (${formatCount(dates.length)}) look like gene names that a spreadsheet turned into dates, and were kept as typed: ${examples(dates)}.`,
    },
    blanks > 0 && { level: 'warning', text: `The matrix has ${counted(blanks, 'row')} with no id.` },
  ];
  return notices.filter((notice) => notice !== false);
}

const COLLAPSE_WORDS = {
  highest: 'keeping the row with the highest mean',
  mean: 'taking the mean of the values as read',
  sum: 'adding the values as read',
};

/** Features with no id or symbol are never merged. Merged by symbol, a feature has that as its id. */
export function collapsed(
  core: Core,
  matrix: Omit<KeptMatrix, 'delete'>,
  { collapse = 'highest', collapseBy = 'id' }: MatrixPlan,
): (task: Task) => Promise<Expression> {
  const { symbols } = matrix;
  const keys = collapseBy === 'id' ? matrix.ids : symbols;
  if (!keys)
    throw new ProblemError({
      cause: 'There are no symbols by which to collapse the features.',
      remedy: 'Give an annotation file.',
    });
  const isUnknown = collapseBy === 'id' ? isNameless : isNoSymbol;
  const merged = [...group(keys.keys(), (row) => (isUnknown(keys[row]) ? row : keys[row])).values()];
  const groups = new Uint32Array(keys.length);
  for (const [index, rows] of merged.entries()) for (const row of rows) groups[row] = index;
  const firstOfEach = <T>(items: T[]): T[] => merged.flatMap(([row = 0]) => items.slice(row, row + 1));
  const text = `${counted(keys.length, 'row')} were collapsed by ${collapseBy} to ${formatCount(merged.length)}, ${COLLAPSE_WORDS[collapse]}.`;
  return async (task) => {
    const values = await matrix.take(task);
    core.collapseRows(values, groups, collapse);
    return {
      ...matrix,
      ids: firstOfEach(matrix.ids.map((id, row) => keys[row] || id)),
      symbols: collapseBy === 'id' && symbols ? firstOfEach(symbols) : undefined,
      probeClasses: matrix.probeClasses && firstOfEach(matrix.probeClasses),
      notices: [...matrix.notices, { level: 'info', text, isStep: true }],
      values,
    };
  };
}
