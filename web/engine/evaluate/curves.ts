// Curves averaged over data sets at a fixed selected fraction, as long tables that the page plots.
import type { BandedCurve, Evaluation } from '#core';
import type { Core } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import { judgedSets, type Query, rivalsOf } from './query.ts';
import { type ColumnSpec, columnsOf, type ResultTable } from './result-table.ts';
import { type BenchSet, evaluationsOf } from './set.ts';

const POINTS_PER_DECADE = 40;

const evaluated = (sets: readonly BenchSet[], method: string): Evaluation[][] =>
  sets.map((set) => evaluationsOf(set, method));

/** The methods that apply to every set: an average over other sets would be no fair comparison. */
function completeMethods({ methods }: Query, sets: readonly BenchSet[]): string[] {
  const complete = methods.filter((method) => sets.every((set) => set.results.has(method)));
  if (complete.length === 0)
    throw new ProblemError({ cause: 'None of the chosen methods applies to every one of the sets.' });
  return complete;
}

/** Evenly spaced on a log axis, from about one in `count` to 1. */
function logSpaced(count: number): Float64Array {
  const steps = Math.floor(POINTS_PER_DECADE * Math.log10(count));
  return Float64Array.from({ length: steps + 1 }, (_, i) => 10 ** ((i - steps) / POINTS_PER_DECADE));
}

function fractionsFor(sets: readonly BenchSet[]): Float64Array {
  return logSpaced(Math.max(...sets.map(({ truth }) => truth?.filter((label) => label >= 0).length ?? 0)));
}

/** One ranking's ROC curve, and its standardised partial area at each of a range of false-positive rates. */
export function curvesOf(core: Core, { curve, negatives }: Evaluation) {
  const fpr = logSpaced(negatives);
  return { curve, spa: { fpr, area: core.standardisedPartialAreas(curve, fpr) } };
}

interface Point<Curves> {
  method: string;
  curves: Curves;
  /** An index into the curves. */
  at: number;
  fraction: number;
}

function pointsOf<Curves>(method: string, curves: Curves, fractions: Float64Array): Point<Curves>[] {
  return Array.from(fractions, (fraction, at) => ({ method, curves, at, fraction }));
}

type BandedPoint = Point<Record<'tpr' | 'spa', BandedCurve>>;

const FRACTION_COLUMN: ColumnSpec<BandedPoint> = ['nu', 'Fraction selected', 'percent', (point) => point.fraction];

const BAND_COLUMNS = (['tpr', 'spa'] as const).flatMap((quantity) =>
  (['value', 'low', 'high'] as const).map((part): ColumnSpec<BandedPoint> => {
    const name = part === 'value' ? quantity : `${quantity}_${part}`;
    return [name, name, 'statistic', ({ curves, at }) => curves[quantity][part][at]];
  }),
);

export function averageCurvesTable(query: Query): ResultTable {
  const sets = judgedSets(query);
  const fractions = fractionsFor(sets);
  const points = completeMethods(query, sets).flatMap((method) =>
    pointsOf(method, query.core.averageCurves(evaluated(sets, method), fractions), fractions),
  );
  return {
    columns: columnsOf(points, [
      ['method', 'Method', 'method', (point) => point.method],
      FRACTION_COLUMN,
      ['fpr', 'fpr', 'statistic', ({ curves, at }) => curves.fpr[at]],
      ...BAND_COLUMNS,
    ]),
  };
}

export function ratioCurvesTable(query: Query): ResultTable {
  const { core, focus } = query;
  const judged = judgedSets(query);
  const fractions = fractionsFor(judged);
  const points = rivalsOf(query).flatMap((rival) => {
    const sets = judged.filter((set) => set.results.has(focus) && set.results.has(rival));
    return pointsOf(rival, core.ratioCurves(evaluated(sets, focus), evaluated(sets, rival), fractions), fractions);
  });
  return {
    columns: columnsOf(points, [
      ['method', 'Method', 'method', () => focus],
      ['against', 'Against', 'method', (point) => point.method],
      FRACTION_COLUMN,
      ...BAND_COLUMNS,
    ]),
  };
}

export function youdenTable(query: Query): ResultTable {
  const sets = judgedSets(query);
  const rows = completeMethods(query, sets).map((method) => ({
    method,
    ...query.core.averageYouden(evaluated(sets, method)),
  }));
  return {
    columns: columnsOf(rows, [
      ['method', 'Method', 'method', (row) => row.method],
      ['youden', 'Youden index', 'percent', (row) => row.youden],
      ['youden_low', 'Lower limit', 'percent', (row) => row.low],
      ['youden_high', 'Upper limit', 'percent', (row) => row.high],
      ['nu_max', 'Selected at the peak', 'percent', (row) => row.nuMax],
    ]),
  };
}
