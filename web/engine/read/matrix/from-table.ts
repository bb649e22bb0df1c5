// Reads one text file as a matrix, by its layout.
import type { Matrix, TableSummary } from '#core';
import { type Core, guarding } from '../../base/core.ts';
import { inFile, type Notice, ProblemError } from '../../base/problem.ts';
import type { Task } from '../../base/task.ts';
import { counted, formatCount, listed, quoted } from '../../base/text.ts';
import { baseName } from '../../files/input.ts';
import { streamTable } from '../../files/text/stream-table.ts';
import { DELIMITER_CODES, isText, unpackCells } from '../../files/text/text-file.ts';
import { namesSamples } from '../../formats/headings.ts';
import { layoutOf } from '../../formats/index.ts';
import { columnsWith, type Layout } from '../../formats/layout.ts';
import { probeClassesOf } from '../../formats/nanostring.ts';
import { guessMark, otherMark, requireClearMark } from '../../infer/decimal-mark.ts';
import { scaleHintOf } from '../../infer/hints.ts';
import type { Recognised } from '../../infer/recognise.ts';
import { Fault, Question, type TableReport } from '../../plan/plan.ts';
import type { DecimalMark, Reading } from '../../plan/reading.ts';
import type { MadeMatrix } from './read-matrix.ts';
import { distinctSamples, sampleNames } from './samples.ts';
import { tallyRows } from './tallies.ts';

const PREVIEW_ROWS = 6;
/** What qPCR instruments write for a well that never amplified. */
const NO_CYCLE = ['No Ct', 'No Cq'];

interface Parsed {
  summary: TableSummary;
  values: Matrix;
  mark: DecimalMark;
}

/** The corrections that change how a table is parsed. */
export function tableCorrections(reading: Reading): Partial<Reading> {
  const { delimiter, decimal, headerLine, idColumn, symbolColumn, annotationColumns, sampleColumns, missing } = reading;
  const samplesIn = reading.samplesIn === 'rows' ? 'rows' : undefined;
  return {
    delimiter,
    decimal,
    headerLine,
    samplesIn,
    columnRoles: reading.columnRoles,
    idColumn,
    symbolColumn,
    annotationColumns,
    sampleColumns,
    missing,
  };
}

function requireWide(layout: Layout): void {
  const listsSamples = layout.columns.some(
    ({ heading, role }) => role !== 'sample' && /^sample/i.test(heading) && namesSamples(heading),
  );
  if (!listsSamples || columnsWith(layout, 'sample').length !== 1) return;
  throw new ProblemError({
    cause: 'The table is in long form, with a row for each feature in each sample.',
    remedy: 'Reshape it to one row for each feature and one column for each sample.',
  });
}

async function layoutFor(part: Recognised, reading: Reading): Promise<Layout> {
  const corrections = tableCorrections(reading);
  const isCorrected = Object.values(corrections).some((value) => value !== undefined);
  try {
    const layout = (!isCorrected && part.layout) || (part.text && (await layoutOf(part.text, corrections)));
    if (layout) requireWide(layout);
    if (layout && layout.rows.length > 0 && columnsWith(layout, 'sample').length > 0) return layout;
    throw new ProblemError(
      part.problem ?? {
        cause: 'No column of this file holds the values of a sample.',
        remedy: 'Give a table with a column of ids and a column of numbers for each sample.',
      },
    );
  } catch (error) {
    throw error instanceof ProblemError ? new Fault({ ...error.problem, file: part.name }) : error;
  }
}

function reportOn({ delimiter, headerLine, columns, rows }: Layout, decimal: DecimalMark): TableReport {
  const preview = rows.slice(0, PREVIEW_ROWS).map(({ line, cells }) => ({ line, cells }));
  return { delimiter, decimal, headerLine, samplesIn: 'columns', columns, preview };
}

/**
 * A fault in a cell leaves the table open, since the cure may be a correction. Text that fills cell
 * after cell, such as "BDL", is the file's way to say that a value is missing.
 */
function asCellFault(error: unknown, file: string, layout: Layout, { missing = [] }: Reading): Fault | undefined {
  if (!(error instanceof ProblemError) || !error.problem.column) return undefined;
  const row = layout.rows.find(({ line }) => line === error.problem.line);
  const column = error.problem.column - 1;
  const text = row && isText(row, column) ? row.cells[column] : undefined;
  if (!text || layout.rows.flatMap(({ cells }) => cells).filter((cell) => cell === text).length < 3)
    return new Fault({ ...error.problem, file, choose: ['reading.missing', 'reading.annotationColumns'] });
  return new Fault({ ...error.problem, file }, [
    { label: `Read ${quoted(text)} as missing`, set: { 'reading.missing': [...missing, text] } },
  ]);
}

/** A table with samples in rows keeps what it knows of them in its other columns. */
const textColumnsOf = (layout: Layout): number[] =>
  layout.free ? columnsWith(layout, 'id', 'symbol', 'annotation') : columnsWith(layout, 'id', 'symbol', 'class');

