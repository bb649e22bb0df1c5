import { rollups } from 'd3-array';
import { ProblemError } from '../base/problem.ts';
import { counted, listed, rounded } from '../base/text.ts';
import type { ProbeClass } from '../read/study.ts';
import type { Draft } from './draft.ts';
import { floorAndLog } from './logarithm.ts';
import type { Preparation } from './preparation.ts';
import type { StepOf } from './recipe.ts';
import { range, were } from './wording.ts';

/** In the order applied. The usual ranges are those outside which nSolver flags a lane. */
const CONTROLS = [
  { probes: 'positive', setting: 'positiveControls', name: 'positive-control', low: 0.3, high: 3 },
  { probes: 'housekeeping', setting: 'housekeeping', name: 'housekeeping', low: 0.1, high: 10 },
] as const;

type Control = (typeof CONTROLS)[number];

function rowsOf({ description, dataset }: Draft, wanted: ProbeClass): Uint32Array {
  return description.features.filter((feature) => dataset.probeClasses?.[feature] === wanted);
}

function flagLanes(draft: Draft, { name, low, high }: Control, factors: Float64Array): void {
  const usual = `outside the usual ${low} to ${high}`;
  const flags = [...factors.entries()]
    .filter(([, factor]) => factor < low || factor > high)
    .map(([column, factor]) => ({
      column,
      summary: `unusual ${name} factor`,
      reason: `Its ${name} factor is ${rounded(factor)}, ${usual}.`,
    }));
  if (flags.length === 0) return;
  draft.description.flags.push(...flags);
  const names = draft.sampleNames;
  const lanes = listed(flags.map(({ column }) => names[column] ?? ''));
  draft.warn(`The ${name} factor is ${usual} in ${counted(flags.length, 'lane')}: ${lanes}.`);
}

export function applyControls({ core, values }: Draft, { rows, level }: StepOf<'controls'>): Float64Array {
  const levels = core.controlLevels(values, Uint32Array.from(rows));
  if (levels.some(Number.isNaN))
    throw new ProblemError({ cause: 'Some of the control probes that the lanes are scaled to have no value.' });
  return core.scaleLanes(values, levels, level);
}

function scaleLanes(draft: Draft, control: Control): void {
  const { core, values } = draft;
  const probes = core.completeRows(values, rowsOf(draft, control.probes));
  if (probes.length === 0) {
    draft.warn(`No ${control.name} probe has a value in every lane, so that normalisation was left out.`);
    return;
  }
  const level = core.meanOfPresent(core.controlLevels(values, probes));
  const factors = applyControls(draft, draft.learnt({ step: 'controls', rows: [...probes], level }));
  draft.description.laneFactors = { ...draft.description.laneFactors, [control.probes]: factors };
  draft.did(
    `Each lane was scaled to the geometric mean of ${counted(probes.length, `${control.name} probe`)} (factors ${range(factors)}).`,
  );
  flagLanes(draft, control, factors);
}

function dropControls(draft: Draft): void {
  const kept = rowsOf(draft, 'endogenous');
  if (kept.length === 0) throw new ProblemError({ cause: 'Every probe is a control, so there is nothing to rank.' });
  const controls = (draft.dataset.probeClasses ?? []).filter((probe) => probe !== 'endogenous');
  const tally = rollups(
    controls,
    ({ length }) => length,
    (probe) => probe,
  ).map(([probe, count]) => `${count} ${probe}`);
  draft.did(
    `${counted(controls.length, 'control probe')} (${listed(tally)}) ${were(controls.length)} left out of the ranking, ` +
      `leaving ${counted(kept.length, 'endogenous probe')}.`,
  );
  draft.keepRows(kept);
}

export async function prepareNanoString(draft: Draft, preparation: Preparation): Promise<void> {
  const { scale, ids, probeClasses = [] } = draft.dataset;
  draft.description.controls = probeClasses.flatMap((probe, row) =>
    probe === 'endogenous' ? [] : { id: ids[row] ?? '', probe, values: draft.core.matrixRows(draft.values, row, 1) },
  );
  const isLinear = scale === 'linear' || scale === 'counts';
  const isRaw = isLinear && draft.core.holdsRawCounts(draft.values);
  const { positiveControls = isRaw, housekeeping = isRaw } = preparation;
  const scaling = { positiveControls, housekeeping };
  draft.description.laneScaling = scaling;
  const wanted = CONTROLS.filter(({ setting }) => scaling[setting]);
  if (isLinear) {
    for (const control of wanted) scaleLanes(draft, control);
  } else if (wanted.length > 0) {
    draft.warn('Lanes were not scaled to their controls, because the values are already logged.');
  }
  if (isLinear && !isRaw && wanted.length === 0) {
    draft.did('The values are not raw counts, so they were taken as already normalised.');
  }
  dropControls(draft);
  if (isLinear) await floorAndLog(draft, preparation.floor);
}
