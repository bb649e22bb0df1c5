// From prepared values and a comparison to one fit, and a model for each question.

import type { Design, LinearFit, Model, SampleWeights } from '#core';
import type { Core } from '../base/core.ts';
import type { Finding } from '../base/finding.ts';
import { keep, keyOf, type Memo } from '../base/memo.ts';
import { runSteps } from '../base/steps.ts';
import type { Task } from '../base/task.ts';
import { rounded } from '../base/text.ts';
import type { Comparison } from '../model/comparison.ts';
import { designOf, questionOf, withExcessEvents } from '../model/design.ts';
import { correlationVaries, fitterOf } from '../model/fitter.ts';
import { type ComparisonSettings, wantsBetween, weightsWanted } from '../model/settings.ts';
import { areSubjectsWhole, subjectNoiseFinding } from '../model/subject-noise.ts';
import type { Prepared } from '../prepare/prepared.ts';
import { findHidden, type Hidden } from './hidden.ts';

export interface Fitted {
  /** With what the fit learnt: the subjects' correlation, and any weights. */
  design: Design;
  fit: LinearFit;
  /** One for each of the comparison's questions. */
  models: Model[];
  /** Set when the groups' libraries are so far apart that counts are compared as at this depth, and not by voom. */
  depth?: number | undefined;
  notices: Finding[];
  /** Set when the samples have weights, to say what they follow. */
  weighting?: { kind: NonNullable<ComparisonSettings['weights']>; phrase: string; finding: Finding } | undefined;
  /** Set when hidden factors were sought. Those found are the design's last covariates. */
  hidden?: Hidden | undefined;
}

function groupWeighting(levels: string[], weights: Float64Array): Fitted['weighting'] {
  const [least, most] = [Math.min(...weights), Math.max(...weights)];
  const [noisiest = '', quietest = ''] = [least, most].map((weight) => levels[weights.indexOf(weight)]);
  const finding: Finding = {
    kind: 'group-weights',
    level: 'info',
    text: `The samples of ${noisiest} scatter ${rounded(Math.sqrt(most / least))} times as widely as those of ${quietest}, so each group was weighted by its own noise.`,
    facts: { noisiest, quietest },
    remedies: [{ label: 'Give every group the same weight', set: { 'comparison.weights': 'none' } }],
  };
  return { kind: 'groups', phrase: 'each group weighted by its noise', finding };
}

const HELD_BACK =
  'A few samples are as alike as copies, and full weights would rest the result on them alone. The weights were therefore held back.';

function sampleWeighting({ byColumn, wereHeldBack }: SampleWeights): Fitted['weighting'] {
  const [least, most] = [Math.min(...byColumn), Math.max(...byColumn)];
  const text = `Each sample was weighted by its quality, from ${rounded(least)} for the noisiest to ${rounded(most)}.`;
  const finding: Finding = {
    kind: 'sample-weights',
    level: wereHeldBack ? 'warning' : 'info',
    text: wereHeldBack ? `${text} ${HELD_BACK}` : text,
    facts: { least, most, wereHeldBack },
    remedies: [{ label: 'Give every sample the same weight', set: { 'comparison.weights': 'none' } }],
  };
  const phrase = `each sample weighted by ${wereHeldBack ? 'a one-step estimate of ' : ''}its quality`;
  return { kind: 'samples', phrase, finding };
}

export async function fitStage(
  core: Core,
  prepared: Prepared,
  comparison: Comparison,
  settings: ComparisonSettings,
  stage: Memo['get'],
  task: Task,
  ids: readonly string[],
): Promise<Fitted> {
  const { counts, description } = prepared;
  const { fit: fitted } = fitterOf(core, prepared, stage);
  const known = withExcessEvents(core, designOf(comparison, description.samples));
  const hidden = await findHidden({ core, prepared, design: known, ids }, settings, task);
  const plain = { ...known, covariates: [...known.covariates, ...(hidden?.factors ?? [])] };
  const { levels, codes } = plain.group;
  const unweighted = await fitted(plain);
  const ofGroups =
    weightsWanted(settings) === 'groups'
      ? await keep(unweighted, ['group weights'], {}, () => core.groupWeights(unweighted))
      : undefined;
  const ofSamples =
    weightsWanted(settings) === 'samples'
      ? await keep(unweighted, ['sample weights'], task, (bound) =>
          runSteps(core, core.sampleWeights(unweighted), bound, 'Weighing the samples'),
        )
      : undefined;
  const weights = ofSamples?.byColumn ?? (ofGroups && Float64Array.from(codes, (code) => ofGroups[code] ?? 1));
  const pooled = weights ? await fitted({ ...plain, weights }) : unweighted;
  const varies = areSubjectsWhole(comparison) && (await correlationVaries(core, pooled));
  // Pairs of units leave so few degrees of freedom that the correlation of their repeats comes out too low.
  const arePairedUnits = Boolean(comparison.repeatsOf && comparison.pair) && areSubjectsWhole(comparison);
  // How a patient's tissues differ says little of how patients do, even where one correlation seems to suit.
  const isAcrossGroups = Boolean(comparison.trend) && levels.length > 1 && areSubjectsWhole(comparison);
  const betweenSubjects = (varies || arePairedUnits || isAcrossGroups) && wantsBetween(settings);

  const design = { ...plain, weights, betweenSubjects, correlation: core.fittedDesign(pooled).correlation };
  const fit = betweenSubjects ? await fitted(design) : pooled;
  const models: Model[] = [];
  for (const asked of comparison.questions) {
    const question = questionOf(asked, design);
    models.push(await stage(['model', keyOf(fit), asked.contrasts], () => core.askQuestion(fit, question)));
  }
  const depth = counts && core.commonDepth(design.group, counts.librarySizes);
  const notices = varies ? [subjectNoiseFinding(betweenSubjects)] : [];
  const weighting = ofSamples ? sampleWeighting(ofSamples) : ofGroups && groupWeighting(levels, ofGroups);
  return { design, fit, models, depth, notices, weighting, hidden };
}
