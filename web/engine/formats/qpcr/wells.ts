// The wells of one export. Its rows may be ragged, and have other tables and remarks between and below them.
import { group, max } from 'd3-array';
import { ProblemError } from '../../base/problem.ts';
import { quoted } from '../../base/text.ts';
import { isNumber, isText, type Row, type TextFile } from '../../files/text/text-file.ts';
import { columnsWith, type Layout } from '../../plan/plan.ts';
import { makerOf, type WellColumns, wellColumns } from './columns.ts';

export interface Well {
  /** Its short name. */
  file: string;
  /** The same, unless the file names its plates. */
  plate: string;
  position: string;
  sample: string;
  target: string;
  dye: string;
  /** NaN if it did not amplify. */
  ct: number;
  use: 'sample' | 'no template' | 'control' | 'omitted';
  isReference: boolean;
  /** A number that could be that of a technical replicate or of a biological one. */
  replicate: string;
  traits: [name: string, value: string][];
}

const NO_TEMPLATE =
  /^(ntc|n?rt-?|-rt|no[ _-]?rt|nac|neg(ative)?[ _]?(ctrl|control)|no[ _-]template([ _-]control)?|blank|(target|ref) negative)([ _-]?\d+)?$/i;
/** As the name of a sample, "RT" or "negative control" may well be a treatment. */
const NAMED_NO_TEMPLATE = /^(ntc|nrt|-rt|no[ _-]?rt|no[ _-]template([ _-]control)?|blank|water|h2[o0])([ _-].*|\d*)$/i;
const CONTROL = /^(std|standard|pos(itive)?[ _]?(ctrl|control)|ipc|blocked ?ipc|(target|ref) standard)([ _-]?\d+)?$/i;
const REFERENCE = /^(endo|ref|housekeep)/i;
const NO_CYCLE = /^(undet.*|no ?c[tqp]|no amp.*|n\/?d|invalid|-+|[<>] ?\d+)$/i;
/** A program may give a cycle to noise, and say beside it that the curve is none. */
const NO_CURVE = /^(no[ _]?amp|negative)$/i;
const YES = /^(true|yes|1|wahr|vrai|checked)$/i;
const NO = /^(false|no|0|falsch|faux|unchecked)$/i;
const POSITION = /^[A-Z]{0,2}\d+/i;
const END_OF_WELLS = /^(\[.*\]|summary\b.*)$/i;

/** No run is this long. Fluidigm writes 999 for a chamber that did not amplify, and others 0 or −1. */
const MOST_CYCLES = 100;
/** The OpenArray program gives the last cycle to a hole that did not amplify. */
const OPEN_ARRAY_CYCLES = '40';

function cycleIn(row: Row, column: number, missing: string[]): number {
  const cell = row.cells[column] ?? '';
  if (isText(row, column) && !NO_CYCLE.test(cell) && !missing.includes(cell)) {
    throw new ProblemError({
      cause: `${quoted(cell)} is not a Ct.`,
      remedy: 'Correct the cell, or list its text as a missing value.',
      line: row.line,
      column: column + 1,
    });
  }
  // No Ct has thousands, so a comma in it is a decimal one.
  const ct = isNumber(row, column) ? Number(cell.replace(',', '.')) : Number.NaN;
  return ct > 0 && ct < MOST_CYCLES && !missing.some((code) => Number(code) === ct) ? ct : Number.NaN;
}

type Cells = (role: Exclude<keyof WellColumns, 'traits'>) => string;

function useOf(cell: Cells): Well['use'] {
  if (YES.test(cell('omitted')) || NO.test(cell('included'))) return 'omitted';
  if (NO_TEMPLATE.test(cell('task')) || NAMED_NO_TEMPLATE.test(cell('sample'))) return 'no template';
  if (CONTROL.test(cell('task')) || /^[\d.,]*[1-9]/.test(cell('standard'))) return 'control';
  return /^fail/i.test(cell('call')) && cell('ct') !== '999' ? 'omitted' : 'sample';
}

