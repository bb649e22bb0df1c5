import { counted, formatCount } from '../base/text.ts';
import type { PermutationFdr } from './permutation.ts';
import type { Stability } from './resampling.ts';

const percent = (share: number): string => `${Number((100 * share).toPrecision(share < 0.1 ? 1 : 2))}%`;

export function describeStability({ method, top, halves, chance }: Stability): string {
  const list = `${method.name}’s top ${formatCount(top)}`;
  const retained = percent(method.retained.mean);
  if (halves) {
    return (
      `In ${method.resamples} random halves of the study, ${retained} of ${list} stayed there on average. ` +
      `Two halves with no sample in common shared ${percent(method.halfToHalf.mean)} of their lists; ` +
      `chance alone gives ${percent(chance)}.`
    );
  }
  return (
    `In ${counted(method.resamples, 'resample')}, ${retained} of ${list} stayed there on average; chance alone gives ${percent(chance)}. ` +
    'The study is too small to halve, so the resamples share samples, and a repeat of it would agree less than they do.'
  );
}

export function describePermutations({ name, permutations, floor }: PermutationFdr): string {
  return `${name}: ${counted(permutations, 'permutation')}, so no FDR can be below ${Number(floor.toPrecision(2))}.`;
}
