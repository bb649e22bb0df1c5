import { max } from 'd3-array';
import { counted, formatCount } from '../../engine/base/text.ts';
import type { Quality } from '../../engine/quality/index.ts';
import type { Track } from '../../engine/quality/tracks.ts';
import { textWidth } from './svg.ts';

const LONGEST = 24;
export const LABEL_SIZE = 10;

/** Cut in the middle, since sample names tend to differ at their ends. */
export const brief = (name: string): string =>
  name.length > LONGEST ? `${name.slice(0, LONGEST / 2 - 1)}…${name.slice(-LONGEST / 2)}` : name;

export const labelRoom = (names: readonly string[]): number =>
  8 + (max(names, (name) => textWidth(brief(name), LABEL_SIZE)) ?? 0);

export const labelsFit = (count: number, length: number): boolean => count * LABEL_SIZE <= length;

export const trackLines = (tracks: Track[], sample: number): string[] =>
  tracks.slice(0, 6).flatMap(({ name, labels }) => (labels[sample] === undefined ? [] : `${name}: ${labels[sample]}`));

/** The lines of a sample's tooltip. */
export function describeSample({ samples, tracks, flags }: Quality, sample: number): string[] {
  const own = flags.filter(({ column }) => column === sample).map(({ summary }) => `Flagged: ${summary}`);
  return [samples[sample] ?? '', ...trackLines(tracks, sample), ...own];
}

/** Empty when every feature was used. */
export const subsetNote = ({ features: { all, surveyed } }: Quality): string =>
  surveyed < all ? ` From ${formatCount(surveyed)} of the ${counted(all, 'feature')}, evenly spaced.` : '';

export const flaggedColumns = ({ flags }: Quality): number[] => [...new Set(flags.map(({ column }) => column))];
