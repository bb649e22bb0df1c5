import { withHandles } from '../base/core.ts';
import { counted, formatCount, percent, rounded } from '../base/text.ts';
import type { Draft } from './draft.ts';
import type { Preparation } from './preparation.ts';
import type { StepOf } from './recipe.ts';
import { joined } from './slices.ts';
import { range } from './wording.ts';

/** In log2 units. Normalised studies stay well inside this. */
const PLAINLY_UNNORMALISED = 0.75;

const mediansOf = async ({ core, values, slices }: Draft): Promise<Float64Array> =>
  joined(await slices.columns('Normalising medians', (part) => core.columnMedians(values, part)));

export const applyMedian = async (draft: Draft, { centre }: StepOf<'median'>): Promise<Float64Array> =>
  draft.core.shiftColumns(draft.values, await mediansOf(draft), centre);

export const applyQuantiles = ({ core, values, slices }: Draft, { quantiles }: StepOf<'quantile'>): Promise<void> =>
  withHandles(async (own) => {
    const target = own(core.quantileTargetFrom(Float64Array.from(quantiles)));
    await slices.columns('Normalising quantiles', (part) => core.applyQuantiles(target, values, part));
  });

async function normaliseMedians(draft: Draft): Promise<void> {
  const { core, values } = draft;
  const medians = await mediansOf(draft);
  const { centre } = draft.learnt({ step: 'median', centre: core.meanOfPresent(medians) });
  const shifts = core.shiftColumns(values, medians, centre);
  draft.did(`The log2 values of each sample were shifted to a common median (shifts ${range(shifts)}).`);
}

async function normaliseQuantiles(draft: Draft): Promise<void> {
  const { core, values, slices } = draft;
  const quantiles = await withHandles(async (own) => {
    const target = own(core.newQuantileTarget(draft.rowCount));
    await slices.columns('Averaging quantiles', (part) => core.addQuantiles(target, values, part));
    return [...core.targetQuantiles(target)];
  });
  await applyQuantiles(draft, draft.learnt({ step: 'quantile', quantiles }));
  draft.did(`The log2 values of ${counted(draft.description.samples.length, 'sample')} were quantile-normalised.`);
}

function noticeLackOfNormalisation(draft: Draft): void {
  if (draft.dataset.scale === 'relative' || draft.description.laneFactors?.housekeeping) return;
  const spread = draft.core.levelSpread(draft.values);
  if (!(spread > PLAINLY_UNNORMALISED)) return;
  draft.warn(
    `These values do not look normalised: whole samples differ in level by about ${rounded(2 ** spread)}-fold. ` +
      'Unless that is biology, choose median or quantile normalisation.',
  );
}

export async function normaliseSamples(draft: Draft, method: Preparation['normalise']): Promise<void> {
  if (draft.counts) {
    if (method !== 'none') draft.warn(`Counts are normalised by TMM, so ${method} normalisation was not applied.`);
  } else if (method === 'median') {
    await normaliseMedians(draft);
  } else if (method === 'quantile') {
    await normaliseQuantiles(draft);
  } else {
    noticeLackOfNormalisation(draft);
  }
}

/** The mean over all samples knows no label, so the p-values of the features that stay remain valid. */
export function dropLowestExpressed(draft: Draft, share: number): void {
  if (share === 0) return;
  if (!draft.description.hasIntensity) {
    draft.warn(
      'The low-expression filter was not applied, because z-scores, log ratios and Ct values have no intensity.',
    );
    return;
  }
  const { kept, leastMean } = draft.core.filterLowExpression(draft.values, share);
  // No feature has a value, so none is lower than another.
  if (Number.isNaN(leastMean)) return;
  draft.did(
    `The lowest ${percent(share)} of features by mean log2 value over all samples (below ${rounded(leastMean)}) were left out, ` +
      `regardless of group: ${formatCount(draft.rowCount - kept.length)} of ${counted(draft.rowCount, 'feature')}.`,
  );
  draft.keepRows(kept);
}
