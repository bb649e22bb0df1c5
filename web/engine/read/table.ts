// Reads one table of values, as its layout says.

import { group } from 'd3-array';
import type { CellSighting, Matrix, TableSummary } from '#core';
import { type Core, guarding, withHandles } from '../base/core.ts';
import type { Finding } from '../base/finding.ts';
import { unpackCells } from '../base/packed-cells.ts';
import { inFile, ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { counted, formatCount, listed, quoted } from '../base/text.ts';
import type { Part } from '../files/bytes/parts.ts';
import { stemOf } from '../files/names.ts';
import { streamTable } from '../files/text/stream-table.ts';
import { DELIMITER_CODES } from '../files/text/text-file.ts';
import { columnsWith, type Holding, type Layout, type SheetColumn } from '../plan/plan.ts';
import { Question } from '../plan/question.ts';
import type { ArrayFiles } from './affy/chip.ts';
import { probeClassesOf } from './probes.ts';
import { firstSlip, furtherIds, type Slip } from './side-by-side.ts';
import type { Dataset } from './study.ts';
import { showCounts, tallyRows } from './tallies.ts';

/** What a format's reader gives. Whoever receives it owns `values`, which has a row for each id. */
export interface Expression extends Omit<Dataset, 'name' | 'scale' | 'unit'> {
  values: Matrix;
  /** What the files say about the samples, as typed. */
  sheet: SheetColumn[];
  /** Other names of the samples, by which a sheet may know them. */
  aliases?: string[] | undefined;
  notices: Finding[];
  arrays?: ArrayFiles | undefined;
  // The rest is evidence for the plan.
  holds?: Holding | undefined;
  /** Set when the format settles it, with a whole sentence that says so. */
  fixed?: (Pick<Dataset, 'scale' | 'unit'> & { reason: string }) | undefined;
  /** Lines that tell of the values, and lie too deep in the file to be seen when it is recognised. */
  about?: string[] | undefined;
  missingSpellings?: string[] | undefined;
  /** A number such as 1,046, when no other shows which decimal mark is meant. */
  unclear?: (CellSighting & { file: string }) | undefined;
  slipped?: Slip | undefined;
}

export interface ReadTable extends Expression {
  /** The cells of the ids, the symbols or one of `textColumns`, with one for each row of values. */
  cells(column: number | undefined): string[] | undefined;
}

export const notesOf = (...texts: (string | false | undefined)[]): Finding[] =>
  texts.flatMap((text) => (text ? [{ level: 'info', text }] : []));

/** Keeps the features for whose rows `isKept` holds. */
export function keepFeatures<T extends Expression>(core: Core, table: T, isKept: (row: number) => boolean): T {
  const rows = Uint32Array.from(table.ids.keys()).filter(isKept);
  if (rows.length === table.ids.length) return table;
  core.keepRows(table.values, rows);
  const kept = <Item>(items: Item[] | undefined) => items?.filter((_, row) => isKept(row));
  return { ...table, ids: kept(table.ids), symbols: kept(table.symbols), probeClasses: kept(table.probeClasses) };
}

const REPLICATE = /^(r|rep|replicate|sample)[ ._#-]*\d+$/i;

/** Samples that share a name are numbered. If all do, the names are those of their groups, or of replicates. */
export function distinctSamples<T extends Pick<Expression, 'samples' | 'sheet' | 'notices'>>(table: T): T {
  const { samples: names, sheet, notices } = table;
  const sharers = [...group(names.keys(), (i) => names[i] ?? '')];
  const shared = sharers.filter(([, same]) => same.length > 1);
  if (shared.length === 0) return table;
  const samples = [...names];
  for (const [name, same] of shared) for (const [place, i] of same.entries()) samples[i] = `${name} (${place + 1})`;
  const examples = listed(shared.map(([name]) => quoted(name)));
  if (shared.length === sharers.length && shared.length > 1 && !names.every((name) => REPLICATE.test(name))) {
    const note = notesOf(`The samples are headed by their groups, ${examples}, and were numbered.`);
    return { ...table, samples, sheet: [...sheet, { name: 'group', values: names }], notices: [...notices, ...note] };
  }
  const text = `More than one sample is called ${examples}. All were kept, and numbered.`;
  return { ...table, samples, notices: [...notices, { level: 'warning', text }] };
}

function requireWhole(file: string, { rows, endMarkerSeen, marks }: TableSummary, layout: Layout): void {
  const { endMarker, statedRows = rows, firstLine, decimal = 'point' } = layout;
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
      line: layout.headerLine - 1,
    });
  }
  if (!marks.opposing) return;
  const [{ text, ...place }, { agreeing }] = [marks.opposing, marks];
  const elsewhere = agreeing ? `, which ${quoted(agreeing.text)} on line ${agreeing.line} has` : '';
  const cause = `${quoted(text)} is not a number with a decimal ${decimal}${elsewhere}.`;
  const problem = { file, cause, remedy: 'Use one decimal mark throughout the file.', ...place };
  const other = decimal === 'point' ? 'comma' : 'point';
  throw agreeing
    ? new ProblemError(problem)
    : new Question({
        ...problem,
        remedies: [{ label: `Read it with a decimal ${other}`, set: { 'reading.decimal': other } }],
      });
}

/** Below a repeated header, the same features would be other samples under the same names. */
function requireOtherIds(ids: string[], { repeatedHeader }: TableSummary): void {
  if (!repeatedHeader) return;
  const [above, below] = [new Set(ids.slice(0, repeatedHeader.rowsAbove)), ids.slice(repeatedHeader.rowsAbove)];
  const again = below.filter((id) => above.has(id));
  if (2 * again.length <= Math.min(below.length, above.size)) return;
  throw new ProblemError({
    cause: `The header comes again here, and so do ids such as ${quoted(again[0] ?? '')}: two tables of the same features seem to stand one below the other.`,
    remedy: 'Save each table as a file of its own and give them together, or remove the one that is a copy.',
    line: repeatedHeader.line,
  });
}

