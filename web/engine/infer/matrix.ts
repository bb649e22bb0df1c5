// Plans the matrix. Its decimal mark and its scale show only in all of its values, so this reads them, once for all.
import { uniqueFindings } from '../base/finding.ts';
import { keyOf } from '../base/memo.ts';
import { ProblemError } from '../base/problem.ts';
import { counted, listed, naturalOrder, quoted } from '../base/text.ts';
import { baseName, endingOf } from '../files/input.ts';
import { columnNamed, columnReference } from '../files/text/columns.ts';
import { isText } from '../files/text/text-file.ts';
import type { Outline } from '../formats/format.ts';
import { columnsOf } from '../formats/table/shape.ts';
import { columnsWith, type MatrixPlan, type Plan } from '../plan/plan.ts';
import { Fault, Question } from '../plan/question.ts';
import { type DecimalMark, type Reading, readingOf } from '../plan/reading.ts';
import { type KeptMatrix, readMatrix } from '../read/matrix.ts';
import { requireClearMark } from './decimal-mark.ts';
import { hintsIn, lowReferencesIn } from './hints.ts';
import { type LaidOut, layOut } from './layout.ts';
import { requireNoCode, requireNoZeroCode } from './missing-code.ts';
import { requireOneScale } from './mixed-scales.ts';
import { planScale } from './scale.ts';
import { areOneMatrix, couldBeJoined } from './split-matrix.ts';
import { type Assigned, areOneSeries, chooseOne, type Inference, onlyOne, usedAs } from './uses.ts';

const PREVIEW_ROWS = 6;

const OTHER_USES: Record<string, string> = {
  samples: 'a sample sheet',
  annotation: 'an annotation',
  true: 'a list',
  false: 'a list',
  cdf: 'a chip description',
};

/** A few genes measured in many patients look just like a sheet of clinical values. */
const couldBePanel = ({ use, stated, layout }: Assigned): boolean =>
  use === 'samples' && !stated && layout?.free === true && columnsWith(layout, 'sample').length >= 3;

function noMatrix(parts: Assigned[]): ProblemError {
  const failed = parts.find((part) => part.problem && !part.stated);
  // An empty series matrix stays open, as the sheet for the files that are to come.
  if (failed?.problem) {
    const problem = { ...failed.problem, file: failed.name };
    return failed.kind === 'unreadable' ? new ProblemError(problem) : new Question(problem);
  }
  const others = parts.flatMap(({ name, use }) => (OTHER_USES[use] ? [`${baseName(name)} as ${OTHER_USES[use]}`] : []));
  const cause = `There is no expression matrix${others.length > 0 ? `: foldrank read ${listed(others, 4)}` : ' among the files'}.`;
  if (parts.length === 1 && parts.every(couldBePanel)) {
    return new Question({
      cause: `${cause} Its columns of numbers could also be features.`,
      remedy: 'Add the matrix, or say that this is one with its samples in rows.',
      remedies: [{ label: 'It is the matrix, with samples in rows', set: { 'reading.samplesIn': 'rows' } }],
    });
  }
  const table = 'Add a table with a column of ids and a column of numbers for each sample.';
  return new Question({ cause, remedy: parts.some(({ use }) => use === 'cdf') ? 'Add the CEL files.' : table });
}

const JOIN = { label: 'They are one matrix, each with some of its samples', set: { 'reading.join': true } };

function matrixParts(context: Inference): { parts: [Assigned, ...Assigned[]]; isSplit: boolean } {
  const [first, ...rest] = usedAs(context, 'matrix').sort((a, b) => naturalOrder(a.name, b.name));
  if (!first) throw noMatrix(context.parts);
  const leaders = [first];
  for (const part of rest) if (!leaders.some((other) => areOneSeries(other, part))) leaders.push(part);
  const isSplit = leaders.length > 1;
  if (isSplit) {
    const all = [first, ...rest];
    if (!couldBeJoined(all)) throw chooseOne(leaders, 'matrix');
    if (!(readingOf(first, context.reading).join ?? areOneMatrix(all, usedAs(context, 'samples'))))
      throw chooseOne(leaders, 'matrix', [JOIN]);
  }
  // A failed copy of one sample's file must not just make the study smaller.
  const endings = new Set(rest.map(({ name }) => endingOf(name)));
  const names = new Set(rest.map(({ name }) => baseName(name)));
  const header = rest[0]?.layout?.columns.map(({ heading }) => heading).join();
  const lost = context.parts.find(({ use, kind, stated, name, problem, rows }) => {
    if (stated || !problem) return false;
    if (kind === 'list' && header && rows?.[0]?.cells.join() === header) return true;
    return use === 'unused' && (kind === 'unreadable' ? endings.has(endingOf(name)) : names.has(baseName(name)));
  });
  if (lost?.problem) throw new ProblemError({ ...lost.problem, file: lost.name });
  return { parts: [first, ...rest], isSplit };
}

