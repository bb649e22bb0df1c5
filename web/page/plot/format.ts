// Numbers for the eye. Files get them in full.
import { counted } from '../../engine/base/text.ts';

const withMinus = (text: string): string => text.replace(/^-(?=[0.]+$)/, '').replaceAll('-', '−');

const finite =
  <Rest extends unknown[]>(format: (value: number, ...rest: Rest) => string) =>
  (value: number | undefined, ...rest: Rest): string => {
    if (value === undefined || Number.isNaN(value)) return 'NA';
    return withMinus(Number.isFinite(value) ? format(value, ...rest) : `${value < 0 ? '-' : ''}∞`);
  };

export const formatFixed = finite((value, decimals: number = 2) => value.toFixed(decimals));

/** A fraction in per cent, without the sign. */
export const formatPercent = finite((value, decimals: number = 1) => (100 * value).toFixed(decimals));

export const formatP = finite((p) => (p === 0 ? '0' : p < 0.001 ? p.toExponential(1) : p.toPrecision(2)));

const grouped = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });

/** Tied features share a rank that may end in a half. */
export const formatRank = finite((rank) => grouped.format(rank));

/** Any number: whole ones in full, and others to about four figures. */
export const formatValue = finite((value) => {
  if (Number.isInteger(value) || Math.abs(value) >= 1000) return grouped.format(value);
  return Math.abs(value) < 0.001 ? value.toExponential(2) : value.toPrecision(4);
});

/** An estimate of how long something will take. */
export function formatDuration(seconds: number): string {
  if (seconds < 90) return `about ${counted(Math.max(1, Number(seconds.toPrecision(1))), 'second')}`;
  const [length, unit] = seconds < 5400 ? [60, 'minute'] : [3600, 'hour'];
  return `about ${counted(Math.round(seconds / length), unit)}`;
}