function noticesOf(
  layout: Layout,
  { missingSpellings, footnotes, repeatedHeader }: TableSummary,
  tallies: string[],
): Finding[] {
  const say = (opening: string, names: string[], blank = '') =>
    names.length > 0 && `${opening}: ${listed(names.map((name) => (name ? quoted(name) : blank)))}.`;
  const isTurned = layout.samplesIn === 'rows';
  const aside = columnsWith(layout, 'annotation').map((i) => layout.columns[i]?.heading || `column ${i + 1}`);
  const labels = layout.free ? (layout.sheet ?? []).map(({ name }) => name) : [];
  return notesOf(
    isTurned ? 'The samples are in rows, and the features in columns.' : say('Not read as samples', aside),
    !isTurned && say('Read as describing the samples, and not as features', labels),
    say('Read as missing values', missingSpellings, 'empty cells'),
    say('Passed over as notes', footnotes),
    repeatedHeader && `Passed over the header where it is repeated, first on line ${repeatedHeader.line}.`,
    say('Left out, as they are tallies and not features', tallies, 'the last row, which has no id'),
    layout.headerLine === 0 &&
      layout.free &&
      columnsWith(layout, 'sample').length > 1 &&
      'The table has no header, so the samples are named by their columns.',
  );
}

/** A table with samples in rows keeps what it knows of them in its other columns. */
function turned(core: Core, table: ReadTable, layout: Layout): Promise<ReadTable> {
  const sheet = columnsWith(layout, 'annotation', 'symbol').map((column) => ({
    name: layout.columns[column]?.heading || 'group',
    values: table.cells(column) ?? [],
  }));
  const labels = { ids: table.samples, samples: table.ids, sheet, symbols: undefined, attributes: undefined };
  return withHandles((own) => ({ ...table, ...labels, values: core.transposeMatrix(own(table.values)) }));
}

/** The values are those of the columns whose role is `sample`. `textColumns` are read as well, for `cells`. */
export function readTable(core: Core, part: Part, layout: Layout, task: Task, textColumns: number[] = []) {
  return inFile(part.name, async (): Promise<ReadTable> => {
    const isTurned = layout.samplesIn === 'rows';
    const sampleColumns = columnsWith(layout, 'sample');
    const repeats = furtherIds(layout);
    const others = isTurned ? columnsWith(layout, 'annotation') : [...textColumns, ...repeats];
    const texts = Uint32Array.from(new Set([...columnsWith(layout, 'id', 'symbol', 'class'), ...others])).sort();
    const options = {
      delimiter: DELIMITER_CODES[layout.delimiter],
      decimalMark: (layout.decimal === 'comma' ? ',' : '.').charCodeAt(0),
      firstLine: layout.firstLine,
      width: layout.columns.length,
      ragged: layout.isRagged ?? false,
      valueColumns: Uint32Array.from(sampleColumns),
      textColumns: texts,
      // What qPCR instruments write for a well that never amplified is missing in any table.
      missing: [...(layout.missing ?? []), 'No Ct', 'No Cq'],
      endMarker: layout.endMarker,
      headings: layout.headerLine > 0 ? layout.columns.map(({ heading }) => heading) : undefined,
    };
    const { summary, values } = await streamTable(core, part.source, options, task);
    const written = await guarding(values, (): ReadTable => {
      requireWhole(part.name, summary, layout);
      const allCells = (column = -1): string[] | undefined => {
        const packed = summary.texts[texts.indexOf(column)];
        return packed && unpackCells(packed);
      };
      const ids = allCells(columnsWith(layout, 'id')[0]) ?? [];
      if (!ids.some(Boolean))
        throw new ProblemError({ cause: 'The column of ids is empty.', remedy: 'Give each feature an id.' });
      requireOtherIds(ids, summary);
      const tallied = tallyRows(ids);
      const tallies = Array.from(tallied, (row) => ids[row] ?? '');
      const ofSamples = ({ name, values }: SheetColumn) => ({ name, values: sampleColumns.map((i) => values[i]) });
      const { agreeing, ambiguous } = summary.marks;
      const table: ReadTable = {
        ids,
        samples: sampleColumns.map((i) => {
          const { heading, name = heading } = layout.columns[i] ?? {};
          return name || (sampleColumns.length === 1 ? stemOf(part.name) : `column ${i + 1}`);
        }),
        symbols: allCells(columnsWith(layout, 'symbol')[0]),
        values,
        sheet: layout.sheet?.map(ofSamples) ?? [],
        attributes: layout.attributes?.map(ofSamples),
        notices: noticesOf(layout, summary, tallies),
        holds: showCounts(tallies) ? 'counts' : layout.holds,
        missingSpellings: summary.missingSpellings,
        unclear: agreeing ? undefined : ambiguous && { ...ambiguous, file: part.name },
        slipped: repeats.flatMap((column) => firstSlip(ids, column, allCells(column) ?? []) ?? [])[0],
        cells: (column) => allCells(column)?.filter((_, row) => !tallied.has(row)),
      };
      return tallied.size > 0 ? keepFeatures(core, table, (row) => !tallied.has(row)) : table;
    });
    const table = isTurned ? await turned(core, written, layout) : written;
    const probeClasses = probeClassesOf(table.ids, table.cells(columnsWith(layout, 'class')[0]));
    return { ...table, probeClasses, holds: probeClasses ? 'counts' : table.holds };
  });
}
