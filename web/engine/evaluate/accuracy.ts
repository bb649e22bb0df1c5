// How well each method does: set by set, and over sets.

import { group } from 'd3-array';
import type { Evaluation, Standing } from '#core';
import type { Core } from '../base/core.ts';
import { EVALUATION_COLUMNS, type EvaluationRow } from '../export/tables.ts';
import { WAD_AND_ITS_PARTS } from '../methods/table.ts';
import type { LabelKind } from './labels.ts';
import { judgedSets, measuresOn, type Query } from './query.ts';
import { type ColumnSpec, columnsOf, methodColumns, placedColumns, type ResultTable } from './result-table.ts';
import { type BenchSet, countLabelled, evaluationsOf, MEASURES, type Measure, measureOf } from './set.ts';

export const SET_COLUMN: ColumnSpec<{ set: BenchSet }> = ['set', 'Data set', 'text', ({ set }) => set.name];

const TITLES = new Map([
  ['method', 'Method'],
  ['auc', MEASURES.auc],
  ['auc_low', 'Lower limit'],
  ['auc_high', 'Upper limit'],
  ['spa_0.01', MEASURES.spa01],
  ['spa_0.05', MEASURES.spa05],
  ['youden', MEASURES.youden],
]);

const EVALUATION_SPECS = EVALUATION_COLUMNS.map(
  ([name, cell]): ColumnSpec<EvaluationRow> => [
    name,
    TITLES.get(name) ?? name,
    name === 'method' ? 'method' : 'percent',
    cell,
  ],
);

/** Pairs of groups share their samples and features, so their mean has no DeLong interval. */
function overPairs(core: Core, set: BenchSet, method: string, first: Evaluation): Evaluation {
  if (set.pairs.length === 1) return first;
  const means = (Object.keys(MEASURES) as Measure[]).map((measure) => [measure, measureOf(core, set, method, measure)]);
  return { ...first, ...Object.fromEntries(means), aucLow: Number.NaN, aucHigh: Number.NaN };
}

export function resultsTable(query: Query): ResultTable {
  const rows = judgedSets(query).flatMap((set) =>
    query.methods.flatMap((method) => {
      const [first] = evaluationsOf(set, method);
      return first ? [{ set, method, evaluation: overPairs(query.core, set, method, first) }] : [];
    }),
  );
  return { columns: columnsOf(rows, [SET_COLUMN, ...EVALUATION_SPECS]) };
}

export function pairsTable(query: Query): ResultTable {
  const rows = judgedSets(query).flatMap((set) => set.pairs.map(([a, b], pair) => ({ set, a, b, pair })));
  const values = rows.map(({ set, pair }) =>
    Float64Array.from(query.methods, (method) => evaluationsOf(set, method)[pair]?.[query.measure] ?? Number.NaN),
  );
  const heads = columnsOf(rows, [SET_COLUMN, ['a', 'A', 'text', ({ a }) => a], ['b', 'B', 'text', ({ b }) => b]]);
  return { columns: [...heads, ...placedColumns(query.core, query.methods, 'percent', values)] };
}

export function bySetTable(query: Query): ResultTable {
  const rows = judgedSets(query).map((set) => ({ set }));
  const values = rows.map(({ set }) => measuresOn(query, set));
  return {
    columns: [...columnsOf(rows, [SET_COLUMN]), ...placedColumns(query.core, query.methods, 'percent', values)],
  };
}

/** Set by set for WAD and its two factors, whichever methods are chosen. */
export const weightTable = (query: Query): ResultTable => bySetTable({ ...query, methods: WAD_AND_ITS_PARTS });

function standingsOn(query: Query, sets: BenchSet[]): Standing[] {
  return query.core.standings(
    sets.map((set) => measuresOn(query, set)),
    query.methods.length,
  );
}

export function summaryTable(query: Query): ResultTable {
  const rows = standingsOn(query, judgedSets(query))
    .map((standing, i) => ({ ...standing, method: query.methods[i] }))
    .sort((a, b) => b.sets - a.sets || b.mean - a.mean);
  return {
    columns: columnsOf(rows, [
      ['method', 'Method', 'method', (row) => row.method],
      ['rank', 'Rank', 'count', (row) => row.place],
      ['mean', `Mean ${MEASURES[query.measure]}`, 'percent', (row) => row.mean],
      ['mean_rank', 'Mean rank', 'average', (row) => row.meanPlace],
      ['wins', 'Wins', 'count', (row) => row.wins],
      ['sets', 'Sets', 'count', (row) => row.sets],
    ]),
  };
}

/** A collection is split by preprocessing, as in the WAD paper's Table 4. */
function groupOf({ labels }: BenchSet, by: LabelKind): string {
  return by === 'collection' && labels.collection && labels.preprocessing
    ? `${labels.collection}, ${labels.preprocessing}`
    : labels[by];
}

function groupStandings(query: Query) {
  const judged = judgedSets(query);
  const groups = [...group(judged, (set) => groupOf(set, query.by) || 'unlabelled'), ['all', judged] as const];
  const standings = groups.map(([, sets]) => standingsOn(query, sets));
  return {
    heads: columnsOf(groups, [
      [query.by, 'Group of sets', 'text', ([label]) => label],
      ['sets', 'Sets', 'count', ([, sets]) => sets.length],
    ]),
    grid: (cell: (standing: Standing) => number): number[][] => standings.map((row) => row.map(cell)),
  };
}

export function meansTable(query: Query): ResultTable {
  const { heads, grid } = groupStandings(query);
  const means = grid(({ mean, place }) => (Number.isNaN(place) ? Number.NaN : mean));
  const overall = columnsOf(means, [
    ['mean', 'All methods', 'percent', (row) => query.core.meanOf(Float64Array.from(row))],
  ]);
  return {
    columns: [
      ...heads,
      ...methodColumns(
        query.methods,
        'percent',
        means,
        grid(({ place }) => place),
      ),
      ...overall,
    ],
  };
}

export function winsTable(query: Query): ResultTable {
  const { heads, grid } = groupStandings(query);
  return {
    columns: [
      ...heads,
      ...methodColumns(
        query.methods,
        'count',
        grid(({ wins }) => wins),
      ),
    ],
  };
}

export function setsTable({ sets }: Query): ResultTable {
  return {
    columns: columnsOf(sets, [
      ['set', 'Data set', 'text', (set) => set.name],
      ['study', 'Study', 'text', (set) => set.labels.study || undefined],
      ['preprocessing', 'Preprocessing', 'text', (set) => set.labels.preprocessing || undefined],
      ['collection', 'Collection', 'text', (set) => set.labels.collection || undefined],
      ['comparison', 'Comparison', 'text', (set) => set.comparison],
      ['features', 'Features', 'count', (set) => set.ids.length],
      ['true', 'True', 'count', (set) => countLabelled(set.truth, 1)],
      ['false', 'False', 'count', (set) => countLabelled(set.truth, 0)],
    ]),
  };
}
