// The workbook library takes a microsecond over each cell, and nearly all of a matrix's are plain numbers. So the core
// first folds each run of those into one cell of text. The library still reads every other cell.
import { tsvFormatValue } from 'd3-dsv';
import type { CellValue } from 'read-excel-file/universal';
import { elementsIn } from './hiding.ts';

export type Row = (CellValue | null)[];

/** No XML may hold this character, so no cell of the user's starts with it. */
const FOLDED = '\uffff';
/** Of the built-in number formats, those from here on may be dates. */
const FIRST_DATE_FORMAT = 14;

/** The cell formats that show a number in digits alone. */
export function plainStyles(stylesXml: string): Uint32Array {
  const codes = new Map(
    elementsIn(stylesXml, 'numFmt').map((format) => [
      format.getAttribute('numFmtId'),
      format.getAttribute('formatCode'),
    ]),
  );
  const isPlain = (id: string | null): boolean =>
    codes.has(id) ? /^([0#.,]+|General)$/i.test(codes.get(id) ?? '') : id !== null && Number(id) < FIRST_DATE_FORMAT;
  const styles = elementsIn(stylesXml, 'cellXfs')[0]?.children ?? [];
  return new Uint32Array(styles.flatMap((style, i) => (isPlain(style.getAttribute('numFmtId')) ? i : [])));
}

const runIn = (cell: CellValue | null | undefined): string | undefined =>
  typeof cell === 'string' && cell.startsWith(FOLDED) ? cell.slice(1) : undefined;

/** A run is followed by empty cells, up to its last number. Calls `visit` for every other cell, and for each run. */
function eachCell(row: Row, visit: (cell: CellValue | null, run: string | undefined) => void): void {
  for (let i = 0; i < row.length; i++) {
    const run = runIn(row[i]);
    visit(row[i] ?? null, run);
    while (run !== undefined && row[i + 1] === null) i++;
  }
}

export function unfolded(row: Row): Row {
  const cells: Row = [];
  eachCell(row, (cell, run) => cells.push(...(run?.split('\t').map(Number) ?? [cell])));
  return cells;
}

export function cellText(value: CellValue | null): string {
  return value instanceof Date ? (value.toJSON()?.replace(/T00:00:00\.000Z$/, '') ?? '') : String(value ?? '');
}

/** As tab-separated text. */
export function lineOf(row: Row): string {
  const texts: string[] = [];
  eachCell(row, (cell, run) => texts.push(run ?? tsvFormatValue(cellText(cell))));
  return `${texts.join('\t')}\n`;
}