/** A column that only another of the joined tables has is no concern of this one. */
function forOneOf(parts: Assigned[], part: Assigned, reading: Reading): Reading {
  const has =
    (name: string) =>
    ({ layout }: Assigned) =>
      layout?.columns.some(({ heading }) => heading === name);
  const isOwn = (name: string) => has(name)(part) || !parts.some(has(name));
  return {
    ...reading,
    annotationColumns: reading.annotationColumns?.filter(isOwn),
    sampleColumns: reading.sampleColumns?.filter(isOwn),
  };
}

/**
 * A fault in a cell leaves the table open, since the cure may be a correction. Text that fills cell
 * after cell, such as "BDL", is the file's way to say that a value is missing.
 */
function asCellFault(error: unknown, { rows }: Outline, { missing = [] }: Reading): unknown {
  if (!(error instanceof ProblemError) || error instanceof Question || !error.problem.column) return error;
  const row = rows.find(({ line }) => line === error.problem.line);
  const column = error.problem.column - 1;
  const text = row && isText(row, column) ? row.cells[column] : undefined;
  if (!text || rows.flatMap(({ cells }) => cells).filter((cell) => cell === text).length < 3)
    return new Fault({ ...error.problem, choose: ['reading.missing', 'reading.annotationColumns'] });
  const remedies = [{ label: `Read ${quoted(text)} as missing`, set: { 'reading.missing': [...missing, text] } }];
  return new Fault({ ...error.problem, remedies });
}

/** Samples to the right of a second column of ids have that column's features, which must be the row's. */
function requireOneOrder({ slipped }: KeptMatrix, { columns }: Outline, file: string, reading: Reading): void {
  const headings = columns.map(({ heading }) => heading);
  const stated = [reading.annotationColumns ?? [], reading.symbolColumn ?? []].flat();
  if (!slipped || stated.some((name) => columnNamed(headings, name) === slipped.column)) return;
  const column = columnReference(headings, slipped.column);
  throw new Question({
    file,
    column: slipped.column + 1,
    cause: `This is a second column of ids, and has ${quoted(slipped.other)} in the row of ${quoted(slipped.id)}: two tables seem to stand side by side, with their rows in different orders.`,
    remedy: 'Join them by id, so that each row holds one feature.',
    remedies: [
      {
        label: 'Each row is one feature',
        set: { 'reading.annotationColumns': [...(reading.annotationColumns ?? []), column] },
      },
    ],
  });
}

