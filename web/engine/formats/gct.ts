import { ProblemError } from '../base/problem.ts';
import { counted } from '../base/text.ts';
import { filledWidth, Kind, type Row, type TextFile } from '../files/text/text-file.ts';
import type { Reading } from '../plan/reading.ts';
import type { SheetColumn } from '../read/study.ts';
import { assignColumns } from './columns.ts';
import { attributesFrom, type Layout } from './layout.ts';

export const isGct = (text: TextFile): boolean => /^"?#1\.[23]"?\s*[\r\n]/.test(text.opening);

/** GCT 1.2 has one column of descriptions; 1.3 states how many columns and rows of annotation it has. */
export async function gctLayout(head: TextFile, reading: Partial<Reading>): Promise<Layout> {
  const sizes = head.rows('space', 2, 1)[0];
  const [statedRows, samples, annotations = 1, labels = 0] = sizes?.cells.filter(Boolean).map(Number) ?? [];
  if (
    !sizes ||
    samples === undefined ||
    ![statedRows, samples, annotations, labels].every((size) => Number.isInteger(size) && Number(size) >= 0)
  ) {
    throw new ProblemError({
      cause: 'The second line of a GCT file must give its numbers of rows and samples.',
      line: 2,
    });
  }
  const text = await head.through(sizes.line + labels + 10);
  const [header, ...rest] = text.rows('tab', sizes.line + 1, Math.min(labels + 100, 2 ** 31));
  const found = header ? filledWidth(header) - 1 - annotations : 0;
  if (!header || found !== samples) {
    throw new ProblemError({
      cause: `The file states ${counted(samples, 'sample')}, but its header has ${Math.max(found, 0)}.`,
      remedy: 'Correct the second line or the header.',
      line: header?.line ?? sizes.line,
    });
  }
  // Some files state more rows of labels than they have. A row of labels leaves the annotation columns blank.
  const isFeature = (row: Row): boolean =>
    row.kinds.subarray(1, 1 + annotations).includes(Kind.text) &&
    !row.kinds.subarray(1 + annotations).includes(Kind.text);
  const labelRows = rest.slice(0, rest.slice(0, labels).findLastIndex((row) => !isFeature(row)) + 1);
  const rows = rest.slice(labelRows.length);
  return {
    format: `GCT ${/1\.[23]/.exec(text.opening)?.[0]}`,
    delimiter: 'tab',
    headerLine: header.line,
    firstLine: (labelRows.at(-1) ?? header).line + 1,
    columns: assignColumns(header.cells.slice(0, filledWidth(header)), rows, reading, 1 + annotations),
    rows,
    attributes: attributesFrom(labelRows),
    statedRows,
  };
}

export const isCls = (text: TextFile): boolean => /^\s*\d+[ \t]+\d+[ \t]+1\s*[\r\n]\s*#/.test(text.opening);

/** A CLS file has no sample names: by its definition it follows the order of the matrix. */
export function clsColumn(text: TextFile, sampleCount: number): SheetColumn {
  const [, second, ...rest] = text.allRows('space');
  const names = (second?.cells ?? []).map((cell, i) => (i === 0 ? cell.replace(/^#/, '') : cell)).filter(Boolean);
  const codes = rest.flatMap((row) => row.cells);
  const line = rest[0]?.line;
  if (codes.length !== sampleCount) {
    throw new ProblemError({
      cause: `The file has ${counted(codes.length, 'class label')}, but the matrix has ${counted(sampleCount, 'sample')}.`,
      remedy: 'Give the CLS file that belongs to this matrix.',
      line,
    });
  }
  const seen = [...new Set(codes)];
  if (seen.length > names.length) {
    throw new ProblemError({
      cause: `The labels make ${seen.length} classes, but the second line names ${names.length}.`,
      line,
    });
  }
  if (seen.every((code) => names.includes(code))) return { name: 'group', values: codes };
  // Numbers from 0 index the names. Any other labels take the names in order of appearance.
  const areIndices = seen.every((code) => /^\d+$/.test(code) && Number(code) < names.length);
  return { name: 'group', values: codes.map((code) => names[areIndices ? Number(code) : seen.indexOf(code)]) };
}
