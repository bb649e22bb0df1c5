// What the tables of search engines share: several measures a sample, 0 for "not quantified", and rows that are no results.
import { guarding } from '../../base/core.ts';
import type { Finding } from '../../base/finding.ts';
import { ProblemError } from '../../base/problem.ts';
import { counted, formatCount, listed } from '../../base/text.ts';
import type { Layout } from '../../plan/plan.ts';
import { type Job, layoutOf, readFiles } from '../../read/join.ts';
import { type Expression, keepFeatures, notesOf, readTable } from '../../read/table.ts';
import type { Content, Format, Frame, Glance, Outline } from '../format.ts';
import { type ColumnRules, outlineOf } from './columns.ts';

/** A kind of row to leave out, known by a cell in any of these columns. */
export interface Mark {
  what: 'decoy' | 'contaminant' | 'protein identified only by a modified site';
  columns: RegExp;
  cell: RegExp;
}

const PLURALS: Partial<Record<Mark['what'], string>> = {
  'protein identified only by a modified site': 'proteins identified only by a modified site',
};

function markedNotice(marks: Mark[], keepContaminants: boolean, total: number): Finding[] {
  const kinds = [...new Set(marks.map(({ what }) => what))];
  const tally = kinds.map((kind) => counted(marks.filter(({ what }) => what === kind).length, kind, PLURALS[kind]));
  const offer = (label: string, keep: true | undefined) => [{ label, set: { 'reading.keepContaminants': keep } }];
  const kept: Finding = {
    level: 'info',
    text: 'Proteins marked as contaminants were kept.',
    remedies: offer('Leave the contaminants out', undefined),
    isStep: true,
  };
  const dropped: Finding = {
    level: 'info',
    kind: 'marked-proteins',
    text: `Of ${counted(total, 'row')}, ${formatCount(marks.length)} ${marks.length === 1 ? 'was' : 'were'} left out: ${listed(tally)}.`,
    remedies: kinds.includes('contaminant') ? offer('Keep the contaminants', true) : undefined,
    isStep: true,
  };
  return [...(marks.length > 0 ? [dropped] : []), ...(keepContaminants ? [kept] : [])];
}

/** LFQ intensities have gone by their samples' names in every version. */
const withWholeHeadings = (layout: Layout): Layout => ({
  ...layout,
  columns: layout.columns.map((column) => (/^LFQ/i.test(column.heading) ? column : { ...column, name: undefined })),
});

function readProteins(job: Job, allMarks: Mark[]): Promise<Expression> {
  const { core, options } = job;
  const { keepContaminants = false } = options;
  return readFiles(job, async (file, task) => {
    const layout = options.wholeHeadings ? withWholeHeadings(layoutOf(file)) : layoutOf(file);
    const marks = allMarks
      .filter(({ what }) => !(keepContaminants && what === 'contaminant'))
      .flatMap((mark) =>
        layout.columns.flatMap(({ heading, role }, column) =>
          role !== 'sample' && mark.columns.test(heading) ? [{ ...mark, column }] : [],
        ),
      );
    const columns = marks.map(({ column }) => column);
    const table = await readTable(core, file, layout, task, columns);
    return guarding(table.values, () => {
      const cells = columns.map(table.cells);
      const marked = table.ids.map((_, row) => marks.find(({ cell }, i) => cell.test(cells[i]?.[row] ?? '')));
      if (marked.every(Boolean))
        throw new ProblemError({ file: file.name, cause: 'Every row is marked as a decoy or a contaminant.' });
      const notices = [
        ...table.notices,
        ...notesOf(
          layout.missing?.includes('0') && 'An intensity of 0 means "not quantified", and is read as missing.',
        ),
        ...markedNotice(
          marked.filter((mark) => mark !== undefined),
          keepContaminants,
          marked.length,
        ),
      ];
      return keepFeatures(core, { ...table, notices }, (row) => !marked[row]);
    });
  });
}

/** The reading of a format whose rows may bear these marks. */
export const withoutMarked = (...marks: Mark[]): Pick<Format, 'decide' | 'read'> => ({
  decide: async (_, { keepContaminants, wholeHeadings }) => ({ options: { keepContaminants, wholeHeadings } }),
  read: (job) => readProteins(job, marks),
});

/** The first of these measures that has a value. A step that was switched off leaves columns of zeros. */
export function bestMeasure({ headings, rows }: Frame, measures: RegExp[]): RegExp | undefined {
  const columnsOf = (measure: RegExp) => [...headings.keys()].filter((i) => measure.test(headings[i] ?? ''));
  const hasValue = (column: number) => rows.some(({ cells }) => /[1-9]/.test(cells[column] ?? ''));
  const present = measures.filter((measure) => columnsOf(measure).length > 0);
  return present.find((measure) => columnsOf(measure).some(hasValue)) ?? present[0];
}

/** `ids` are the headings that may hold them, best first. */
export function intensitiesIn(file: Glance, frame: Frame, ids: RegExp[], rules: ColumnRules): Outline {
  const id = file.reading.idColumn ?? ids.find((pattern) => frame.headings.some((heading) => pattern.test(heading)));
  return { ...outlineOf(frame, { id, ...rules }), holds: 'intensities', missing: ['0'] };
}

/** Another table of the same program, which is passed over beside the right one. */
export const otherTable = (program: string, remedy: string): Content => ({
  kind: 'notes',
  label: `${program} by-product`,
  problem: { cause: `This table of ${program} has no column of quantities for each sample.`, remedy },
});