async function parse(core: Core, part: Recognised, layout: Layout, reading: Reading, task: Task): Promise<Parsed> {
  const options = {
    delimiter: DELIMITER_CODES[layout.delimiter],
    firstLine: layout.firstLine,
    width: layout.columns.length,
    ragged: false,
    valueColumns: Uint32Array.from(columnsWith(layout, 'sample')),
    textColumns: Uint32Array.from(textColumnsOf(layout)),
    missing: [...(reading.missing ?? []), ...(layout.missing ?? []), ...NO_CYCLE],
    endMarker: layout.endMarker,
  };
  const read = async (mark: DecimalMark): Promise<Parsed> => {
    const decimalMark = (mark === 'point' ? '.' : ',').charCodeAt(0);
    return { mark, ...(await streamTable(core, part.source, { ...options, decimalMark }, task)) };
  };
  const first = await read(reading.decimal ?? guessMark(layout));
  const { opposing, agreeing } = first.summary.marks;
  if (reading.decimal || !opposing || agreeing) return first;
  first.values.delete();
  return read(otherMark(first.mark));
}

function requireWhole(
  { rows, endMarkerSeen }: TableSummary,
  { endMarker, statedRows = rows, firstLine }: Layout,
): void {
  if (endMarker && !endMarkerSeen) {
    throw new ProblemError({
      cause: `The table ends without ${quoted(endMarker)}: the file is cut off.`,
      remedy: 'Download or copy the file again.',
      line: firstLine + rows - 1,
    });
  }
  if (rows !== statedRows) {
    throw new ProblemError({
      cause: `The file states ${counted(statedRows, 'feature')}, but has ${formatCount(rows)}.`,
      remedy: 'If you changed the rows, correct the number. If not, the file is cut off.',
      line: 2,
    });
  }
}

function noticesOf(layout: Layout, summary: TableSummary, tallies: string[]): Notice[] {
  const setAside = columnsWith(layout, 'annotation').map((column) =>
    quoted(layout.columns[column]?.heading || `column ${column + 1}`),
  );
  const labels = layout.attributes.map(({ name }) => quoted(name));
  const spellings = summary.missingSpellings.map((spelling) => (spelling ? quoted(spelling) : 'empty cells'));
  const texts = [
    setAside.length > 0 && `Not read as samples: ${listed(setAside, 6)}.`,
    layout.free && labels.length > 0 && `Read as describing the samples, and not as features: ${listed(labels)}.`,
    spellings.length > 0 && `Read as missing values: ${listed(spellings)}.`,
    summary.footnotes.length > 0 && `Passed over as notes: ${listed(summary.footnotes.map(quoted))}.`,
    tallies.length > 0 &&
      `Left out, as they are tallies and not features: ${listed(tallies.map((id) => (id ? quoted(id) : 'the last row, which has no id')))}.`,
    layout.headerLine === 0 && layout.free && 'The table has no header, so the samples are named by their columns.',
  ];
  return texts.flatMap((text) => (text ? [{ level: 'info', text }] : []));
}

function label(core: Core, part: Recognised, layout: Layout, { summary, values, mark }: Parsed): MadeMatrix {
  const textColumns = textColumnsOf(layout);
  const cellsOf = (column = -1): string[] | undefined => {
    const packed = summary.texts[textColumns.indexOf(column)];
    return packed && unpackCells(packed);
  };
  const allIds = cellsOf(columnsWith(layout, 'id')[0]) ?? [];
  if (!allIds.some(Boolean))
    throw new ProblemError({ cause: 'The column of ids is empty.', remedy: 'Give each feature an id.' });
  const tallied = tallyRows(allIds);
  const tallies = Array.from(tallied, (row) => allIds[row] ?? '');
  const isFeature = (_: unknown, row: number): boolean => !tallied.has(row);
  if (tallies.length > 0) core.keepRows(values, Uint32Array.from(allIds.keys()).filter(isFeature));
  const ids = allIds.filter(isFeature);
  const probeClasses = probeClassesOf(ids, cellsOf(columnsWith(layout, 'class')[0])?.filter(isFeature));
  const { samples, sheet, notices } = distinctSamples(sampleNames(part.name, layout));
  const sampleColumns = columnsWith(layout, 'sample');
  const attributes = layout.attributes.map(({ name, values }) => ({
    name,
    values: sampleColumns.map((column) => values[column]),
  }));
  const rowNotes = () =>
    columnsWith(layout, 'annotation', 'symbol').map((column) => ({
      name: layout.columns[column]?.heading || 'group',
      values: cellsOf(column) ?? [],
    }));
  return {
    name: baseName(part.worksheet?.workbook ?? part.name),
    format: layout.format,
    ids,
    samples,
    symbols: cellsOf(columnsWith(layout, 'symbol')[0])?.filter(isFeature),
    probeClasses,
    holds: probeClasses || tallies.some((id) => id.includes('_')) ? 'counts' : layout.holds,
    hint: scaleHintOf(part, layout, summary.missingSpellings),
    sheet: [...attributes, ...sheet],
    rowNotes: layout.free ? rowNotes : undefined,
    table: reportOn(layout, mark),
    notices: [...noticesOf(layout, summary, tallies), ...notices],
    values,
  };
}

export function readTable(core: Core, part: Recognised, reading: Reading, task: Task): Promise<MadeMatrix> {
  return inFile(part.name, async () => {
    const layout = await layoutFor(part, reading);
    try {
      const parsed = await parse(core, part, layout, reading, task);
      return await guarding(parsed.values, () => {
        requireWhole(parsed.summary, layout);
        requireClearMark(parsed.summary.marks, parsed.mark, reading.decimal !== undefined, layout, part.name);
        return label(core, part, layout, parsed);
      });
    } catch (error) {
      const question = error instanceof Question ? error : asCellFault(error, part.name, layout, reading);
      if (question) question.table = reportOn(layout, reading.decimal ?? guessMark(layout));
      throw question ?? error;
    }
  });
}
