import { ProblemError } from '../base/problem.ts';
import { counted, quoted } from '../base/text.ts';
import { filledWidth, isNumber, Kind, type Row, type TextFile } from '../files/text/text-file.ts';
import type { SheetTable } from '../plan/plan.ts';
import { Question } from '../plan/question.ts';
import type { Reading } from '../plan/reading.ts';
import type { Content, Format } from './format.ts';
import { outlineOf } from './table/columns.ts';
import { labelsIn } from './table/frame.ts';
import { guessDelimiter } from './table/shape.ts';

/** Titles, and remarks of a name and a value, may stand above any of the three lines that open the file. */
const MOST_TITLES = 10;
const VERSION = /^"?#(1\.[23])"?[ \t,;]*$/;

const isTitle = (row: Row): boolean => filledWidth(row) <= 2;

/** GCT 1.2 has one column of descriptions; 1.3 states how many columns and rows of annotation it has. */
async function gctContent(
  head: TextFile,
  version: string | undefined,
  versionLine: number,
): Promise<Content | undefined> {
  // Below other lines, what looks like a version may be a remark above a plain table.
  const isSure = versionLine === 1;
  const delimiter = guessDelimiter(head);
  const sizes = head
    .rows(delimiter, versionLine + 1, MOST_TITLES)
    .find((row) => !isTitle(row) || /^[\d\s]+$/.test(row.cells.join(' ')));
  const [statedRows, samples, annotations = 1, labels = 0] =
    sizes?.cells
      .flatMap((cell) => cell.split(/\s+/))
      .filter(Boolean)
      .map(Number) ?? [];
  if (
    !sizes ||
    samples === undefined ||
    ![statedRows, samples, annotations, labels].every((size) => Number.isInteger(size) && Number(size) >= 0)
  ) {
    if (!isSure) return undefined;
    throw new ProblemError({
      cause: 'The second line of a GCT file must give its numbers of rows and samples.',
      line: sizes?.line ?? versionLine + 1,
    });
  }
  const text = await head.through(sizes.line + labels + 2 * MOST_TITLES);
  const below = text.rows(delimiter, sizes.line + 1, Math.min(labels + 100, 2 ** 31));
  const at = below.findIndex((row) => !isTitle(row) || filledWidth(row) === 1 + annotations + samples);
  const [header, ...rest] = below.slice(Math.max(at, 0));
  const found = header ? filledWidth(header) - 1 - annotations : 0;
  if (!header || found !== samples) {
    if (!isSure) return undefined;
    throw new ProblemError({
      cause: `The file states ${counted(samples, 'sample')}, but its header has ${Math.max(found, 0)}.`,
      remedy: 'Correct the second line or the header.',
      line: header?.line ?? sizes.line,
    });
  }
  if (header.cells.findIndex((heading) => /^name$/i.test(heading)) === filledWidth(header) - 1 && samples > 0)
    throw new ProblemError({ cause: 'A GCT file must have its ids in its first column.', line: header.line });
  // Some files state more rows of labels than they have. A row of labels leaves the annotation columns blank.
  const isFeature = (row: Row): boolean =>
    row.kinds.subarray(1, 1 + annotations).includes(Kind.text) &&
    !row.kinds.subarray(1 + annotations).includes(Kind.text);
  const labelRows = rest.slice(0, rest.slice(0, labels).findLastIndex((row) => !isFeature(row)) + 1);
  const rows = rest.slice(labelRows.length);
  const place = {
    delimiter,
    headerLine: header.line,
    firstLine: (labelRows.at(-1) ?? header).line + 1,
  } as const;
  const frame = {
    ...place,
    headings: header.cells.slice(0, filledWidth(header)),
    rows,
    statedRows,
    sheet: labelsIn(labelRows),
  };
  // GTEx's tables of single tissues number their rows, and have the ids next.
  const isNumbered = annotations > 1 && header.cells[1] === 'Name' && rows.every((row) => isNumber(row, 0));
  const layout = outlineOf(frame, { id: Number(isNumbered), sample: (_, i) => i > annotations });
  return { kind: 'matrix', label: `GCT ${version}`, layout };
}

export const gct: Format = {
  name: 'GCT',
  recognise({ text }) {
    const versions = text.opening.split(/\r\n?|\n/, MOST_TITLES).map((line) => VERSION.exec(line)?.[1]);
    const at = versions.findIndex(Boolean);
    return at < 0 ? undefined : gctContent(text, versions[at], at + 1);
  },
};

