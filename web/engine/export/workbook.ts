// The library writes the workbook, but for the rows under each header. It would hold every cell as an object and each
// worksheet as one string, which for a ranking takes seconds and hundreds of megabytes, so those come from the core.
import { sum } from 'd3-array';
import { strFromU8, strToU8, unzipSync, Zip, ZipDeflate } from 'fflate';
import writeExcelFile from 'write-excel-file/universal';
import { findElement, sanitizeTextContent } from 'write-excel-file/utility';
import type { Core } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import { rowCount, type Table, writtenRows } from '../base/table.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { formatCount } from '../base/text.ts';

const MOST_WORKBOOK_CELLS = 5_000_000;

/** Typed and formatted as text, so that it never turns into a date or a formula. */
const textCell = (value: string) => ({ type: String, format: '@', value });

/** Excel allows a worksheet 31 characters, of which a few kinds are forbidden, and no two alike in any letter case. */
function worksheetNames(given: string[]): string[] {
  const names = given.map((name) => name.replace(/[\p{Cc}\\/?*[\]:']/gu, ' ').trim());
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

/** Each worksheet has its header, and a specimen row with one cell of text. */
function emptyWorkbook(tables: readonly Table[], names: string[]): Promise<Blob> {
  const sheets = tables.map(({ columns }, i) => ({
    data: [columns.map(({ name }) => ({ ...textCell(name), fontWeight: 'bold' as const })), [textCell('specimen')]],
    sheet: names[i],
    stickyRowsCount: 1,
    columns: columns.map(({ name }) => ({ width: Math.max(14, name.length + 2) })),
  }));
  return writeExcelFile(sheets).toBlob();
}

/** The worksheet, with the table's rows in place of the specimen. */
function* filled(core: Core, worksheet: string, table: Table): Generator<Uint8Array> {
  const [start, end] = [worksheet.lastIndexOf('<row '), worksheet.lastIndexOf('</sheetData>')];
  const style = Number(findElement(worksheet.slice(start, end), 'c')?.openingTagAttributes.s);
  yield strToU8(worksheet.slice(0, start));
  yield* writtenRows(core, table, sanitizeTextContent, (writer, start, end) =>
    core.writeWorksheetRows(writer, start, end, style),
  );
  yield strToU8(worksheet.slice(end));
}

export async function workbook(core: Core, tables: readonly Table[], names: string[], task: Task): Promise<Blob> {
  if (sum(tables, (table) => rowCount(table) * table.columns.length) > MOST_WORKBOOK_CELLS) {
    throw new ProblemError({
      cause: `A workbook is limited to ${formatCount(MOST_WORKBOOK_CELLS)} cells.`,
      remedy: 'Save the table as TSV or CSV, or with fewer methods.',
    });
  }
  const empty = await emptyWorkbook(tables, worksheetNames(names));
  const packed: Blob[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    packed.push(new Blob([bytes]));
  });
  for (const [path, bytes] of Object.entries(unzipSync(new Uint8Array(await empty.arrayBuffer())))) {
    // Digits hardly pack, however long one tries.
    const file = new ZipDeflate(path, { level: 1, mem: 2 });
    zip.add(file);
    const place = tables.findIndex((_, i) => path === `xl/worksheets/sheet${i + 1}.xml`);
    const table = tables[place];
    for (const piece of table ? filled(core, strFromU8(bytes), table) : [bytes]) {
      file.push(piece);
      if (table) await checkpoint(task, 'Writing the workbook', place / tables.length);
    }
    file.push(new Uint8Array(), true);
  }
  zip.end();
  return new Blob(packed, { type: empty.type });
}
