import { rollups } from 'd3-array';
import { ProblemError } from '../base/problem.ts';
import { counted, formatCount, listed, rounded } from '../base/text.ts';
import type { ProbeClass } from '../read/study.ts';
import type { Draft } from './draft.ts';
import { addCheck, checkRawLanes, reportFailedLanes } from './lane-checks.ts';
import { floorAndLog } from './logarithm.ts';
import { DEFAULT_FLOOR, type Preparation } from './preparation.ts';
import type { StepOf } from './recipe.ts';
import { chooseReferences } from './references.ts';
import { range, were } from './wording.ts';

const FEWEST_NEGATIVES = 3;

function rowsOf({ description, dataset }: Draft, wanted: ProbeClass): Uint32Array {
  return description.features.filter((feature) => dataset.probeClasses?.[feature] === wanted);
}

function requireControls({ core, values }: Draft, rows: number[]): Uint32Array {
  const complete = core.completeRows(values, Uint32Array.from(rows));
  if (complete.length === rows.length) return complete;
  throw new ProblemError({ cause: 'Some of the control probes that the preparation needs have no value.' });
}

export function applyControls(draft: Draft, { rows, negatives, level }: StepOf<'controls'>): Float64Array {
  const { core, values } = draft;
  const levels = core.controlLevels(values, requireControls(draft, rows), requireControls(draft, negatives));
  return core.scaleLanes(values, levels, level);
}

export function applyBackground(draft: Draft, { negatives, affinities, common }: StepOf<'background'>): void {
  const background = { affinities: Float64Array.from(affinities), common };
  draft.core.equaliseBackground(draft.values, requireControls(draft, negatives), background);
}

function scaleLanes(
  draft: Draft,
  kind: 'positive' | 'housekeeping',
  rows: Uint32Array,
  negatives: Uint32Array = new Uint32Array(),
): void {
  const { core, values, description, dataset } = draft;
  const probe = kind === 'positive' ? 'positive-control probe' : 'housekeeping probe';
  if (rows.length === 0) {
    draft.warn(`No ${probe} has a value in every lane, so that normalisation was left out.`);
    return;
  }
  const level = core.meanOfPresent(core.controlLevels(values, rows, negatives));
  const factors = applyControls(
    draft,
    draft.learnt({ step: 'controls', rows: [...rows], negatives: [...negatives], level }),
  );
  description.laneFactors = { ...description.laneFactors, [kind]: factors };
  addCheck(draft, kind, factors);
  const names =
    kind === 'positive'
      ? ''
      : `${listed(
          Array.from(rows, (row) => dataset.ids[row] ?? ''),
          20,
        )}; `;
  draft.did(
    `Each lane was scaled to the geometric mean of ${counted(rows.length, probe)} (${names}factors ${range(factors)}).`,
  );
}

function modelBackground(draft: Draft, negatives: Uint32Array): void {
  const { positive, housekeeping } = draft.description.laneFactors ?? {};
  const factors = Float64Array.from(
    draft.sampleNames,
    (_, lane) => (positive?.[lane] ?? 1) * (housekeeping?.[lane] ?? 1),
  );
  const { affinities, common } = draft.core.learnBackground(draft.values, negatives, factors);
  applyBackground(
    draft,
    draft.learnt({ step: 'background', negatives: [...negatives], affinities: [...affinities], common }),
  );
  draft.did(
    `Each probe’s background was estimated from ${counted(negatives.length, 'negative control')} and subtracted, and a common background of ${rounded(common)} counts was put back in every lane.`,
    [{ label: 'Leave the background in', set: { 'preparation.background': false } }],
  );
}

