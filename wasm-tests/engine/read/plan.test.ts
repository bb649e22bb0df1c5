import { expect, it, onTestFinished } from 'vitest';
import { Memo } from '../../../web/engine/base/memo.ts';
import { partsOf } from '../../../web/engine/files/bytes/parts.ts';
import { read } from '../../../web/engine/read/index.ts';
import { core, filesOf, MATRIX, open, SHEET } from '../../support/reading.ts';

it('a plan is plain data, and reading follows it with nothing else to go by', async () => {
  const files = filesOf({ m: MATRIX.replaceAll('\t', ';').replaceAll('.', ','), s: SHEET, t: 'g3\n' });
  const first = await open(files);
  const { dataset, sheet, truth, ...plan } = JSON.parse(JSON.stringify(first.description));
  first.delete();
  plan.matrix.scale = 'linear';
  plan.matrix.files[0].layout.columns[1].role = 'annotation';
  plan.sheets[0].matched = ['s4', 's3', 's2'];

  const parts = await partsOf(files[0], {});
  const study = await read({ core, parts, formats: [], memo: new Memo(), task: {} }, plan);
  const values = await study.takeValues({});
  onTestFinished(() => [values, study].forEach((owner) => void owner.delete()));
  expect(study.description).toMatchObject({
    dataset: { samples: ['s2', 's3', 's4'], scale: 'linear' },
    sheet: [{ name: 'group', values: ['B', 'B', 'A'] }],
    truth: Int32Array.of(0, 0, 1),
  });
  expect([...core.matrixRows(values, 0, 1)]).toEqual([7.5, 9.125, 9]);
});
