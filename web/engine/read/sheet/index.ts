import { inFile, type Notice, type Problem } from '../../base/problem.ts';
import { counted, listed, quoted } from '../../base/text.ts';
import { baseName } from '../../files/input.ts';
import { clsColumn } from '../../formats/gct.ts';
import { namesGroups } from '../../formats/headings.ts';
import { type Recognised, textOf } from '../../infer/recognise.ts';
import type { Assigned } from '../../infer/uses.ts';
import type { SheetReport } from '../../plan/plan.ts';
import type { Reading } from '../../plan/reading.ts';
import { readingOf } from '../../plan/settled.ts';
import type { Labels } from '../matrix/read-matrix.ts';
import type { SheetColumn } from '../study.ts';
import { type JoinedSheet, joinSheet, type SampleNames } from './join.ts';
import { tidyColumn } from './levels.ts';
import { readSheetTable, tableOfLayout } from './table.ts';

export interface Sheets {
  columns: SheetColumn[];
  reports: SheetReport[];
  notices: Notice[];
  /** Set if there are sheets, and none names any sample. */
  mismatch?: Problem | undefined;
}

async function readSheet(part: Recognised, samples: SampleNames, reading: Reading): Promise<JoinedSheet> {
  const { layout, name: file } = part;
  const text = textOf(part, 'a sample sheet');
  if (part.format === 'CLS') {
    const report = { file, headings: [], idColumn: undefined, isAsWritten: true, matched: samples[0], spare: [] };
    return { columns: [clsColumn(await text.whole(), samples[0].length)], report, notices: [] };
  }
  return joinSheet(file, layout && !part.rows ? tableOfLayout(layout) : await readSheetTable(text), samples, reading);
}

function mismatchOf({ file, spare }: SheetReport, samples: string[], part: Recognised | undefined): Problem {
  const examples = (names: string[]): string => listed(names.map(quoted), 4) || 'none';
  // An empty series matrix beside the wrong files has its own story to tell first.
  const preface = part?.problem && !part.rows ? `${part.problem.cause} ` : '';
  return {
    file,
    cause: `${preface}No name in the sample sheet is that of a sample: the sheet has ${examples(spare)}, and the matrix has ${examples(samples)}.`,
    remedy: 'Use the same names in both, or match them by hand.',
    choose: ['reading.matches'],
  };
}

/** Merged cells in a spreadsheet leave all but the first sample of each group blank. */
function ungroupedNotices({ columns, report }: JoinedSheet, samples: string[]): Notice[] {
  return columns
    .filter(({ name }) => namesGroups(name))
    .flatMap((column): Notice[] => {
      const { name, values } = tidyColumn(column).column;
      const blank = samples.filter((_, i) => report.matched[i] !== undefined && values[i] === undefined);
      const text = `${report.file} gives no ${quoted(name)} for ${counted(blank.length, 'sample')}: ${listed(blank.map(quoted), 20)}.`;
      return blank.length > 0 ? [{ level: 'warning', text }] : [];
    });
}

/** One list of columns from all the sources. A repeat is dropped, and a namesake that differs is renamed. */
function mergeColumns(sources: { columns: SheetColumn[]; file: string }[]): Pick<Sheets, 'columns' | 'notices'> {
  const notices: Notice[] = [];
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

/** The columns of every sheet that names any sample, and then those that came with the matrix. */
export async function readSheets(parts: Assigned[], matrix: Labels, reading: Reading): Promise<Sheets> {
  const titles = matrix.sheet
    .filter(({ name }) => name === 'title')
    .map(({ values }) => values.map((value) => value ?? ''));
  const joined: JoinedSheet[] = [];
  for (const part of parts)
    joined.push(await inFile(part.name, () => readSheet(part, [matrix.samples, ...titles], readingOf(part, reading))));
  const fitting = joined.filter(({ report }) => report.matched.some((name) => name !== undefined));
  const notices = joined.flatMap((sheet): Notice[] =>
    fitting.includes(sheet)
      ? [...sheet.notices, ...ungroupedNotices(sheet, matrix.samples)]
      : fitting.length > 0
        ? [{ level: 'warning', text: `${sheet.report.file} names none of the samples, and is not used.` }]
        : [],
  );

  const merged = mergeColumns([
    ...fitting.map(({ columns, report }) => ({ columns, file: report.file })),
    { columns: matrix.sheet, file: matrix.name },
  ]);
  const reports = joined.map(({ report }) => report);
  return {
    columns: merged.columns,
    reports,
    notices: [...notices, ...merged.notices],
    mismatch: fitting.length === 0 && reports[0] ? mismatchOf(reports[0], matrix.samples, parts[0]) : undefined,
  };
}