function dropControls(draft: Draft, references: Uint32Array): void {
  const kept = rowsOf(draft, 'endogenous').filter((row) => !references.includes(row));
  if (kept.length === 0) throw new ProblemError({ cause: 'Every probe is a control, so there is nothing to rank.' });
  const controls = (draft.dataset.probeClasses ?? []).flatMap((probe, row) =>
    probe !== 'endogenous' ? probe : references.includes(row) ? 'housekeeping' : [],
  );
  const tally = rollups(
    controls,
    ({ length }) => length,
    (probe) => probe,
  ).map(([probe, count]) => `${count} ${probe}`);
  draft.did(
    `${counted(controls.length, 'control probe')} (${listed(tally)}) ${were(controls.length)} left out of the ranking, ` +
      `leaving ${counted(kept.length, 'endogenous probe')}.`,
  );
  draft.filterRows(kept, { reason: 'It is a control probe or a housekeeping gene.' });
}

/** `lanes` says, for each row of the dataset, in how many it was detected. */
function dropUndetected(draft: Draft, lanes: Uint32Array): void {
  const needed = Math.ceil((draft.scope.smallestGroup ?? draft.sampleNames.length / 2) / 2);
  const seenIn = draft.description.features.map((feature) => lanes[feature] ?? 0);
  const kept = Uint32Array.from(seenIn.keys()).filter((row) => (seenIn[row] ?? 0) >= needed);
  const rule = `above the negative controls’ mean plus two standard deviations in ${counted(needed, 'lane')}`;
  if (kept.length === 0) {
    throw new ProblemError({
      cause: `No probe counts ${rule}.`,
      remedies: [{ label: 'Leave the background in', set: { 'preparation.background': false } }],
    });
  }
  draft.did(
    `Probes were kept if they counted ${rule}: ${formatCount(kept.length)} of ${formatCount(draft.rowCount)} ${were(kept.length)} kept.`,
  );
  draft.filterRows(kept, { reason: `A probe must count ${rule}.`, seenIn });
}

export async function prepareNanoString(draft: Draft, preparation: Preparation): Promise<void> {
  const { core, values, description } = draft;
  const { scale, ids, probeClasses = [] } = draft.dataset;
  description.controls = probeClasses.flatMap((probe, row) =>
    probe === 'endogenous' ? [] : { id: ids[row] ?? '', probe, values: core.matrixRows(values, row, 1) },
  );
  const isLinear = scale === 'linear' || scale === 'counts';
  const isRaw = isLinear && core.holdsRawCounts(values);
  const allNegatives = core.completeRows(values, rowsOf(draft, 'negative'));
  const canModel = isLinear && allNegatives.length >= FEWEST_NEGATIVES;
  // Whoever declines normalisation gets the maker's standard scaling, and nothing that is chosen from the data.
  const isPlain = preparation.normalise === 'none';
  const { referenceGenes = isPlain ? 'all' : undefined, background = isRaw && canModel && !isPlain } = preparation;
  const { positiveControls = isRaw, housekeeping = isRaw || Array.isArray(referenceGenes) } = preparation;
  Object.assign(description.choices, { positiveControls, housekeeping, background });
  const negatives = background && canModel ? allNegatives : new Uint32Array();
  const detected = core.lanesDetected(values, negatives);

  if (isRaw) checkRawLanes(draft, allNegatives);
  let references: Uint32Array = new Uint32Array();
  if (isLinear && positiveControls) scaleLanes(draft, 'positive', core.completeRows(values, rowsOf(draft, 'positive')));
  if (isLinear && housekeeping) {
    references = chooseReferences(draft, referenceGenes, rowsOf(draft, 'housekeeping'), { negatives });
    scaleLanes(draft, 'housekeeping', references, negatives);
  }
  reportFailedLanes(draft);
  if (!isLinear && (positiveControls || housekeeping))
    draft.warn('Lanes were not scaled to their controls, because the values are already logged.');
  if (isLinear && !isRaw && !positiveControls && !housekeeping)
    draft.did('The values are not raw counts, so they were taken as already normalised.');
  if (background && !canModel)
    draft.warn(
      `The background was not modelled, which takes counts of ${FEWEST_NEGATIVES} negative controls in every lane.`,
    );

  if (negatives.length > 0) modelBackground(draft, negatives);
  dropControls(draft, references);
  if (negatives.length > 0) dropUndetected(draft, detected);
  if (isLinear) await floorAndLog(draft, preparation.floor ?? DEFAULT_FLOOR);
}
