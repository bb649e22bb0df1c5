import { extent } from 'd3-array';
import { rounded } from '../base/text.ts';

/** "0.82 to 1.31". */
export function range(values: Iterable<number>): string {
  const [low = Number.NaN, high = Number.NaN] = extent(values);
  return `${rounded(low)} to ${rounded(high)}`;
}

export const were = (count: number): string => (count === 1 ? 'was' : 'were');
