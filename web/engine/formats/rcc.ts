// One lane of a NanoString nCounter run.
import { ProblemError } from '../base/problem.ts';
import { endingOf } from '../files/input.ts';
import { filledWidth } from '../files/text/text-file.ts';
import type { Format } from './format.ts';
import { outlineOf } from './table/columns.ts';

/** The attributes that belong in the sample sheet as well. */
const IN_SHEET = new Map([
  ['GeneRLF', 'code set'],
  ['CartridgeID', 'cartridge'],
]);

export const rcc: Format = {
  name: 'NanoString RCC',
  recognise({ name, text }) {
    const isRcc = /^\s*"?<Header>/.test(text.opening) && /<(Lane_Attributes|Code_Summary)>/.test(text.opening);
    if (!isRcc && endingOf(name) !== 'rcc') return undefined;
    const all = text.rows('comma');
    const start = all.findIndex((row) => row.cells[0] === '<Code_Summary>');
    const header = all[start + 1];
    if (start < 0 || !header)
      throw new ProblemError({ cause: 'The RCC file has no <Code_Summary> section, which holds the counts.' });
    const headings = header.cells.slice(0, filledWidth(header));
    const lane = all.findIndex((row) => row.cells[0] === '<Lane_Attributes>');
    const attributes = all.slice(0, start).flatMap(({ cells: [key = '', value] }, i) =>
      // The sample and the lane each have an "ID".
      value
        ? [{ name: key === 'ID' ? `${i > lane ? 'Lane' : 'Sample'} ID` : key, values: headings.map(() => value) }]
        : [],
    );
    const frame = {
      delimiter: 'comma',
      headerLine: header.line,
      firstLine: header.line + 1,
      endMarker: '</Code_Summary>',
      holds: 'counts',
    } as const;
    const rows = all.slice(start + 2).filter((row) => filledWidth(row) === headings.length);
    const sheet = attributes.flatMap(({ name, values }) =>
      [IN_SHEET.get(name) ?? []].flat().map((name) => ({ name, values })),
    );
    const sample = ({ heading }: { heading: string }) => /^()count$/i.exec(heading)?.[1];
    return {
      kind: 'matrix',
      layout: outlineOf({ ...frame, headings, rows, sheet, attributes }, { id: 'Name', sample }),
    };
  },
};
