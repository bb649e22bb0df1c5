// One lane of a NanoString nCounter run.
import { inFile, ProblemError } from '../base/problem.ts';
import { endingOf } from '../files/input.ts';
import { filledWidth } from '../files/text/text-file.ts';
import { columnsWith } from '../plan/plan.ts';
import { layoutOf, readFiles } from '../read/join.ts';
import { readTable } from '../read/table.ts';
import type { Format } from './format.ts';
import { unreadable } from './not-read.ts';
import { splitPlexSet } from './plexset.ts';
import { outlineOf } from './table/columns.ts';
import { findHeader, fitsAny, frameAt } from './table/known-header.ts';

/** The attributes that belong in the sample sheet as well. */
const IN_SHEET = new Map([
  ['GeneRLF', 'code set'],
  ['CartridgeID', 'cartridge'],
]);

const DCC = unreadable(
  'This is a GeoMx DCC file, whose probes have no names.',
  'Load it into the GeoMx DSP program, and export the data set as a workbook.',
);

const opensCounts = (cell = ''): boolean => /^<Code_Summary>$/i.test(cell);
const isHeader = (cells: string[]): boolean => [/^name$/i, /^count$/i].every(fitsAny(cells));

export const rcc: Format = {
  name: 'NanoString RCC',
  recognise({ name, text }) {
    if (/<NGS_Processing_Attributes>|<Scan_Attributes>/.test(text.opening)) return DCC;
    const isRcc = /^\s*"?<Header>/m.test(text.opening) && /<(Lane_Attributes|Code_Summary)>/.test(text.opening);
    if (!isRcc && endingOf(name) !== 'rcc') return undefined;
    const found = findHeader(text, isHeader) ?? findHeader(text, (_, above) => opensCounts(above[0]));
    if (!found)
      throw new ProblemError({ cause: 'The RCC file has no <Code_Summary> section, which holds the counts.' });
    const firsts = found.above.map(({ cells }) => cells[0] ?? '');
    const above = found.above.slice(
      firsts.findIndex((cell) => cell.startsWith('<')),
      firsts.findIndex(opensCounts),
    );
    const frame = { ...frameAt(found), endMarker: '</Code_Summary>', holds: 'counts' } as const;
    const { headings } = frame;
    const lane = above.findIndex((row) => row.cells[0] === '<Lane_Attributes>');
    const attributes = above.flatMap(({ cells: [key = '', value] }, i) =>
      // The sample and the lane each have an "ID".
      value
        ? [{ name: key === 'ID' ? `${i > lane ? 'Lane' : 'Sample'} ID` : key, values: headings.map(() => value) }]
        : [],
    );
    const rows = found.below.filter((row) => filledWidth(row) === headings.length);
    const sheet = attributes.flatMap(({ name, values }) =>
      [IN_SHEET.get(name) ?? []].flat().map((name) => ({ name, values })),
    );
    const sample = ({ heading }: { heading: string }) => /^()count$/i.exec(heading)?.[1];
    return { kind: 'matrix', layout: outlineOf({ ...frame, rows, sheet, attributes }, { id: 'Name', sample }) };
  },
  decide: async (_, { wholeHeadings }) => ({ options: { wholeHeadings } }),
  read: (job) =>
    readFiles(job, async (file, task) => {
      const layout = layoutOf(file);
      const lane = await readTable(job.core, file, layout, task);
      const codeClasses = lane.cells(columnsWith(layout, 'class')[0]) ?? [];
      return inFile(file.name, () => splitPlexSet(job, lane, codeClasses));
    }),
};
