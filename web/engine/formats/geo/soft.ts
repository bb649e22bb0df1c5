// SOFT: a line with "^" begins an entity, "!" gives an attribute, "#" describes a column, and any other is a row.
import { ensureString } from 'ensure-string';
import { ProblemError } from '../../base/problem.ts';
import { checkpoint, type Task } from '../../base/task.ts';
import { concatenate, MEGABYTE, type MeteredSource } from '../../files/bytes/chunks.ts';
import { baseName } from '../../files/input.ts';
import type { TextFile } from '../../files/text/text-file.ts';
import { findHeader, type KnownHeader } from '../table/known-header.ts';
import type { Field } from './samples.ts';

/** The label of such a line, with its mark, and its value. A spreadsheet adds empty cells, and may add quotes. */
export function fieldOf(line: string): Field {
  const bare = line.trim().replace(/(?<![,;\s])[,;\s]+$/, '');
  const text = bare.startsWith('"') ? bare.replace(/^"|"$/g, '').replaceAll('""', '"') : bare;
  const [label = '', ...value] = text.split('=');
  return [label.trim(), value.join('=').trim()];
}

/** The header of a table that begins at `firstLine`, or just below a title there. */
export const findSoftHeader = (text: TextFile, firstLine = 1): KnownHeader | undefined =>
  findHeader(text, ([first = '']) => /^ID(_REF)?$/i.test(first), firstLine) ?? findHeader(text, () => true, firstLine);

export interface Entity {
  /** In capitals, such as "SAMPLE". */
  kind: string;
  accession: string;
  /** A column's description keeps its mark, as in "#VALUE". */
  fields: Field[];
  /** The header and the rows, with the line on which they start. */
  table: { pieces: Uint8Array[]; line: number };
}

export const valuesOf = ({ fields }: Pick<Entity, 'fields'>, pattern: RegExp): string[] =>
  fields.flatMap(([label, value]) => (pattern.test(label) ? value : []));

const [LINE_FEED, CARRIAGE_RETURN, QUOTE] = [10, 13, 34];
const MARKS = new Set(Array.from('^!#', (mark) => mark.charCodeAt(0)));
const LONGEST_LINE = 64 * MEGABYTE;

/** The file in pieces that each end with a line. */
async function* wholeLines(source: MeteredSource, task: Task): AsyncGenerator<Uint8Array> {
  let [fraction, size] = [0, 0];
  let open: Uint8Array[] = [];
  const chunks = source.chunks((reached) => {
    fraction = reached;
  });
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf(LINE_FEED) + 1;
    if (end > 0) {
      yield concatenate([...open, chunk.subarray(0, end)]);
      [open, size] = [[], 0];
    }
    open.push(chunk.slice(end));
    size += chunk.length - end;
    if (size > LONGEST_LINE) throw new ProblemError({ cause: 'A line of the file is longer than 64 MB.' });
    await checkpoint(task, `Reading ${baseName(source.name)}`, fraction);
  }
  if (size > 0) yield concatenate(open);
}

/** Each entity in turn, so that a family of any size needs the memory of one table. */
export async function* entitiesIn(source: MeteredSource, task: Task): AsyncGenerator<Entity> {
  const begin = (kind: string, accession: string): Entity => ({
    kind,
    accession,
    fields: [],
    table: { pieces: [], line: 0 },
  });
  let entity = begin('', '');
  let [line, isOpen, hasEnded] = [0, false, false];
  const requireClosed = (): void => {
    if (!isOpen) return;
    const cause = `The table of ${entity.accession} has no end: the file is cut off.`;
    throw new ProblemError({ cause, remedy: 'Download or copy the file again.', line });
  };
  for await (const bytes of wholeLines(source, task)) {
    const lineEnd = bytes.includes(LINE_FEED) ? LINE_FEED : CARRIAGE_RETURN;
    let rowsFrom = 0;
    const keepRowsTo = (end: number) =>
      end > rowsFrom && !hasEnded && entity.table.pieces.push(bytes.subarray(rowsFrom, end));
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      end = bytes.indexOf(lineEnd, start) + 1 || bytes.length;
      line++;
      if (!MARKS.has(bytes[start + Number(bytes[start] === QUOTE)] ?? 0)) {
        if (entity.table.pieces.length === 0 && rowsFrom === start) entity.table.line = line;
        continue;
      }
      keepRowsTo(start);
      rowsFrom = end;
      const [label, value] = fieldOf(ensureString(bytes.subarray(start, end)));
      if (label.startsWith('^')) {
        requireClosed();
        yield entity;
        hasEnded = false;
        entity = begin(label.slice(1).toUpperCase(), value);
      } else if (/_table_(begin|end)$/i.test(label)) {
        isOpen = /begin$/i.test(label);
        hasEnded = !isOpen;
        if (isOpen) entity.table.pieces = [];
      } else {
        entity.fields.push([label.replace(/^!/, ''), value]);
      }
    }
    keepRowsTo(bytes.length);
  }
  requireClosed();
  yield entity;
}
