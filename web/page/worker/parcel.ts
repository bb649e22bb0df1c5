// Copying a large result out of a message would hold up the page. So its numbers are handed over without a copy, and
// its long lists of names come as text, which the page takes apart a piece at a time.
import { transfer } from 'comlink';
import { range } from 'd3-array';
import { nextTurn } from '../../engine/base/task.ts';

const NAMES_IN_PIECE = 2 ** 15;
const LEAST_BYTES_HANDED_OVER = 2 ** 16;

export interface Parcel<T> {
  value: T;
  /** Each `list` is a part of `value`, and is empty until its pieces are put in. */
  lists: { list: string[]; pieces: string[] }[];
}

type Numbers = Float64Array | Float32Array | Uint32Array | Int32Array | Uint8Array;

const isNumbers = (part: object): part is Numbers => ArrayBuffer.isView(part) && 'slice' in part;
const isText = (part: unknown): boolean => typeof part === 'string';

/** The value itself is left as it was, since the engine may keep it. */
export function parcelOf<T>(value: T): Parcel<T> {
  const [lists, buffers]: [Parcel<T>['lists'], ArrayBuffer[]] = [[], []];
  const made = new Map<object, unknown>();

  function inPieces(names: unknown[]): string[] {
    const starts = range(0, names.length, NAMES_IN_PIECE);
    const list: string[] = [];
    lists.push({ list, pieces: starts.map((start) => JSON.stringify(names.slice(start, start + NAMES_IN_PIECE))) });
    return list;
  }

  function lighter(part: object): unknown {
    if (isNumbers(part)) {
      if (part.buffer.byteLength < LEAST_BYTES_HANDED_OVER) return part;
      const copy = part.slice();
      buffers.push(copy.buffer);
      return copy;
    }
    if (Array.isArray(part)) {
      if (!isText(part[0])) return part.map(light);
      return part.length > NAMES_IN_PIECE && part.findIndex((name) => !isText(name)) < 0 ? inPieces(part) : part;
    }
    if (Object.getPrototypeOf(part) !== Object.prototype) return part;
    return Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, light(inner)]));
  }

  function light(part: unknown): unknown {
    if (typeof part !== 'object' || part === null) return part;
    if (!made.has(part)) made.set(part, lighter(part));
    return made.get(part);
  }

  return transfer({ value: light(value) as T, lists }, buffers);
}

export async function unwrapped<T>({ value, lists }: Parcel<T>): Promise<T> {
  for (const { list, pieces } of lists) {
    for (const piece of pieces) {
      for (const name of JSON.parse(piece)) list.push(name);
      await nextTurn();
    }
  }
  return value;
}
