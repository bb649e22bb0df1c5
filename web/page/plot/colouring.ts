// The colours that a column of the sample sheet gives the samples.
import { extent } from 'd3-array';
import type { Track } from '../../engine/quality/tracks.ts';
import { formatValue } from './format.ts';
import type { Legend } from './legend.ts';
import { SEQUENTIAL, stepOf } from './ramps.ts';
import { brief } from './sample-labels.ts';
import type { Theme } from './theme.ts';

export interface Colouring {
  colourOf(sample: number): string;
  legend: Legend;
}

function byNumber({ name }: Track, numbers: number[], theme: Theme): Colouring {
  const [low = 0, high = 0] = extent(numbers);
  return {
    colourOf: (sample) => SEQUENTIAL[stepOf(numbers[sample] ?? Number.NaN, low, high)] ?? theme.faint,
    legend: [{ label: brief(name), ramp: SEQUENTIAL, from: formatValue(low), to: formatValue(high) }],
  };
}

function byLevel({ name, role, levels, labels }: Track, theme: Theme, skip: number): Colouring {
  const { series } = theme;
  const tooMany = levels.length > series.length;
  // Steps of the golden angle keep neighbouring levels apart, however many there are.
  const colour = (index: number): string =>
    tooMany
      ? `hsl(${Math.round(index * 137.5) % 360}, 55%, ${42 + 11 * (index % 3)}%)`
      : (series[(index + skip) % series.length] ?? theme.faint);
  const colours = new Map<string | undefined, string>(levels.map((level, index) => [level, colour(index)]));
  const prefix = role === 'group' ? '' : `${brief(name)}: `;
  const shown = new Set(labels);
  const listed = levels.filter((level) => shown.has(level));
  const keys: Legend = tooMany
    ? [{ label: brief(name), ramp: [...colours.values()].slice(0, 24), from: '', to: `${listed.length} values` }]
    : listed.map((level) => ({ label: prefix + brief(level), colour: colours.get(level) ?? '' }));
  return {
    colourOf: (sample) => colours.get(labels[sample]) ?? theme.faint,
    legend: [...keys, ...(shown.has(undefined) ? [{ label: `${brief(name)}: none`, colour: theme.faint }] : [])],
  };
}

/** `skip` passes over the colours that other tracks in the same plot have taken. */
export function colouring(track: Track | undefined, theme: Theme, skip = 0): Colouring {
  if (!track) return { colourOf: () => theme.accent, legend: [] };
  if (track.numbers) return byNumber(track, track.numbers, theme);
  // The first two colours mean groups A and B everywhere.
  return byLevel(track, theme, track.role === 'group' ? 0 : Math.max(2, skip));
}

/** For tracks that are drawn together. */
export function colourings(tracks: Track[], theme: Theme): Colouring[] {
  let taken = 0;
  return tracks.map((track) => {
    const own = colouring(track, theme, taken);
    if (!track.numbers && track.levels.length <= theme.series.length) taken += track.levels.length;
    return own;
  });
}
