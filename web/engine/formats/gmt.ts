import { endingOf } from '../files/input.ts';
import type { Format } from './format.ts';

/** Gene sets are no part of the study, and are read only when they are tested. */
export const gmt: Format = {
  name: 'Gene sets (GMT)',
  recognise: ({ name }) => (endingOf(name) === 'gmt' ? { kind: 'sets' } : undefined),
};
