import type { Reading, SettledFile } from './reading.ts';

/** The reading of one file: the user's corrections, laid over what a saved analysis settled for it. */
export function readingOf(part: { settled?: SettledFile | undefined } | undefined, reading: Reading): Reading {
  const settled = part?.settled?.reading;
  if (!settled) return reading;
  const corrections = Object.fromEntries(Object.entries(reading).filter(([, value]) => value !== undefined));
  const merged: Reading = { ...settled, ...corrections, preprocess: reading.preprocess };
  const isSameTable = (['delimiter', 'headerLine', 'samplesIn'] as const).every((key) => merged[key] === settled[key]);
  const byHand = reading.matches ?? [];
  const kept = settled.matches?.filter(({ row }) => !byHand.some((match) => match.row === row)) ?? [];
  return {
    ...merged,
    columnRoles: isSameTable ? merged.columnRoles : reading.columnRoles,
    matches: [...kept, ...byHand],
  };
}
