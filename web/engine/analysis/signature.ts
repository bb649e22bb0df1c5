import type { Model } from '#core';
import { withHandles } from '../base/core.ts';
import { keep } from '../base/memo.ts';
import { findNamed } from '../base/named.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { doubtSamples } from '../doubts/samples.ts';
import { rankBy } from '../methods/run-method.ts';
import { designOf, questionOf, withExcessEvents } from '../model/design.ts';
import { type Preparation, preparationSchema } from '../prepare/preparation.ts';
import type { SheetColumn } from '../read/study.ts';
import { buildSignature, type Cohort, type Signature } from '../signature/build.ts';
import { type SignatureSettings, signatureSchema } from '../signature/settings.ts';
import { pick, targetOf } from '../signature/target.ts';
import type { Analysis } from './analysis.ts';
import { resolveScope } from './resolve.ts';

/** The method sees the analysis's design, but only the samples that it is given. */
function rankerOf({ core, comparison, settings }: Analysis, method: string): Cohort['ranker'] {
  return ({ values, counts, description }) =>
    (without, task) =>
      withHandles((own) => {
        const columns = designOf(comparison, description.samples);
        for (const column of without) columns.group.codes[column] = -1;
        const design = withExcessEvents(core, columns);
        const fit = own(core.fitDesign(values, design, counts?.librarySizes));
        const model: Model = own(core.askQuestion(fit, questionOf(comparison.asked, design)));
        return rankBy(method, { core, model, values, options: settings.options }, task);
      });
}

/** Samples so alike that they seem to be one specimen would leak across the folds, whatever the sheet says. */
async function lookalikes(analysis: Analysis, task: Task): Promise<SheetColumn> {
  const { duplicates } = await doubtSamples(analysis, task);
  const values: SheetColumn['values'] = analysis.dataset.samples.map(() => undefined);
  for (const [specimen, columns] of duplicates.entries()) {
    for (const sample of pick(analysis.prepared.description.samples, columns)) values[sample] = String(specimen);
  }
  return { name: 'specimen', values };
}

/** A saved analysis pins what was chosen from all the samples. Each fold must choose that afresh. */
function unpinned(preparation: Preparation, learnt: SignatureSettings['learnt'] = {}): Preparation {
  const isPinned = ([name, value]: [string, unknown]) => JSON.stringify(learnt[name]) === JSON.stringify(value);
  return preparationSchema.parse(Object.fromEntries(Object.entries(preparation).filter((entry) => !isPinned(entry))));
}

/** Built as `settings.signature` says, or else by the defaults. Computed once, and shared. */
export async function signatureOf(analysis: Analysis, task: Task = {}): Promise<Signature> {
  const { core, study, dataset, comparison, model } = analysis;
  const { seed, options, signature: settings = signatureSchema.parse({}) } = analysis.settings;
  const selector = settings.select === undefined ? undefined : analysis.method(settings.select);
  if (selector?.obstacle) throw new ProblemError({ cause: `${selector.name} cannot apply here. ${selector.obstacle}` });
  const { sheet } = study.description;
  const preparation = unpinned(analysis.settings.preparation, settings.learnt);
  const replicates = findNamed(sheet, preparation.calibrate ?? '') ?? [];
  const target = targetOf(comparison, [await lookalikes(analysis, task), replicates].flat());
  const scope = resolveScope(dataset, sheet, preparation, comparison);
  const ranker = selector && rankerOf(analysis, selector.id);
  return keep(model, ['signature', settings, seed, options, target, sheet], task, (bound) =>
    buildSignature({ core, study, dataset, preparation, scope, target, seed, ranker }, settings, bound),
  );
}