/** The words of each line. A spreadsheet may have put its own separator between them. */
const wordsIn = (text: TextFile, separator = /[\s,;"]+/): string[][] =>
  text
    .lines()
    .map((line) =>
      line
        .replace(/^[\s"]*#\s*/, '')
        .split(separator)
        .filter(Boolean),
    )
    .filter(({ length }) => length > 0);

function requireOneEach(labels: string[], sampleCount: number): void {
  if (labels.length === sampleCount) return;
  throw new ProblemError({
    cause: `The file has ${counted(labels.length, 'class label')}, but the matrix has ${counted(sampleCount, 'sample')}.`,
    remedy: 'Give the CLS file that belongs to this matrix.',
    line: 3,
  });
}

/** After "#numeric" come pairs of lines: a name, and a number for each sample. */
function profilesIn(text: TextFile, samples: string[]): SheetTable {
  const [, ...lines] = wordsIn(text);
  const profiles = lines.filter((_, i) => i % 2 === 1);
  for (const values of profiles) requireOneEach(values, samples.length);
  const rows = samples.map((sample, i) => ({ line: 3, cells: [sample, ...profiles.map((values) => values[i] ?? '')] }));
  return { headings: ['sample', ...profiles.map((_, i) => lines[2 * i]?.join(' ') ?? '')], rows, byPosition: true };
}

/** A CLS file has no sample names: by its definition it follows the order of the matrix. */
function classesIn(text: TextFile, sampleCount: number, order: Reading['classOrder']): (string | undefined)[] {
  // Names can have spaces only between tabs.
  const isTabbed = wordsIn(text, /\t/)[1]?.length === Number(wordsIn(text)[0]?.[1]);
  const [[sizes], [, names = [], ...rest]] = [wordsIn(text), isTabbed ? wordsIn(text, /\s*\t\s*/) : wordsIn(text)];
  const codes = rest.flat().flatMap((code) => (names.includes(code) ? code : code.trim().split(/\s+/)));
  const line = 3;
  requireOneEach(codes, sampleCount);
  if (!order && names.length > Number(sizes?.[1])) {
    const cause = `The first line states ${sizes?.[1]} classes, but the second has ${names.length} words.`;
    throw new ProblemError({ cause, remedy: 'Write each name with no space in it.', line: 2 });
  }
  const seen = [...new Set(codes)];
  if (seen.length > names.length) {
    throw new ProblemError({
      cause: `The labels make ${seen.length} classes, but the second line names ${names.length}.`,
      line,
    });
  }
  if (seen.every((code) => names.includes(code))) return codes;
  const byAppearance = codes.map((code) => names[seen.indexOf(code)]);
  const areIndices = seen.every((code) => /^\d+$/.test(code) && Number(code) < names.length);
  const byNumber = areIndices ? codes.map((code) => names[Number(code)]) : byAppearance;
  const at = byNumber.findIndex((name, i) => name !== byAppearance[i]);
  if (order || at < 0) return order === 'number' ? byNumber : byAppearance;
  const [gsea, genePattern] = [byAppearance, byNumber].map((classes) => `${quoted(classes[at] ?? '')}`);
  throw new Question({
    cause: `The label ${codes[at]} is ${gsea} to GSEA, which names the classes in order of appearance, and ${genePattern} to GenePattern, which numbers them from 0.`,
    remedy: 'Choose the reading.',
    line,
    remedies: [
      { label: `${codes[at]} is ${gsea}`, set: { 'reading.classOrder': 'appearance' } },
      { label: `${codes[at]} is ${genePattern}`, set: { 'reading.classOrder': 'number' } },
    ],
  });
}

export const cls: Format = {
  name: 'CLS',
  recognise({ text }) {
    if (/^\s*#numeric\b/i.test(text.opening))
      return { kind: 'samples', sheet: async (samples) => profilesIn(await text.whole(), samples) };
    if (!/^\s*\d+[ \t,;]+\d+[ \t,;]+1[\s,;]*[\r\n][\s,;"]*#/.test(text.opening)) return undefined;
    const sheet: Content['sheet'] = async (samples, { classOrder }) => {
      const classes = classesIn(await text.whole(), samples.length, classOrder);
      const rows = samples.map((sample, i) => ({ line: 3, cells: [sample, classes[i] ?? ''] }));
      return { headings: ['sample', 'group'], rows, byPosition: true, choices: { classOrder } };
    };
    return { kind: 'samples', sheet };
  },
};
