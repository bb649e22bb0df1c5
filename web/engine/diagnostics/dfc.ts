// What the DFC paper's figures need from the open study.

import { max, pairs, quantile } from 'd3-array';
import type { DensityMargin, JointDensity, Scores } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import type { Core } from '../base/core.ts';
import type { Task } from '../base/task.ts';
import { detail } from '../methods/scores.ts';
import { NAMED } from '../methods/table.ts';

const DENSITY_BINS = 60;
const CURVE_POINTS = 300;
/** A mean of fewer features than this would only make its line jump about. */
const FEWEST_FOR_A_MEAN = 10;

export interface CurvePoint {
  at: number;
  value: number;
}

function term(scores: Scores, name: string): Float64Array {
  const values = detail(scores, name);
  if (!values) throw new Error(`DFC has no detail called ${name}`);
  return values;
}

/** A function of mean expression, from its values at some of the features, the two extremes among them. */
function curveOf(core: Core, mu: Float64Array, values: Float64Array): CurvePoint[] {
  const dimmestFirst = core.topFeatures(mu, mu.length);
  const step = Math.ceil(dimmestFirst.length / CURVE_POINTS);
  const rows = dimmestFirst.filter((_, i) => i % step === 0 || i === dimmestFirst.length - 1);
  return Array.from(rows, (row) => ({ at: mu[row] ?? Number.NaN, value: values[row] ?? Number.NaN }));
}

/** The other variable's mean in each of the margin's bins that is well enough filled. */
export function meansAlong({ edges, count, otherMean }: DensityMargin): CurvePoint[] {
  return pairs(edges).flatMap(([from, to], i) =>
    (count[i] ?? 0) >= FEWEST_FOR_A_MEAN ? [{ at: (from + to) / 2, value: otherMean[i] ?? Number.NaN }] : [],
  );
}

export interface VarianceMap {
  mu: Float64Array;
  logVariance: Float64Array;
  /** 1 for a feature below the threshold. */
  isNull: Float64Array;
  threshold: CurvePoint[];
  /** Of log variance against mean expression, with the null features marked. */
  density: JointDensity;
}

export async function varianceMap(analysis: Analysis, task: Task = {}): Promise<VarianceMap> {
  const { core } = analysis;
  const scores = await analysis.scores(NAMED.dfc, task);
  const [mu, logVariance, isNull] = [term(scores, 'mu'), term(scores, 'logVariance'), term(scores, 'isNull')];
  return {
    mu,
    logVariance,
    isNull,
    threshold: curveOf(core, mu, term(scores, 'logVarianceThreshold')),
    density: core.jointDensity(mu, logVariance, isNull, DENSITY_BINS),
  };
}

/** The share of the effects that are too large to be usual. */
const UNUSUAL = 0.002;

export interface FoldThresholds {
  alpha: number;
  beta: number;
  mu: Float64Array;
  effect: Float64Array;
  /** The largest |effect|, and the same without the few that would stretch an axis. */
  largest: number;
  largestUsual: number;
  /** Δ₁ + Δ₂, which each feature's |effect| must exceed. Δ₂ depends on its own variance. */
  required: Float64Array;
  /** 1 for a feature that passes. */
  selected: Float64Array;
  /** Δ₁, which depends on mean expression alone. */
  significance: CurvePoint[];
  /** The mean of `required` at each level of expression. */
  typical: CurvePoint[];
}

export async function foldThresholds(analysis: Analysis, task: Task = {}): Promise<FoldThresholds> {
  const scores = await analysis.scores(NAMED.dfc, task);
  const [mu, delta1, delta2] = [term(scores, 'mu'), term(scores, 'delta1'), term(scores, 'delta2')];
  const required = delta1.map((value, row) => value + (delta2[row] ?? Number.NaN));
  const selected = term(scores, 'selected');
  const { alpha, beta } = analysis.settings.options.dfc;
  const effect = term(scores, 'effect');
  const sizes = effect.map(Math.abs);
  return {
    alpha,
    beta,
    mu,
    effect,
    largest: max(sizes) ?? 0,
    largestUsual: quantile(sizes, 1 - UNUSUAL) ?? 0,
    required,
    selected,
    significance: curveOf(analysis.core, mu, delta1),
    typical: meansAlong(analysis.core.jointDensity(mu, required, selected, DENSITY_BINS).x),
  };
}
