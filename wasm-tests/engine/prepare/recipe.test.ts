import { describe, expect, onTestFinished, test } from 'vitest';
import { apply, learn } from '../../../web/engine/prepare/index.ts';
import { preparationSchema } from '../../../web/engine/prepare/preparation.ts';
import { recipeSchema } from '../../../web/engine/prepare/recipe.ts';
import { openCore } from '../../../web/node/core.ts';
import { fixture, studyOf } from '../../support/preparing.ts';
import { expectClose } from '../../support/tables.ts';

const core = await openCore();
const counts = fixture('counts');
const values = fixture('values');
const probeClasses = counts.map(
  (_, row) => ['positive', 'negative', 'housekeeping'][Math.floor(row / 4)] ?? 'endogenous',
);

async function columnsOf(work) {
  const prepared = await work;
  onTestFinished(() => prepared.delete());
  const { samples, features } = prepared.description;
  const columns = Array.from(samples, (_, column) => [...core.matrixColumn(prepared.values, column)]);
  return { columns, features, recipe: recipeSchema.parse(JSON.parse(JSON.stringify(prepared.recipe))) };
}
const learnt = (study, settings, scope) => columnsOf(learn(core, study, preparationSchema.parse(settings), {}, scope));
const applied = (study, recipe, samples) =>
  columnsOf(apply(core, study, recipe, {}, samples && Uint32Array.from(samples)));
const half = Uint32Array.of(0, 2, 3, 5);

describe.each([
  ['counts', counts, { scale: 'counts' }, { dropLowest: 0.1 }],
  ['quantiles', fixture('holed'), {}, { normalise: 'quantile', dropLowest: 0.2 }],
  ['medians', counts, { scale: 'linear' }, { normalise: 'median' }],
  ['stable features', fixture('holed'), {}, { normalise: 'stable' }],
  ['reference genes', values, { scale: 'ct' }, { referenceGenes: ['f2', 'f5'] }],
  ['log10', values, { scale: 'log10' }, {}],
  ['NanoString', counts.map((row) => row.map((count) => count + 5)), { scale: 'counts', probeClasses }, {}],
])('a recipe for %s', (_, rows, dataset, settings) => {
  const study = studyOf(core, rows, dataset);

  test.each([false, true])(
    'gives the samples it was learnt from the same values (anonymous: %s)',
    async (anonymous) => {
      const { columns, recipe } = await learnt(study, settings, { samples: half, anonymous });
      expect((await applied(study, recipe, half)).columns).toEqual(columns);
    },
  );

  test('knows nothing of the other samples', async () => {
    const alone = studyOf(
      core,
      rows.map((row) => Array.from(half, (column) => row[column])),
      dataset,
    );
    expect((await learnt(study, settings, { samples: half })).recipe).toEqual((await learnt(alone, settings)).recipe);
  });

  test('prepares one sample of another file, by id, as it does among others', async () => {
    const { recipe } = await learnt(study, settings, { samples: half });
    const ids = ['new', ...study.description.dataset.ids.toReversed()];
    const single = [[7], ...rows.map((row) => [row[1]]).reverse()];
    const classes = dataset.probeClasses && ['endogenous', ...probeClasses.toReversed()];
    const other = studyOf(core, single, { ...dataset, ids, probeClasses: classes });
    expect((await applied(other, recipe)).columns[0]).toEqual((await applied(study, recipe)).columns[1]);
  });
});

test('an anonymous recipe holds no library, and hardly changes the values', async () => {
  const study = studyOf(core, counts, { scale: 'counts' });
  const [plain, anonymous] = [await learnt(study, {}), await learnt(study, {}, { anonymous: true })];
  const isWhole = ({ recipe }) => recipe.steps.find(({ step }) => step === 'counts').reference.every(Number.isInteger);
  expect([isWhole(plain), isWhole(anonymous)]).toEqual([true, false]);
  expectClose(anonymous.columns.flat(), plain.columns.flat(), 0.02);
});

test('features that a file lacks are left out, and a file of another kind or with other ids is refused', async () => {
  const { recipe, columns } = await learnt(studyOf(core, values), {});
  const fewer = await applied(studyOf(core, values.slice(0, 5)), recipe);
  expect([[...fewer.features], fewer.columns[0]]).toEqual([[0, 1, 2, 3, 4], columns[0].slice(0, 5)]);
  await expect(applied(studyOf(core, counts, { scale: 'counts' }), recipe)).rejects.toThrow('learnt on log2 values');
  await expect(applied(studyOf(core, [[1]], { ids: ['x'] }), recipe)).rejects.toThrow('none of the features');
});
