// Any other text: a matrix, a sheet, an annotation or a list in no particular format.
import { group, least } from 'd3-array';
import { type Problem, ProblemError } from '../base/problem.ts';
import { filledWidth, isComment, isText, type Row, type TextFile } from '../files/text/text-file.ts';
import { columnsWith, type SheetColumn } from '../plan/plan.ts';
import type { Content, Format, Glance, Outline } from './format.ts';
import { unreadable } from './not-read.ts';
import { outlineOf } from './table/columns.ts';
import { holdsResults, rankOfUnit } from './table/derived-columns.ts';
import { frameOf } from './table/frame.ts';
import { namesFeatures, namesGroups, namesSamples, namesSampleTrait, namesSymbols } from './table/headings.ts';
import { bodyOf, fromHeader, guessDelimiter, usualWidth } from './table/shape.ts';

/** Merged cells above the header are saved as a name over the first sample of each group, and blanks over the rest. */
function spanningGroups(text: TextFile, { delimiter, headerLine, columns }: Outline): SheetColumn[] {
  const above =
    headerLine > 1 ? text.rows(delimiter, headerLine - 1, 1).find(({ line }) => line < headerLine) : undefined;
  const samples = columnsWith({ columns }, 'sample');
  if (!above || isComment(above) || !above.cells[samples[0] ?? -1]) return [];
  const starts = samples.filter((column) => above.cells[column]);
  if (starts.length < 2 || 2 * starts.length > samples.length) return [];
  const values = columns.map((_, column) => above.cells[starts.findLast((start) => start <= column) ?? -1]);
  return [{ name: 'group', values }];
}

/** Under a header of two rows, each sample may have several measures. Keeps the best, if `measures` are such. */
function inOneMeasure(
  layout: Outline,
  samples: SheetColumn['values'],
  measures: SheetColumn['values'],
): Outline | undefined {
  const columns = columnsWith(layout, 'sample');
  const bySample = [...group(columns, (column) => samples[column]).values()];
  const best = least(
    columns.filter((column) => rankOfUnit(measures[column]) >= 0),
    (column) => rankOfUnit(measures[column]),
  );
  const isBest = (column: number): boolean => measures[column] === measures[best ?? -1];
  if (
    best === undefined ||
    bySample.length < 2 ||
    !bySample.every((own) => own.length > 1 && own.filter(isBest).length === 1)
  )
    return undefined;
  const rest = new Set(columns.filter((column) => !isBest(column)));
  return {
    ...layout,
    columns: layout.columns.map((column, i) => ({
      ...column,
      role: rest.has(i) ? 'annotation' : column.role,
      name: samples[i],
    })),
    sheet: layout.sheet?.filter(({ values }) => values !== samples && values !== measures),
    holds: rankOfUnit(measures[best]) === 0 ? 'counts' : undefined,
    joinHeadings: layout.columns[best]?.heading === measures[best],
    free: true,
  };
}

function layoutIn({ text, reading, frame: known }: Glance): Outline | undefined {
  const frame = known() ?? frameOf(text, reading);
  if (!frame) return undefined;
  const layout = outlineOf(frame, { id: reading.idColumn });
  const [groups] = spanningGroups(text, layout);
  const { headings, sheet: [labels] = [] } = frame;
  const measured =
    (labels && inOneMeasure(layout, headings, labels.values)) ??
    (groups && inOneMeasure(layout, groups.values, headings));
  if (measured) return measured;
  const samples = layout.columns.filter(({ role }) => role === 'sample');
  // Replicates 1, 2 and 3 under each group are told apart by that.
  const joinHeadings = groups && new Set(samples.map(({ heading }) => heading)).size < samples.length;
  for (const [i, column] of joinHeadings ? layout.columns.entries() : [])
    column.name = `${groups?.values[i]} ${column.heading}`;
  const sheet = [...(frame.sheet ?? []), ...(groups ? [groups] : [])];
  const isLanes = columnsWith(layout, 'class').length > 0;
  return { ...layout, sheet, joinHeadings, attributes: isLanes ? frame.sheet : undefined, free: !isLanes };
}

/** A sheet can be mostly numbers too: ages, batches, RNA integrity. */
function looksLikeSheet(rows: Row[], layout: Outline | undefined): boolean {
  const headings = rows[0]?.cells ?? [];
  const samples = layout ? columnsWith(layout, 'sample').length : 0;
  const traits = headings.filter(namesSampleTrait).length;
  const isWide = samples > 30 || samples - traits >= rows.length;
  if (isWide || (layout && (namesFeatures(headings[0]) || !layout.free))) return false;
  const isWords = (column: number): boolean => bodyOf(rows).every((row) => isText(row, column));
  return (
    headings.some(
      (heading, column) => column > 0 && (namesGroups(heading) || (namesSampleTrait(heading) && isWords(column))),
    ) ||
    (namesSamples(headings[0]) && (samples < 2 || traits * 2 >= samples))
  );
}

/** Sentences have many small words, which no list of ids has. */
function isProse(text: TextFile): boolean {
  const words = text.opening.replace(/^#.*/gm, '').split(/\s+/);
  const small = words.filter((word) => /^(the|of|and|to|in|is|are|was|were|for|with|this|from)$/i.test(word));
  return small.length * 10 > words.length;
}

function recognise(file: Glance): Content {
  const { text, reading } = file;
  const delimiter = reading.delimiter ?? guessDelimiter(text);
  const rows = fromHeader(text.rows(delimiter));
  let layout: Outline | undefined;
  let problem: Problem | undefined;
  try {
    layout = layoutIn(file);
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    problem = error.problem;
  }
  const content = (kind: Content['kind'], label?: string, fault = problem): Content => ({
    kind,
    label,
    rows,
    layout,
    problem: fault,
  });
  const [header] = rows;
  if (!header) return unreadable('The file holds no table or list.');
  if (delimiter !== 'tab' && !layout && !problem && isProse(text)) return { kind: 'notes', label: 'Notes' };
  if (header.cells.some((heading) => /^(Characteristics|Factor ?Value) ?\[/i.test(heading)))
    return content('samples', 'SDRF');
  if (usualWidth(rows) < 2 || rows.every((row) => filledWidth(row) < 2)) return content('list', 'List');
  if (rows.length === 1 && !header.cells.some(namesGroups))
    return content('list', 'List', { cause: 'The file has one row only, so it holds no features.', line: header.line });
  const samples = layout ? columnsWith(layout, 'sample').length : 0;
  if (samples === 0 && holdsResults(header.cells)) {
    return content('table', 'Results of a test', {
      cause: 'The table holds the results of a test, and not the values of samples.',
      remedy: 'Give the matrix from which they were computed.',
    });
  }
  if (looksLikeSheet(rows, layout)) return content('samples');
  if (layout && !layout.free) return content('matrix', 'NanoString table');
  const hasValues = samples > 1 || layout?.columns.some(({ name }) => name === '');
  if (header.cells.some(namesSymbols) && !hasValues && !problem) return content('annotation');
  return content(problem || samples > (delimiter === 'space' ? 1 : 0) ? 'matrix' : 'table');
}

export const delimited: Format = { name: 'Delimited text', recognise };
