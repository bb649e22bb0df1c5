import * as z from 'zod/mini';
import type { SimulationOptions } from '#core';
import { ProblemError } from '../base/problem.ts';
import { counted, formatCount } from '../base/text.ts';

export type Simulation = SimulationOptions;

export const NOISES = { rma: 'RMA-like', mas5: 'MAS5-like' } as const;

/** The limits of each number, for the sliders, links and the command line alike. */
export const RANGES = {
  features: { min: 1000, max: 60_000 },
  samples: { min: 2, max: 50 },
  changed: { min: 10, max: 990 },
  effect: { min: 0, max: 3 },
  brightness: { min: -1, max: 1 },
  biological: { min: 0, max: 1 },
  degradation: { min: 0, max: 1 },
  seed: { min: 0, max: 999_999_999 },
} as const;

export const DEFAULT_SIMULATION: Simulation = {
  features: 10_000,
  samples: 5,
  changed: 200,
  effect: 0.6,
  brightness: 0.5,
  noise: 'mas5',
  biological: 0.2,
  degradation: 0,
  seed: 1,
};

function ranged(name: keyof typeof RANGES, kind: 'number' | 'whole number') {
  const { min, max } = RANGES[name];
  const error = `must be a ${kind} from ${formatCount(min)} to ${formatCount(max)}`;
  const number = kind === 'number' ? z.number(error) : z.int(error);
  return z._default(number.check(z.gte(min, error), z.lte(max, error)), DEFAULT_SIMULATION[name]);
}

const schema = z.strictObject({
  features: ranged('features', 'whole number'),
  samples: ranged('samples', 'whole number'),
  changed: ranged('changed', 'whole number'),
  effect: ranged('effect', 'number'),
  brightness: ranged('brightness', 'number'),
  noise: z._default(z.enum(['rma', 'mas5'], 'must be rma or mas5'), DEFAULT_SIMULATION.noise),
  biological: ranged('biological', 'number'),
  degradation: ranged('degradation', 'number'),
  seed: ranged('seed', 'whole number'),
});

/** Checks the simulator's settings and fills in the defaults. */
export function parseSimulation(given: unknown = {}): Simulation {
  const { data, error } = schema.safeParse(given);
  if (data) return data;
  // An unknown name is not repeated, so that a link cannot put words of its own on the page.
  const faults = error.issues.map(({ path: [name], message }) =>
    name
      ? `The simulator’s "${String(name)}" ${message}.`
      : `The simulator’s only settings are ${Object.keys(DEFAULT_SIMULATION).join(', ')}.`,
  );
  throw new ProblemError({ cause: [...new Set(faults)].join(' ') });
}

/** All the settings in words, but for the seed. */
export function describeSimulation(simulation: Simulation): string {
  const { features, samples, changed, effect, brightness, noise, biological, degradation } = simulation;
  const tendency = brightness === 0 ? '' : ` (brightness ${String(brightness).replace('-', '−')})`;
  return [
    `${samples} v ${samples}`,
    `${formatCount(changed)} of ${counted(features, 'feature')} true${tendency}`,
    `mean log2 effect ${effect}`,
    `${NOISES[noise]} noise`,
    biological > 0 ? `biological SD ${biological}` : 'technical replicates',
    ...(degradation > 0 ? [`${Math.round(100 * degradation)}% degraded`] : []),
  ].join(', ');
}
