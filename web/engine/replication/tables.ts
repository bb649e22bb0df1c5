import type { PooledEffect } from '#core';
import { type Cell, type Column, type Table, tableOf } from '../base/table.ts';
import { strongestFirst } from '../methods/scores.ts';
import type { Agreement, GeneAgreement } from './agreement.ts';
import type { Contest } from './contest.ts';
import type { FrozenAgreement } from './frozen.ts';
import type { Replication } from './index.ts';
import type { SetReplication } from './sets.ts';

const columnsOf = (named: Record<string, Column['values']>): Column[] =>
  Object.entries(named).map(([name, values]) => ({ name, values }));

const nameColumns = ({ ids, symbols }: Pick<Replication, 'ids' | 'symbols'>): Column[] =>
  columnsOf({ id: ids, ...(symbols.some(Boolean) && { symbol: symbols }) });

export function pooledTable(replication: Replication): Table {
  const { pooled, replicated, studies, unit } = replication;
  const model = (name: string, { effect, se, p, fdr }: PooledEffect): Column[] =>
    columnsOf({ [`${name}_${unit}`]: effect, [`${name}_se`]: se, [`${name}_p`]: p, [`${name}_fdr`]: fdr });
  return {
    columns: [
      ...nameColumns(replication),
      ...columnsOf({ studies: pooled.studies, replicated_p: replicated.p, replicated_fdr: replicated.fdr }),
      ...model('fixed', pooled.fixed),
      ...model('random', pooled.random),
      ...columnsOf({ tau2: pooled.tau2, i2: pooled.i2 }),
      // A colon keeps a study called "fixed" apart from the pooled columns.
      ...studies.flatMap(({ name, intervals, p }) =>
        columnsOf({ [`${name}:${unit}`]: intervals.effect, [`${name}:se`]: intervals.se, [`${name}:p`]: p }),
      ),
    ],
    order: replication.order,
  };
}

export function agreementTable(agreements: (Agreement & Partial<GeneAgreement>)[]): Table {
  const { columns } = tableOf(agreements, [
    ['study', ({ study }) => study],
    ['shared', ({ confirmation }) => confirmation.shared],
    ['found', ({ confirmation }) => confirmation.found],
    ['same_direction', ({ confirmation }) => confirmation.sameDirection],
    ['same_direction_by_chance', ({ confirmation }) => confirmation.sameDirectionByChance],
    ['confirmed', ({ confirmation }) => confirmation.confirmed],
    ['confirmed_by_chance', ({ confirmation }) => confirmation.confirmedByChance],
    ['contradicted', ({ confirmation }) => confirmation.contradicted],
    ['correlation', ({ line }) => line?.correlation],
    ['slope', ({ line }) => line?.slope],
  ]);
  return { columns: agreements.some(({ line }) => line) ? columns : columns.slice(0, -2) };
}

export const overlapTable = (agreements: Agreement[]): Table =>
  tableOf(
    agreements.flatMap(({ study, overlap }) => Array.from(overlap.length.keys(), (at) => ({ study, overlap, at }))),
    [
      ['study', ({ study }) => study],
      ['length', ({ overlap, at }) => overlap.length[at]],
      ['overlap', ({ overlap, at }) => overlap.overlap[at]],
      ['by_chance', ({ overlap, at }) => overlap.byChance[at]],
    ],
  );

export const contestTable = ({ methods }: Contest): Table =>
  tableOf(methods, [
    ['method', ({ method }) => method],
    ['confirmed', ({ confirmed }) => confirmed],
    ['by_chance', ({ byChance }) => byChance],
    ['auc', ({ auc }) => auc],
  ]);

/** The best agreement first. */
export function frozenTable(agreement: FrozenAgreement): Table {
  const { specimens, correlation, low, high, difference } = agreement;
  return {
    columns: [...nameColumns(agreement), ...columnsOf({ specimens, correlation, low, high, difference })],
    order: strongestFirst(correlation.map((r) => -r)),
  };
}

/** In the main study's order. */
export function setReplicationTable({ names, studies }: SetReplication): Table {
  const wayOf = (statistic: number): Cell => (Number.isNaN(statistic) ? undefined : statistic < 0 ? 'down' : 'up');
  return {
    columns: [
      { name: 'set', values: names },
      ...studies.flatMap(({ name, direction, p }) =>
        columnsOf({ [`${name}:direction`]: Array.from(direction, wayOf), [`${name}:p`]: p }),
      ),
    ],
    order: studies[0] && strongestFirst(studies[0].rank),
  };
}
