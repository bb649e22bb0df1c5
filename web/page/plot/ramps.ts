import { scale } from '@observablehq/plot';
import { range } from 'd3-array';

/** Odd, so that a diverging ramp has a middle. */
const STEPS = 41;

export function ramp(stops: string[]): readonly string[] {
  const domain = stops.map((_, index) => (index * (STEPS - 1)) / (stops.length - 1));
  const { apply } = scale({ color: { type: 'linear', domain, range: stops, interpolate: 'lab' } });
  return range(STEPS).map((step) => apply(step));
}

/** Stops from viridis, which every kind of colour vision can order. */
export const SEQUENTIAL = ramp(['#440154', '#3b528b', '#21918c', '#5ec962', '#f4e02c']);
export const DIVERGING = ramp(['#08457e', '#5ba3d0', '#f7f7f7', '#ee9355', '#9c3200']);

/** The value's place in a ramp from `low` to `high`, and its nearer end beyond those. NaN stays NaN. */
export const stepOf = (value: number, low: number, high: number): number =>
  Math.round((STEPS - 1) * Math.max(0, Math.min(1, (value - low) / (high - low || 1))));
