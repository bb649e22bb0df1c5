// Writes .xlsx files (ECMA-376). The rows are packed as they are written: the libraries for this hold every cell as an
// object and a worksheet as one string, which for a ranking takes several seconds and hundreds of megabytes.
import { sum } from 'd3-array';
import { Zip, ZipDeflate } from 'fflate';
import { ProblemError } from '../base/problem.ts';
import { type Cell, rowsOf, type Table } from '../base/table.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { formatCount, withoutControls } from '../base/text.ts';

const MOST_CELLS = 5_000_000;
const PIECE_LENGTH = 2 ** 17;

const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATION = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** Places in the list of cell formats below. Format 49 is text, which never turns into a date or a formula. */
const [HEADING, TEXT] = [1, 2];
const STYLES = [
  `<styleSheet ${MAIN}><fonts count="2">`,
  '<font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>',
  '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>',
  '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>',
  '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs count="3">',
  '<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>',
  '<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>',
  '<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs>',
  '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>',
];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\r': '&#13;' };

/** XML cannot hold U+FFFE, U+FFFF or most controls. No NUL is left either, which fflate's streams can pack wrongly. */
const escaped = (text: string): string =>
  withoutControls(text).replace(/[&<>"\r\ufffe\uffff]/g, (character) => ENTITIES[character] ?? '\ufffd');

/** A, B … Z, AA … */
const lettersOf = (column: number): string =>
  (column < 26 ? '' : lettersOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

/** Excel allows a worksheet 31 characters, of which a few kinds are forbidden, and no two alike in any letter case. */
function worksheetNames(wanted: readonly string[]): string[] {
  const names = wanted.map((name) => name.replace(/[\p{Cc}\\/?*[\]:']/gu, ' ').trim());
  const areUsable =
    names.every((name) => name && name.length <= 31) &&
    new Set(names.map((name) => name.toLowerCase())).size === names.length;
  return areUsable
    ? names
    : names.map((name, i) =>
        `${i + 1} ${name}`
          .slice(0, 31)
          .replace(/\p{Cs}/u, '')
          .trim(),
      );
}

/** Adds each text to `strings`, which the worksheets share. */
function* worksheet(table: Table, strings: Map<string, number>): Generator<string> {
  const cell = (place: string, value: Cell, style: number): string => {
    if (value === undefined || Number.isNaN(value)) return '';
    if (Number.isFinite(value)) return `<c r="${place}"><v>${value}</v></c>`;
    const text = typeof value === 'string' ? value : value > 0 ? 'Inf' : '-Inf';
    if (!strings.has(text)) strings.set(text, strings.size);
    return `<c r="${place}" s="${style}" t="s"><v>${strings.get(text)}</v></c>`;
  };
  const columns = table.columns.map((column, i) => ({ ...column, letters: lettersOf(i) }));
  const widths = columns.map(
    ({ name }, i) =>
      `<col min="${i + 1}" max="${i + 1}" width="${Math.min(255, Math.max(14, name.length + 2))}" customWidth="1"/>`,
  );
  yield `<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">`;
  yield '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';
  yield `<cols>${widths.join('')}</cols><sheetData>`;
  yield `<row r="1">${columns.map(({ name, letters }) => cell(`${letters}1`, name, HEADING)).join('')}</row>`;
  for (const [i, row] of rowsOf(table).entries()) {
    const number = String(i + 2);
    yield `<row r="${number}">${columns.map(({ values, letters }) => cell(letters + number, values[row], TEXT)).join('')}</row>`;
  }
  yield '</sheetData></worksheet>';
}

function* sharedStrings(strings: Map<string, number>): Generator<string> {
  yield `<sst ${MAIN}>`;
  for (const text of strings.keys()) yield `<si><t xml:space="preserve">${escaped(text)}</t></si>`;
  yield '</sst>';
}

const relationships = (parts: { kind: string; path: string }[]): string[] => [
  `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">`,
  ...parts.map(({ kind, path }, i) => `<Relationship Id="rId${i + 1}" Type="${RELATION}/${kind}" Target="${path}"/>`),
  '</Relationships>',
];

/** Each file of the archive, to be written in this order. */
function filesOf(tables: readonly Table[], names: readonly string[]): [path: string, xml: Iterable<string>][] {
  const strings = new Map<string, number>();
  const parts = [
    ...tables.map((table, i) => ({
      kind: 'worksheet',
      path: `worksheets/sheet${i + 1}.xml`,
      xml: worksheet(table, strings),
    })),
    { kind: 'sharedStrings', path: 'sharedStrings.xml', xml: sharedStrings(strings) },
    { kind: 'styles', path: 'styles.xml', xml: STYLES },
  ];
  const types = [
    `<Types xmlns="${SCHEMAS}/package/2006/content-types">`,
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    `<Override PartName="/xl/workbook.xml" ContentType="${MEDIA}.sheet.main+xml"/>`,
    ...parts.map(({ kind, path }) => `<Override PartName="/xl/${path}" ContentType="${MEDIA}.${kind}+xml"/>`),
    '</Types>',
  ];
  const book = [
    `<workbook ${MAIN} xmlns:r="${RELATION}"><bookViews><workbookView/></bookViews><sheets>`,
    ...worksheetNames(names).map((name, i) => `<sheet name="${escaped(name)}" sheetId="${i + 1}" r:id="rId${i + 1}"/>`),
    '</sheets></workbook>',
  ];
  return [
    ['[Content_Types].xml', types],
    ['_rels/.rels', relationships([{ kind: 'officeDocument', path: 'xl/workbook.xml' }])],
    ['xl/workbook.xml', book],
    ['xl/_rels/workbook.xml.rels', relationships(parts)],
    ...parts.map(({ path, xml }): [string, Iterable<string>] => [`xl/${path}`, xml]),
  ];
}

/** A worksheet for each table. */
export async function workbook(tables: readonly Table[], names: readonly string[], task: Task): Promise<Blob> {
  if (sum(tables, (table) => rowsOf(table).length * table.columns.length) > MOST_CELLS) {
    throw new ProblemError({
      cause: `A workbook is limited to ${formatCount(MOST_CELLS)} cells.`,
      remedy: 'Save the table as TSV or CSV, or with fewer methods.',
    });
  }
  const packed: Blob[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    packed.push(new Blob([bytes]));
  });
  const encoder = new TextEncoder();
  const rows = sum(tables, (table) => rowsOf(table).length);
  let lines = 0;
  for (const [path, xml] of filesOf(tables, names)) {
    const file = new ZipDeflate(path, { level: 1 });
    zip.add(file);
    let piece = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>';
    for (const line of xml) {
      piece += line;
      lines++;
      if (piece.length < PIECE_LENGTH) continue;
      file.push(encoder.encode(piece));
      piece = '';
      await checkpoint(task, 'Writing the workbook', Math.min(1, lines / rows));
    }
    file.push(encoder.encode(piece), true);
  }
  zip.end();
  return new Blob(packed, { type: `${MEDIA}.sheet` });
}
