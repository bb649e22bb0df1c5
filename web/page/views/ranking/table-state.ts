// Turns the results, and the way that the user is looking at them, into the table's columns and rows.

import { useMemo } from 'preact/hooks';
import { detail } from '../../../engine/methods/scores.ts';
import { NAMED, withRole } from '../../../engine/methods/table.ts';
import { useJob } from '../../state/job.ts';
import { scoresOf } from '../../state/scores.ts';
import { type RankingColumn, views } from '../../state/views.ts';
import { connect } from '../../worker/client.ts';
import { allGroupsColumns, extraColumn, featureColumns, type GridColumn, methodColumn } from './columns.ts';
import { filters, query, sort } from './controls.tsx';
import type { Sort } from './grid.tsx';
import { results as currentResults, type Results } from './results.ts';
import { type Rule, ruleOf, searchPattern, sortedRows } from './rows.ts';
import type * as service from './service.ts';

export const worker = connect<typeof service>('ranking');

/** These come before the rest, since a laptop's screen does not hold every method. */
const MAIN_METHODS = withRole('prominent');

export interface TableState {
  columns: GridColumn[];
  extras: RankingColumn[];
  rows: Uint32Array;
  sort: Sort;
  /** What the filters let through, when any is set. */
  rule: Rule | undefined;
}

function useExtras({ analysis, comparison }: Results, isCurrent: boolean): RankingColumn[] {
  const wanted = isCurrent && comparison.levels.length > 2 && analysis.summary.residualDf > 0;
  const allGroups = useJob(async (task) => (wanted ? allGroupsColumns(await worker.allGroups(task)) : []), [wanted]);
  if (!isCurrent) return [];
  return [...(allGroups.value ?? []), ...[...views.values()].flatMap((view) => view.rankingColumns?.() ?? [])];
}

export function useTableState(results: Results): TableState {
  const { analysis, order, test } = results;
  // Results that are being replaced must not be mixed with the scores of their successors.
  const isCurrent = results === currentResults.value;
  const scores = (id: string) => (id === analysis.order ? order : isCurrent ? scoresOf(id) : undefined);
  const extras = useExtras(results, isCurrent);
  const prominence = (id: string): number => (id === analysis.order ? 2 : Number(MAIN_METHODS.includes(id)));
  const methods = analysis.methods
    .filter(({ obstacle }) => !obstacle)
    .sort((a, b) => prominence(b.id) - prominence(a.id))
    .map((method) => methodColumn(method, scores(method.id)));
  const features = useMemo(() => featureColumns(results), [results]);
  const columns = [...features, ...methods.slice(0, 1), ...extras.map(extraColumn), ...methods.slice(1)];

  const chosen = columns.find(({ key }) => key === sort.value?.key);
  const names = chosen?.names;
  const places = useJob(async (task) => names && worker.alphabeticalPlaces(task, names), [names], {
    follows: 'nothing',
  });
  const values = chosen?.values ?? places.value;
  const applied = values && sort.value ? sort.value : { key: analysis.order, descending: false };
  const sorted = useMemo(
    () => sortedRows(values ?? order.rank, applied.descending),
    [values, order, applied.descending],
  );

  const dfc = filters.value.dfc ? scores(NAMED.dfc) : undefined;
  const rule = useMemo(
    () => ruleOf(filters.value, { log2fc: analysis.log2fc, fdr: test?.fdr, selected: dfc && detail(dfc, 'selected') }),
    [filters.value, results, dfc],
  );
  const rows = useMemo(() => {
    const { ids, symbols = [] } = analysis;
    const pattern = searchPattern(query.value, [ids, symbols]);
    const matches = (row: number) => !pattern || pattern.test(ids[row] ?? '') || pattern.test(symbols[row] ?? '');
    return rule || pattern ? sorted.filter((row) => rule?.includes(row) !== false && matches(row)) : sorted;
  }, [sorted, rule, query.value, analysis]);

  return { columns, extras, rows, sort: applied, rule };
}
