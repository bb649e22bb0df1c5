// Thousands of strings cross to and from the core as one: UTF-8, with a zero byte after each.
import { ensureString } from 'ensure-string';

export const unpackCells = (packed: Uint8Array): string[] => ensureString(packed).split('\0').slice(0, -1);

/** A zero byte would end its cell, and so becomes the replacement character. */
export function packCells(cells: readonly string[]): Uint8Array {
  const whole = cells.some((cell) => cell.includes('\0'))
    ? cells.map((cell) => cell.replaceAll('\0', '\ufffd'))
    : cells;
  return new TextEncoder().encode(cells.length > 0 ? `${whole.join('\0')}\0` : '');
}
