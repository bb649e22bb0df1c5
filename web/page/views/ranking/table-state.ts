// Turns the results, and the way that the user is looking at them, into the table's columns and rows.

import { useMemo } from 'preact/hooks';
import { differing, type Rule } from '../../../engine/analysis/answer.ts';
import { onOffFirst } from '../../../engine/doubts/on-off.ts';
import { detail } from '../../../engine/methods/scores.ts';
import { NAMED, withRole } from '../../../engine/methods/table.ts';
import { useJob } from '../../state/job.ts';
import { scoresOf } from '../../state/scores.ts';
import { display } from '../../state/study.ts';
import { type RankingColumn, views } from '../../state/views.ts';
import { allGroupsColumns, extraColumn, featureColumns, type GridColumn, methodColumn } from './columns.ts';
import type { Found } from './found.ts';
import type { Sort } from './grid.tsx';
import { results as currentResults, type Results } from './results.ts';
import { allOf, bestFirst } from './rows.ts';
import { onlyDfc, showing, sort, useFound, wantedColumns, worker } from './state.ts';

/** These come before the rest, since a laptop's screen does not hold every method. */
const MAIN_METHODS = withRole('prominent');

export interface TableState {
  /** Every column, and those of them that show. */
  offered: GridColumn[];
  columns: GridColumn[];
  extras: RankingColumn[];
  fullNames: string[] | undefined;
  /** Whether the ids are known neither as genes nor from an annotation. */
  lacksNames: boolean;
  rows: Uint32Array;
  sort: Sort;
  found: Found | undefined;
  /** DFC's selection, while the user asks for it. */
  selection: Rule | undefined;
}

function useExtras({ analysis, comparison }: Results, isCurrent: boolean): RankingColumn[] {
  const wanted =
    isCurrent &&
    comparison.levels.length > 2 &&
    !comparison.crossed &&
    !comparison.trend &&
    analysis.summary.residualDf > 0;
  const allGroups = useJob(async (task) => (wanted ? allGroupsColumns(await worker.allGroups(task)) : []), [wanted]);
  if (!isCurrent) return [];
  return [...(allGroups.value ?? []), ...[...views.values()].flatMap((view) => view.rankingColumns?.() ?? [])];
}

function shownRule(results: Results): Rule | undefined {
  const sign = { all: undefined, differing: 0, higher: 1, lower: -1 }[showing.value];
  const rule = differing(results, display.value);
  if (sign === undefined || !rule) return undefined;
  return { ...rule, includes: (row) => rule.includes(row) && sign * (results.analysis.log2fc[row] ?? 0) >= 0 };
}

/** Any order but the ranking's own is asked of the worker, and the last one stays until it comes. */
function useSorted({ analysis, order }: Results, columns: GridColumn[]): { sorted: Uint32Array; applied: Sort } {
  const ranked = useMemo(() => onOffFirst(order.rows, analysis.onOff), [order]);
  const own = { key: analysis.order, descending: false };
  const { key, descending } = sort.value ?? own;
  const chosen = key === own.key && !descending ? undefined : columns.find((column) => column.key === key);
  const cells = chosen?.values ?? chosen?.names;
  const job = useJob(
    async (task) => cells && { sorted: await worker.sorted(task, cells, descending), applied: { key, descending } },
    [cells, key, descending],
    { follows: 'nothing' },
  );
  const other = cells && (job.value ?? job.previous);
  return other?.sorted.length === ranked.length ? other : { sorted: ranked, applied: own };
}

export function useTableState(results: Results, withRanks: boolean): TableState {
  const { analysis, order } = results;
  // Results that are being replaced must not be mixed with the scores of their successors.
  const isCurrent = results === currentResults.value;
  const scores = (id: string) => (id === analysis.order ? order : isCurrent ? scoresOf(id) : undefined);
  const extras = useExtras(results, isCurrent);
  const prominence = (id: string): number => (id === analysis.order ? 2 : Number(MAIN_METHODS.includes(id)));
  const [first, ...others] = analysis.methods
    .filter(({ obstacle }) => !obstacle)
    .sort((a, b) => prominence(b.id) - prominence(a.id))
    .map((method) => methodColumn(method, scores(method.id)));
  const naming = useJob(worker.names, [], { follows: 'prepared' });
  const fullNames = naming.value;
  const features = useMemo(() => featureColumns(results, fullNames, withRanks), [results, fullNames, withRanks]);
  const offered = [
    ...features,
    ...(first ? [withRanks ? first : { ...first, name: 'Rank', width: 4.4, tone: () => 'muted' }] : []),
    ...extras.map((extra) => extraColumn({ ...extra, isOptional: extra.isOptional && !withRanks })),
    ...others.map((column) => ({ ...column, isOptional: !withRanks })),
  ];
  const columns = offered.filter(
    ({ key, isOptional }) => key === analysis.order || (wantedColumns.value[key] ?? !isOptional),
  );

  const { sorted, applied } = useSorted(results, columns);

  const dfc = onlyDfc.value && withRanks ? scores(NAMED.dfc) : undefined;
  const selection = useMemo(() => {
    const selected = dfc && detail(dfc, 'selected');
    return selected && { rule: 'selected by DFC', includes: (row: number) => selected[row] === 1 };
  }, [dfc]);
  const search = useFound();
  const found = search.value ?? search.previous;
  const rows = useMemo(() => {
    const rule = allOf(shownRule(results), selection);
    const passing = rule ? sorted.filter(rule.includes) : sorted;
    return found ? bestFirst(passing, found.how) : passing;
  }, [sorted, results, selection, found, showing.value, display.value]);

  return {
    offered,
    columns,
    extras,
    fullNames,
    lacksNames: !analysis.symbols && !fullNames && !naming.progress,
    rows,
    sort: applied,
    found,
    selection,
  };
}
