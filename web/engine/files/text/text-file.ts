import { ensureString } from 'ensure-string';
import type { Core } from '../../base/core.ts';
import { unpackCells } from '../../base/packed-cells.ts';
import { ProblemError } from '../../base/problem.ts';
import { concatenate, MEGABYTE, type MeteredSource } from '../bytes/chunks.ts';

export const DELIMITERS = ['tab', 'semicolon', 'comma', 'bar', 'space'] as const;
export type Delimiter = (typeof DELIMITERS)[number];

export const DELIMITER_CODES: Record<Delimiter, number> = { tab: 9, semicolon: 59, comma: 44, bar: 124, space: 32 };

/** The core's CellKind. */
export const Kind = { empty: 0, missing: 1, number: 2, decimalComma: 3, text: 4 } as const;

/** A record that holds some text. */
export interface TextRow {
  line: number;
  cells: string[];
}

export interface Row extends TextRow {
  kinds: Uint8Array;
}

export const isNumber = (row: Row, column: number): boolean =>
  row.kinds[column] === Kind.number || row.kinds[column] === Kind.decimalComma;
/** For a number that is too small to have thousands, so that a comma in it is a decimal one. */
export const smallNumber = (cell = ''): number => Number(cell.replace(',', '.'));
export const isText = (row: Row, column: number): boolean => row.kinds[column] === Kind.text;
/** The number of cells, not counting empty ones at the end. */
export const filledWidth = (row: Row): number => row.cells.findLastIndex((cell) => cell !== '') + 1;
export const isComment = (row: Row): boolean => /^(#|\/\/)/.test(row.cells[0] ?? '');

/** The start of a file may stop inside a character. */
const upToLastAscii = (bytes: Uint8Array): Uint8Array =>
  bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x80) + 1);

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const HEAD_ROWS = 200;
const MOST_WHOLE_MEGABYTES = 64;

export function countBreaks(bytes: Uint8Array): number {
  const mark = bytes.includes(LINE_FEED) ? LINE_FEED : CARRIAGE_RETURN;
  let count = 0;
  for (let at = bytes.indexOf(mark); at >= 0; at = bytes.indexOf(mark, at + 1)) count++;
  return count;
}

/** Gives a problem the line that reading had reached, unless it has its own. */
export function atLine(error: unknown, line: number): unknown {
  return error instanceof ProblemError
    ? new ProblemError({ ...error.problem, line: error.problem.line ?? line })
    : error;
}

/** The start of a text file, or all of it, held in memory to be looked at. */
export class TextFile {
  readonly core: Core;
  readonly source: MeteredSource;
  readonly bytes: Uint8Array;
  readonly complete: boolean;
  /** Each format in turn looks at these. */
  #head: { delimiter: Delimiter; mostRecords: number; rows: Row[] } | undefined;

  private constructor(core: Core, source: MeteredSource, bytes: Uint8Array, complete: boolean) {
    this.core = core;
    this.source = source;
    this.bytes = bytes;
    this.complete = complete;
  }

  static async #read(core: Core, source: MeteredSource, enough: (size: number, lines: number) => boolean) {
    const chunks: Uint8Array[] = [];
    let size = 0;
    let lines = 0;
    try {
      for await (const chunk of source.chunks()) {
        if (enough(size, lines)) return new TextFile(core, source, concatenate(chunks), false);
        chunks.push(chunk);
        size += chunk.length;
        lines += countBreaks(chunk);
      }
    } catch (error) {
      throw atLine(error, lines + 1);
    }
    return new TextFile(core, source, concatenate(chunks), true);
  }

  /** Enough to judge by: a few dozen lines, or a few if they are very long. */
  static async open(core: Core, source: MeteredSource): Promise<TextFile> {
    const enough = (size: number, lines: number) =>
      size >= MEGABYTE / 8 && (lines >= 40 || size >= (lines >= 4 ? 2 : 16) * MEGABYTE);
    const text = await TextFile.#read(core, source, enough);
    // The starts of a thousand files may be held at once.
    const less = text.bytes.slice(0, MEGABYTE / 32);
    return text.complete || countBreaks(less) < 2 * HEAD_ROWS ? text : new TextFile(core, source, less, false);
  }

  /** The same file with at least this many lines in view, or all of it. */
  async through(line: number): Promise<TextFile> {
    if (this.complete || countBreaks(this.bytes) >= line) return this;
    return TextFile.#read(this.core, this.source, (size, lines) => {
      if (size <= MOST_WHOLE_MEGABYTES * MEGABYTE) return lines >= line;
      throw new ProblemError({
        cause: `The file has more than ${MOST_WHOLE_MEGABYTES} MB of text that is not a matrix, the most that foldrank reads.`,
      });
    });
  }

  whole(): Promise<TextFile> {
    return this.through(Number.POSITIVE_INFINITY);
  }

  /** The first few thousand characters. */
  get opening(): string {
    return ensureString(upToLastAscii(this.bytes.subarray(0, 8192)));
  }

  lines(): string[] {
    return ensureString(this.complete ? this.bytes : upToLastAscii(this.bytes)).split(/\r\n?|\n/);
  }

  rows(delimiter: Delimiter, firstLine = 1, mostRecords = HEAD_ROWS): Row[] {
    if (firstLine !== 1 || mostRecords > HEAD_ROWS) return this.#split(delimiter, firstLine, mostRecords);
    if (this.#head?.delimiter !== delimiter || this.#head.mostRecords < mostRecords)
      this.#head = { delimiter, mostRecords, rows: this.#split(delimiter, 1, mostRecords) };
    return this.#head.rows.slice(0, mostRecords);
  }

  #split(delimiter: Delimiter, firstLine: number, mostRecords: number): Row[] {
    const options = { delimiter: DELIMITER_CODES[delimiter], firstLine, mostRecords, complete: this.complete };
    const split = this.core.splitRecords(this.bytes, options);
    const cells = unpackCells(split.cells);
    let end = 0;
    return Array.from(split.widths, (width, i) => {
      end += width;
      return {
        line: split.lines[i] ?? 0,
        cells: cells.slice(end - width, end),
        kinds: split.kinds.subarray(end - width, end),
      };
    });
  }

  allRows(delimiter: Delimiter, firstLine = 1): Row[] {
    return this.rows(delimiter, firstLine, 2 ** 31);
  }
}
