import { ProblemError } from '../base/problem.ts';
import { filledWidth, type TextFile } from '../files/text/text-file.ts';
import type { ProbeClass } from '../read/study.ts';
import { assignColumns } from './columns.ts';
import type { Layout } from './layout.ts';

export const isRcc = (text: TextFile): boolean =>
  /^\s*"?<Header>/.test(text.opening) && /<(Lane_Attributes|Code_Summary)>/.test(text.opening);

const LANE_FIELDS = new Map([
  ['GeneRLF', 'code set'],
  ['CartridgeID', 'cartridge'],
]);

/** One lane of an nCounter run. */
export function rccLayout(text: TextFile): Layout {
  const all = text.rows('comma');
  const start = all.findIndex((row) => row.cells[0] === '<Code_Summary>');
  const header = all[start + 1];
  if (start < 0 || !header)
    throw new ProblemError({ cause: 'The RCC file has no <Code_Summary> section, which holds the counts.' });
  const rows = all.slice(start + 2).filter((row) => filledWidth(row) === filledWidth(header));
  const headings = header.cells.slice(0, filledWidth(header));
  return {
    format: 'NanoString RCC',
    delimiter: 'comma',
    headerLine: header.line,
    firstLine: header.line + 1,
    columns: assignColumns(headings, rows, { idColumn: 'Name', sampleColumns: ['Count'] }),
    rows,
    attributes: all.slice(0, start).flatMap(({ cells: [key = '', value] }) => {
      const name = LANE_FIELDS.get(key);
      return name ? [{ name, values: headings.map(() => value) }] : [];
    }),
    endMarker: '</Code_Summary>',
    holds: 'counts',
  };
}

function classOf(codeClass: string): ProbeClass {
  if (/^(endogenous|$)/i.test(codeClass)) return 'endogenous';
  if (/^(housekeep|control$|reference$)/i.test(codeClass)) return 'housekeeping';
  if (/^positive/i.test(codeClass)) return 'positive';
  return /^negative/i.test(codeClass) ? 'negative' : 'other control';
}

/** From the code classes, or failing those from the controls' fixed names. Undefined for other assays. */
export function probeClassesOf(ids: string[], codeClasses: string[] | undefined): ProbeClass[] | undefined {
  if (codeClasses) return codeClasses.map(classOf);
  const control = (id: string) => /^(POS|NEG)_[A-H](\s*\([\d.]+\))?$/.exec(id)?.[1];
  if (ids.filter(control).length < 4) return undefined;
  return ids.map((id) => (control(id) === 'POS' ? 'positive' : control(id) ? 'negative' : 'endogenous'));
}
