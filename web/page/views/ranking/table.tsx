import type { Task } from '../../../engine/base/task.ts';
import { counted, formatCount } from '../../../engine/base/text.ts';
import type { TableFormat } from '../../../engine/export/file.ts';
import { defaultTop } from '../../../engine/stability/options.ts';
import { Card, MissingMethods, SaveAs, TABLE_FORMATS } from '../../kit/index.ts';
import { runOf, SLOW_METHOD, scoresOf } from '../../state/scores.ts';
import { selectRow } from '../../state/selection.ts';
import { studyMark } from '../../state/study.ts';
import type { GridColumn } from './columns.ts';
import { Controls } from './controls.tsx';
import { Grid } from './grid.tsx';
import { ListActions, Unfound } from './lists.tsx';
import type { Results } from './results.ts';
import { orderBy, showsRanks, sort, worker } from './state.ts';
import type { TableState } from './table-state.ts';

function fileOf(
  task: Task,
  { means, test, analysis }: Results,
  { columns, extras, fullNames, rows }: TableState,
  format: TableFormat,
): Promise<Blob> {
  const shown = columns
    .flatMap(({ method }) => method ?? [])
    .filter((id) => scoresOf(id) || (id !== SLOW_METHOD && !runOf(id)?.problem));
  const methods = [...new Set([...shown, ...(test ? [analysis.test] : [])])];
  const extra = [
    { name: 'mean_a', values: means.meanA },
    { name: 'mean_b', values: means.meanB },
    { name: 'mean', values: means.average },
    ...(fullNames ? [{ name: 'name', values: fullNames }] : []),
    ...extras.flatMap(({ saved }) => saved),
  ];
  return worker.rankingFile(task, { methods, extra, order: rows, format });
}

interface Props {
  results: Results;
  state: TableState;
  selected: number | undefined;
  isComparing: boolean;
}

export function RankingTable({ results, state, selected, isComparing }: Props) {
  const { analysis } = results;
  const { rows, found, offered, columns } = state;
  const [total, isAll] = [counted(analysis.ids.length, 'feature'), rows.length === analysis.ids.length];
  const ordering = analysis.methods.find(({ id }) => id === analysis.order);
  const withRanks = isComparing || showsRanks.value;

  function onSort({ key, method, largestFirst = false }: GridColumn): void {
    if (key === state.sort.key) sort.value = { key, descending: !state.sort.descending };
    else if (method) orderBy(method);
    else sort.value = { key, descending: largestFirst };
  }

  return (
    <Card
      title="Ranking"
      caption={
        <>
          <span role="status">{isAll ? total : `${formatCount(rows.length)} of ${total}`}</span>, ranked by{' '}
          {ordering?.name}.{' '}
          {withRanks
            ? `Each method’s column gives its rank: 1 is the strongest, and the top ${defaultTop(analysis.ids.length)} are shaded.`
            : ordering?.summary}
          {state.lacksNames &&
            !withRanks &&
            !studyMark.value &&
            ' For gene symbols, add a table of these ids and their symbols.'}
        </>
      }
      actions={
        <>
          <ListActions rows={rows} found={found} isAll={isAll} />
          <SaveAs
            title="Ranking"
            formats={TABLE_FORMATS}
            make={(task, format) => fileOf(task, results, state, format)}
          />
        </>
      }
    >
      <Controls analysis={analysis} isComparing={isComparing} offered={offered} columns={columns} />
      {found && <Unfound found={found} />}
      <Grid {...state} onSort={onSort} selected={selected} onSelect={selectRow} />
      {withRanks && <MissingMethods />}
    </Card>
  );
}
