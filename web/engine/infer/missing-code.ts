// A number such as 999 or −999 that stands for a missing value would otherwise be the largest change in the study.
import type { ValueProfile } from '#core';
import { isNumber, smallNumber } from '../files/text/text-file.ts';
import type { Outline } from '../formats/format.ts';
import { columnsWith } from '../plan/plan.ts';
import { Question } from '../plan/question.ts';
import type { Reading } from '../plan/reading.ts';

/** No logarithm or Ct passes this. */
const HIGHEST_BESIDE_CODE = 60;
/** It is missing in any case, so to list it says that the nines not listed are measurements. */
const NO_CODE = 'NA';

/** Asks if the highest or lowest value is all nines, and the first rows have nothing near it. */
export function requireNoCode({ min, max }: ValueProfile, layout: Outline, file: string, reading: Reading): void {
  const samples = columnsWith(layout, 'sample');
  const isApart = (code: number): boolean =>
    layout.rows.every((row) =>
      samples.every((column) => {
        const value = isNumber(row, column) ? smallNumber(row.cells[column]) : 0;
        return value === code || value * Math.sign(code) < HIGHEST_BESIDE_CODE;
      }),
    );
  const code = [min, max].find((extreme) => /^-99$|^-?9{3,}$/.test(`${extreme}`) && isApart(extreme));
  const { missing = [] } = reading;
  if (code !== undefined && !missing.some((text) => text.toUpperCase() === NO_CODE))
    askAbout(code, file, reading, { 'reading.missing': [...missing, NO_CODE] });
}

/** Many tables of proteins and metabolites have 0 for what was not found. As a measurement it would be a vast change. */
export function requireNoZeroCode({ zerosStandApart }: ValueProfile, file: string, reading: Reading): void {
  if (zerosStandApart && !reading.keepZeros) askAbout(0, file, reading, { 'reading.keepZeros': true });
}

function askAbout(code: number, file: string, { missing = [] }: Reading, toKeep: Record<string, unknown>): void {
  if (missing.includes(`${code}`)) return;
  throw new Question({
    file,
    cause: `The value ${code} lies far from the others, as a code for a missing value does.`,
    remedy: 'Say whether it is one.',
    remedies: [
      { label: `Read ${code} as missing`, set: { 'reading.missing': [...missing, `${code}`] } },
      { label: 'It is a measurement', set: toKeep },
    ],
  });
}
