// foldrank's side of each comparison, through the engine. The names and the rules are those of works.R.

import { range, sum } from 'd3-array';
import type { Analysis } from '../web/engine/analysis/analysis.ts';
import { Session } from '../web/engine/analysis/session.ts';
import { type PartialSettings, parseSettings } from '../web/engine/analysis/settings.ts';
import { signatureOf } from '../web/engine/analysis/signature.ts';
import { type Core, withHandles } from '../web/engine/base/core.ts';
import { delimited } from '../web/engine/base/table.ts';
import { measureOf } from '../web/engine/evaluate/set.ts';
import { Workbench } from '../web/engine/evaluate/workbench.ts';
import { type TableFormat, tableFile } from '../web/engine/export/file.ts';
import { rankingTable } from '../web/engine/export/tables.ts';
import { readStudy } from '../web/engine/infer/open-study.ts';
import { rankProducts } from '../web/engine/methods/rank-products.ts';
import { heatMap } from '../web/engine/quality/heat-map.ts';
import { assessQuality } from '../web/engine/quality/index.ts';
import { candidateOptions, signatureSchema } from '../web/engine/signature/settings.ts';
import { targetOf, usualHorizon } from '../web/engine/signature/target.ts';
import { tune } from '../web/engine/signature/tune.ts';
import { resampleStability } from '../web/engine/stability/resampling.ts';
import { openFiles } from '../web/node/files.ts';
import type { StudyFiles } from './studies.ts';

/** The methods of the two papers that R has, which is all but DFC. */
export const TEN = ['wad', 'ad', 'fc', 'rp', 't', 'modt', 'samt', 'shrinkt', 'ibmt', 'cat'];

type Timed = () => Promise<unknown>;
type Work = (core: Core, study: StudyFiles) => Timed | Promise<Timed>;

const total = (scores: Float64Array): number => sum(scores, Math.abs);
const filesOf = ({ matrix, samples, truth }: StudyFiles) => openFiles([matrix, samples, truth]);
const settingsOf = ({ folder }: StudyFiles): PartialSettings => ({
  order: 'modt',
  comparison: { pair: folder.endsWith('paired') ? 'patient' : undefined },
});

const fromAnalysis =
  (make: (analysis: Analysis) => Timed | Promise<Timed>): Work =>
  async (core, study) =>
    make(await new Session(core).analyse(await filesOf(study), settingsOf(study)));

/** The fit is timed too, though the page makes one for all the methods. */
const fromMatrix = (method: string): Work =>
  fromAnalysis(
    ({ core, prepared, design, question, settings }) =>
      () =>
        withHandles((own) => {
          const fit = own(core.fitDesign(prepared.values, design, prepared.counts?.librarySizes));
          const model = own(core.askQuestion(fit, question));
          return core.scoreMethod(model, method, settings.options).score;
        }),
  );

const exported = (format: TableFormat): Work =>
  fromAnalysis((analysis) =>
    analysis.scores('modt').then(() => async () => {
      await tableFile(analysis.core, await rankingTable(analysis, ['modt']), format);
      return analysis.description.ids.length;
    }),
  );

const TIMED = { comparison: { time: 'time', event: 'event' } };

const under =
  (settings: PartialSettings, make: (analysis: Analysis) => Timed): Work =>
  async (core, study) =>
    make(await new Session(core).analyse(await filesOf(study), settings));

/** Ten folds and the final fit, as cv.glmnet makes them. */
function tunedNet({ core, prepared, comparison, dataset }: Analysis): Timed {
  const { outcome } = targetOf(comparison);
  const options = candidateOptions(signatureSchema.parse({ model: 'net' }), dataset.ids.length, Boolean(outcome.time));
  const tuning = { options, size: undefined, folds: 10, seed: 1, horizon: usualHorizon(outcome) };
  return () => tune(core, prepared.values, outcome, tuning, {});
}

export const WORKS = {
  read: (core, study) => () =>
    withHandles(async (own) => {
      const { reading } = parseSettings();
      return own(await readStudy(core, await openFiles([study.matrix]), reading, {})).description.dataset?.ids.length;
    }),

  ten: (core, study) => () =>
    withHandles(async (own) => {
      const analysis = await own(new Session(core)).analyse(await filesOf(study));
      let aucs = 0;
      for (const id of TEN) aucs += (await analysis.evaluate(id)).auc;
      return aucs;
    }),

  rank:
    (core, { matrix, samples }) =>
    () =>
      withHandles(async (own) => {
        const analysis = await own(new Session(core)).analyse(await openFiles([matrix, samples]));
        return [...delimited(core, await rankingTable(analysis, ['modt']), { format: 'tsv' })];
      }),

  t: fromMatrix('t'),
  modt: fromMatrix('modt'),
  ibmt: fromMatrix('ibmt'),
  samt: fromMatrix('samt'),
  shrinkt: fromMatrix('shrinkt'),
  cat: fromMatrix('cat'),
  dfc: fromMatrix('dfc'),
  adaptive: fromMatrix('adaptive'),
  deseq2: fromMatrix('deseq2'),
  qlf: fromMatrix('qlf'),

  rp: fromAnalysis(
    ({ core, model, prepared }) =>
      async () =>
        (await rankProducts(core, model, prepared.values, {})).score,
  ),

  // The counts are read once. Each run changes a setting that alters no result, so that they are prepared again.
  voom: async (core, study) => {
    const [session, files] = [new Session(core), await filesOf(study)];
    let floor = 1;
    await session.open(files, { comparison: { group: 'no such column' } });
    return async () => (await (await session.analyse(files, { preparation: { floor: ++floor } })).scores('modt')).score;
  },

  // A survey is kept for each Prepared, so every run is given another.
  quality: fromAnalysis(
    ({ core, prepared, ...opened }) =>
      () =>
        assessQuality(core, { ...opened, prepared: Object.create(prepared) }),
  ),

  heatmap: fromAnalysis((analysis) => analysis.scores('modt').then(() => () => heatMap(analysis, { features: 500 }))),

  stability: fromAnalysis((analysis) => () => resampleStability(analysis, { resamples: 100 })),

  // One workbench would count the same data once.
  workbench: (core, study) => async () => {
    const benches = range(6).map(() => new Workbench(core));
    for (const bench of benches) await bench.add([{ name: 'set', files: await filesOf(study), methods: TEN }]);
    return sum(benches, ({ sets }) => sum(sets, (set) => sum(TEN, (id) => measureOf(core, set, id, 'auc'))));
  },

  cox: under(
    TIMED,
    ({ core, model, settings }) =>
      async () =>
        core.scoreMethod(model, 'cox', settings.options).score,
  ),
  net: under({}, tunedNet),
  net_cox: under(TIMED, tunedNet),

  // A signature is kept for its settings, so every run is given another seed.
  signature: under(TIMED, (analysis) => {
    let seed = 0;
    return () => signatureOf(Object.create(analysis, { settings: { value: { ...analysis.settings, seed: ++seed } } }));
  }),

  export: exported('tsv'),
  xlsx: exported('xlsx'),
} satisfies Record<string, Work>;

export type WorkName = keyof typeof WORKS;

/** The number that R must match, if the result has one. */
export const checkOf = (result: unknown): number | undefined =>
  result instanceof Float64Array ? total(result) : typeof result === 'number' ? result : undefined;
