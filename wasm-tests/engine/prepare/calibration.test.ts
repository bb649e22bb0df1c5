import { mean, pairs, range } from 'd3-array';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Session } from '../../../web/engine/analysis/session.ts';
import { apply, learn } from '../../../web/engine/prepare/index.ts';
import { preparationSchema } from '../../../web/engine/prepare/preparation.ts';
import { inputFile, openFiles } from '../../../web/node/index.ts';
import { core } from '../../support/models.ts';
import { hasShared, shared } from '../../support/needs.ts';
import { fixture, studyOf } from '../../support/preparing.ts';
import { expectClose, readTsv } from '../../support/tables.ts';
import { analyseRows, draws, groupsOf } from '../../support/uneven.ts';

test('RUV-III equals the ruv package, and its recipe does the same to one sample', async () => {
  const study = studyOf(core, fixture('values'));
  const settings = preparationSchema.parse({ normalise: 'none', calibrate: 'specimen', calibrationFactors: 2 });
  const prepared = await learn(core, study, settings, {}, { replicates: [1, 1, 2, 2, 2, 3, 3] });
  const one = await apply(core, study, prepared.recipe, {}, Uint32Array.of(7));
  onTestFinished(() => [prepared, one].forEach((each) => void each.delete()));
  expectClose(core.matrixRows(prepared.values, 0, 1e4), fixture('values_ruv').flat(), 1e-11);
  expect(core.matrixColumn(one.values, 0)).toEqual(core.matrixColumn(prepared.values, 7));
});

test('a patient’s samples in different groups are no replicates', async () => {
  const { normal } = draws(1);
  const rows = range(50).map(() => range(8).map(() => 8 + normal()));
  const settings = { reading: { scale: 'log2' }, preparation: { calibrate: 'patient' } };
  const sheet = { patient: [...'abcdabcd'] };
  await expect(analyseRows(rows, groupsOf(4), settings, { sheet })).rejects.toThrow('shows none within a group');
});

/** The root mean square difference between runs of the specimens that calibration was not told of, over four folds. */
async function heldOutDifference(name, preparation) {
  const session = new Session(core);
  onTestFinished(() => session.delete());
  const [matrix] = await openFiles([shared('nanostring', name, 'matrix.tsv.gz')]);
  const lanes = readTsv(shared('nanostring', name, 'samples.tsv'));
  const runsOf = (specimen) => range(lanes.length).filter((lane) => lanes[lane].specimen === specimen);
  const repeated = [...new Set(lanes.map(({ specimen }) => specimen))].filter((one) => runsOf(one).length > 1);
  const squares = [];
  for (const fold of range(4)) {
    const held = repeated.filter((_, i) => i % 4 === fold);
    const lines = lanes.map(({ sample, specimen }) => `${sample}\t${held.includes(specimen) ? sample : specimen}\n`);
    const sheet = inputFile('sheet.tsv', new Blob(['sample\trun of\n', ...lines]), 'samples');
    const { prepared } = await session.open([matrix, sheet], { preparation, comparison: { assigned: [] } });
    for (const runs of held.flatMap((specimen) => pairs(runsOf(specimen)))) {
      const [first, second] = runs.map((lane) => core.matrixColumn(prepared.values, lane));
      squares.push(mean(first, (value, row) => (value - second[row]) ** 2));
    }
  }
  return Math.sqrt(mean(squares));
}

describe.skipIf(!hasShared())('replicates held out of the calibration', () => {
  test.each(['hodgkin', 'lung_replicates'])('agree better than after the standard scaling: %s', async (name) => {
    const standard = await heldOutDifference(name, { normalise: 'none' });
    const modelled = await heldOutDifference(name, {});
    expect(await heldOutDifference(name, { calibrate: 'run of' })).toBeLessThan(0.9 * Math.min(standard, modelled));
  });
});
