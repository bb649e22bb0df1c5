import { listed } from '../../base/text.ts';
import type { Reading } from '../../plan/reading.ts';

export type Preprocessing = Reading['preprocess'];

export const PREPROCESSINGS: Record<Preprocessing, { name: string; steps: string }> = {
  rma: { name: 'RMA', steps: 'background correction, quantile normalisation and median polish' },
  mas5: { name: 'MAS5', steps: 'zone background, mismatch subtraction and scaling to a trimmed mean of 500' },
  dfw: { name: 'DFW', steps: 'quantile normalisation and a weighted summary that shrinks small changes' },
};

/** "RMA, MAS5 and DFW". */
export const namesOf = (preprocessings: Preprocessing[]): string =>
  listed(preprocessings.map((id) => PREPROCESSINGS[id].name));