/** Fills in `plan.matrix` as it goes, so that a table which raises a question can be shown and corrected. */
export async function planMatrix(context: Inference, plan: Plan): Promise<KeptMatrix> {
  const { core, memo, task } = context;
  const { parts, isSplit } = matrixParts(context);
  const reading = { ...context.reading, ...readingOf(parts[0], context.reading) };
  const sheets = usedAs(context, 'samples');
  const { excluded: _, scale: __, ...corrections } = context.reading;
  const files = await memo.get(['layouts', keyOf(context.parts), corrections], async () => {
    const lists = sheets.flatMap(({ rows = [] }) => columnsOf(rows));
    const laid = [];
    for (const part of parts) {
      const layout = layOut(
        part,
        forOneOf(parts, part, readingOf(part, context.reading)),
        lists,
        parts.length === 1 || isSplit,
      );
      laid.push(
        await layout.catch((error) =>
          Promise.reject(error instanceof ProblemError ? new Fault({ ...error.problem, file: part.name }) : error),
        ),
      );
    }
    return laid;
  });
  const { format, label, layout, name, worksheet }: LaidOut = files[0] ?? {
    ...parts[0],
    decisions: [],
  };
  const beside = (format.needs ?? []).flatMap((use) => (use === 'samples' ? sheets : (onlyOne(context, use) ?? [])));
  const planned = (decimal?: DecimalMark, samples?: number[]): MatrixPlan['files'] =>
    files.map(({ key, layout: own }) => {
      const rows = own?.rows.slice(0, PREVIEW_ROWS).map(({ line, cells }) => ({ line, cells })) ?? [];
      const isLeft = (role: string, i: number) => role === 'sample' && samples?.includes(i) === false;
      const columns =
        own?.columns.map((column, i) =>
          isLeft(column.role, i) ? { ...column, role: 'annotation' as const } : column,
        ) ?? [];
      return { key, layout: own && { ...own, rows, columns, decimal: decimal ?? own.decimal } };
    });
  const matrix: MatrixPlan = {
    name: files.length > 1 ? `${counted(files.length, 'file')} (${label})` : baseName(worksheet?.workbook ?? name),
    format: format.name,
    files: planned(),
    options: {},
    collapse: reading.collapse,
    collapseBy: reading.collapseBy,
  };
  const idHeading = matrix.files[0]?.layout?.columns.find(({ role }) => role === 'id')?.heading ?? '';
  matrix.builtInSymbols = reading.builtInSymbols;
  matrix.entrez = reading.entrez ?? (/entrez/i.test(idHeading) || undefined);
  plan.matrix = matrix;
  const apart = isSplit ? files : files.slice(0, 1);
  for (const { question, name: file } of apart) if (question) throw new Question({ ...question, file });
  const inputs = [
    matrix.files,
    beside.map(({ key }) => key),
    { ...reading, scale: undefined, settled: undefined, matches: undefined },
  ];
  const decided = await memo.get(['options', inputs], () =>
    format.decide?.({ core, task, files, beside, options: {} }, reading),
  );
  matrix.options = { ...decided?.options, ...(isSplit && { join: true }) };
  matrix.files = planned(undefined, decided?.sampleColumns);
  plan.decisions.push(...uniqueFindings(apart.flatMap(({ decisions }) => decisions)), ...(decided?.decisions ?? []));
  plan.notices.push(...plan.decisions.filter(({ isStep, level }) => isStep || level === 'warning'));

  // The first rows may not show the decimal mark. A wrong guess costs a second reading, and nothing else.
  const mark = await memo.get(['mark', matrix.files, matrix.options], () =>
    readMatrix(context, matrix).then(
      () => undefined,
      (error) => {
        const other = error instanceof Question && error.problem.remedies?.[0]?.set?.['reading.decimal'];
        if (other && !reading.decimal) return other as DecimalMark;
        throw layout ? asCellFault(error, layout, reading) : error;
      },
    ),
  );
  matrix.files = planned(mark, decided?.sampleColumns);
  const written = await readMatrix(context, matrix);
  if (!parts[0].settled) requireClearMark(written, matrix, layout, reading.decimal);
  if (layout && !parts[0].settled) requireOneOrder(written, layout, name, reading);
  if (written.profile.present === 0)
    throw new ProblemError({ file: matrix.name, cause: 'Every value in the matrix is missing.' });
  if (layout && !parts[0].settled) requireNoCode(written.profile, layout, matrix.name, reading);
  if (!reading.scale && !written.fixed) requireOneScale(written, matrix.name);
  const signs = await memo.get(['hints', keyOf(written)], async () => ({
    hints: hintsIn(files[0] ?? parts[0], written),
    lowReferences: await lowReferencesIn(context, written),
  }));
  const source = context.reading.scale ? 'The scale was set by hand.' : 'The scale is that of the saved analysis.';
  planScale(plan, matrix, { ...written, ...signs }, reading.scale && [source, reading.scale]);
  // A count of 0 is a measurement, so the scale is settled first.
  if (layout?.free && !plan.pending && !matrix.scale?.endsWith('counts') && !parts[0].settled)
    requireNoZeroCode(written.profile, matrix.name, reading);
  return written;
}
