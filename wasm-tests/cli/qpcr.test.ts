import { mean } from 'd3-array';
import { expect, it } from 'vitest';
import { folderWith, foldrank } from '../support/cli.ts';
import { QPCR } from '../support/instruments/qpcr.ts';
import { CYCLES, GENES, GROUPS, SAMPLES, text } from '../support/instruments/study.ts';

it('gives −ΔΔCt from an export of wells, and prints the plain Ct when told only the scale', () => {
  const sheet = text([['sample', 'group'], ...SAMPLES.map((sample, i) => [sample, GROUPS[i]])]);
  // Preamplified samples have Ct values as low as others' ΔCt.
  const early = QPCR.quantStudio.replace(/(?<=FAM\t)[\d.]+/g, (ct) => (ct - 15).toFixed(2));
  const folder = folderWith({ 'wells.txt': early, 'samples.tsv': sheet });
  const deltas = CYCLES[0].map((ct, i) => ct - CYCLES[7][i]);
  const [ill, well] = ['ill', 'well'].map((group) => mean(deltas.filter((_, i) => GROUPS[i] === group)));
  const ranked = foldrank('rank wells.txt samples.tsv --a well --b ill --methods modt'.split(' '), folder).rows;
  expect([ranked.length, ranked[0].id, Number(ranked[0].log2fc)]).toEqual([7, 'GEN1', expect.closeTo(well - ill, 10)]);

  const named = folderWith({ 'wells.txt': QPCR.quantStudio.replace(/GSM(\d)/g, (_, i) => `${GROUPS[i - 1]}_${i}`) });
  const { rows } = foldrank(['matrix', 'wells.txt', '--scale', 'ct'], named);
  expect(rows.map(({ id }) => id)).toEqual(GENES);
  expect(Number(rows[0].well_1)).toBeCloseTo(-CYCLES[0][0], 10);
});