/** Applied Biosystems names the reference genes above or below the table. */
function referencesIn(rows: Row[]): Set<string> {
  const names = rows.flatMap(({ cells: [key = '', ...values] }) => {
    const found = /^(?:[*#] )?Endogenous Controls?(?:\(s\))?\s*(?:[=:](.*))?$/i.exec(key);
    return found ? [found[1] ?? '', ...values] : [];
  });
  return new Set(names.flatMap((name) => [name, ...name.split(/[,;]/)].map((own) => own.trim())).filter(Boolean));
}

/** The user's choice of the columns of ids and of values overrules the headings. */
function columnsOf(layout: Layout): WellColumns & { ct: number } {
  const columns = wellColumns(layout.columns.map(({ heading }) => heading));
  const [id] = columnsWith(layout, 'id');
  const values = columnsWith(layout, 'sample');
  const ct = values.find((column) => column !== columns.ct) ?? values[0] ?? 0;
  return { ...columns, ct, ...(id !== undefined && id !== columns.sample && { target: id }) };
}

/** SDS follows the wells with a table of means, whose header has some of the same headings in other places. */
function inTablesOfWells(rows: Row[], headings: string[]): Row[] {
  const known = new Set(headings.filter(Boolean));
  let isOfWells = true;
  return rows.filter(({ cells }) => {
    if (new Set(cells.filter((cell) => known.has(cell))).size < 3) return isOfWells;
    isOfWells = headings.every((heading, column) => heading === (cells[column] ?? ''));
    return false;
  });
}

/** Two dyes in one well are two assays, even if they were left with one name. */
function toldApartByDye(wells: Well[]): Well[] {
  const sets = group(wells, ({ plate, position, target }) => [plate, position, target].join('\n')).values();
  const isShared = (same: Well[]): boolean => same.some(({ dye, position }) => position && dye !== same[0]?.dye);
  const shared = new Set([...sets].filter(isShared).map((same) => same[0]?.target));
  return wells.map((well) =>
    well.target && shared.has(well.target) ? { ...well, target: `${well.target} ${well.dye}` } : well,
  );
}

const USUAL_CYCLES = [35, 40, 45, 50];

/** Other programs, and people, also write the last cycle. No two wells reach it exactly by chance. */
function withoutLastCycle(wells: Well[]): Well[] {
  const last = max(wells, ({ ct }) => ct) ?? 0;
  if (!USUAL_CYCLES.includes(last) || wells.filter(({ ct }) => ct === last).length < 2) return wells;
  return wells.map((well) => (well.ct === last ? { ...well, ct: Number.NaN } : well));
}

export function wellsIn(text: TextFile, layout: Layout, file: string): Well[] {
  const { delimiter, headerLine } = layout;
  const headings = layout.columns.map(({ heading }) => heading);
  const columns = columnsOf(layout);
  const missing = [...(layout.missing ?? []), ...(makerOf(headings) === 'OpenArray' ? [OPEN_ARRAY_CYCLES] : [])];
  const [header, ...below] = text.rows(delimiter, headerLine, 2 ** 31);
  const references = referencesIn([...text.rows(delimiter), ...below]);
  const end = below.findIndex(({ cells: [first = ''] }) => END_OF_WELLS.test(first));
  const rows = inTablesOfWells(below.slice(0, end < 0 ? undefined : end), header?.cells ?? []);
  const wells = rows.flatMap((row): Well[] => {
    const cell: Cells = (role) => row.cells[columns[role] ?? -1] ?? '';
    const isWell = columns.well === undefined ? cell('sample') && cell('target') : POSITION.test(cell('well'));
    if (!isWell || cell('ct') === header?.cells[columns.ct]) return [];
    return [
      {
        file,
        plate: cell('plate') || file,
        position: cell('well'),
        // CFX numbers the groups of replicates, even where nobody named the samples.
        sample: cell('sample') || (/^unkn-\d+$/i.exec(cell('task'))?.[0] ?? ''),
        target: cell('target'),
        dye: cell('dye'),
        ct: NO_CURVE.test(cell('call')) ? Number.NaN : cycleIn(row, columns.ct, missing),
        use: useOf(cell),
        isReference:
          references.has(cell('target')) || [cell('task'), cell('targetType')].some((own) => REFERENCE.test(own)),
        replicate: cell('replicate'),
        traits: columns.traits.map((column) => [headings[column] ?? '', row.cells[column] ?? '']),
      },
    ];
  });
  return withoutLastCycle(toldApartByDye(wells));
}
