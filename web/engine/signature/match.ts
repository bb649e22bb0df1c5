// Finds a locked signature's features among another study's.
import { group, mean, sum } from 'd3-array';
import type { LinearScore } from '#core';
import type { Core } from '../base/core.ts';
import type { Finding } from '../base/finding.ts';
import { ProblemError } from '../base/problem.ts';
import { counted, listed, percent } from '../base/text.ts';
import { brightestOfEach, genesOf } from '../genes/index.ts';
import type { Prepared } from '../prepare/prepared.ts';
import type { Dataset } from '../read/study.ts';
import type { LockedFeature } from './lock.ts';

/** A row of the prepared matrix for each feature, where it has one. */
type Rows = (number | undefined)[];

export function rowsById(features: LockedFeature[], { ids }: Dataset, prepared: Prepared): Rows {
  const rowOf = new Map(Array.from(prepared.description.features, (feature, row) => [feature, row]));
  const withId = group(ids.keys(), (feature) => ids[feature]);
  return features.map(({ id, copy = 0 }) => rowOf.get(withId.get(id)?.[copy] ?? -1));
}

/** Another platform has other ids for the same genes. */
export async function rowsByGene(core: Core, features: LockedFeature[], dataset: Dataset, prepared: Prepared) {
  const byId = rowsById(features, dataset, prepared);
  if (!byId.includes(undefined)) return byId;
  const symbols = features.some(({ symbol }) => symbol) ? features.map(({ symbol }) => symbol ?? '') : undefined;
  const wanted = await genesOf(core, { ids: features.map(({ id }) => id), symbols });
  const { keys } = await genesOf(core, dataset);
  const offered = Array.from(prepared.description.features, (feature) => keys[feature] ?? '');
  const isWanted = new Set(wanted.keys);
  const means = offered.map((key, row) => (isWanted.has(key) && mean(core.matrixRows(prepared.values, row, 1))) || 0);
  const rowOf = brightestOfEach(offered, means);
  return byId.map((row, k) => row ?? rowOf.get(wanted.keys[k] ?? ''));
}

/** With less of the weight than this, what is left is not the signature. */
const LEAST_WEIGHT = 0.1;

/** The score of the features that were found, and a warning that names the others. */
export function scoreOfFound(features: LockedFeature[], rows: Rows): { score: LinearScore; notices: Finding[] } {
  const found = features.flatMap((feature, k) => (rows[k] === undefined ? [] : [{ ...feature, row: rows[k] }]));
  const column = (field: 'centre' | 'scale' | 'weight') => Float64Array.from(found, (feature) => feature[field]);
  const score = {
    rows: Uint32Array.from(found, ({ row }) => row),
    centres: column('centre'),
    scales: column('scale'),
    weights: column('weight'),
    intercept: 0,
    slope: 1,
  };
  const missing = features.filter((_, k) => rows[k] === undefined).map(({ id, symbol }) => symbol ?? id);
  if (missing.length === 0) return { score, notices: [] };
  const kept = sum(found, ({ weight }) => Math.abs(weight)) / sum(features, ({ weight }) => Math.abs(weight));
  const lack = `${missing.length} of the signature’s ${counted(features.length, 'feature')} ${missing.length === 1 ? 'is' : 'are'} missing, with ${percent(1 - kept)} of its weight: ${listed(missing, 50)}.`;
  if (kept < LEAST_WEIGHT) throw new ProblemError({ cause: lack, remedy: 'Give a matrix that has these features.' });
  const text = `${lack} The score is made of the rest, and may be weaker.`;
  return { score, notices: [{ level: 'warning', kind: 'missing-features', facts: { missing, kept }, text }] };
}
