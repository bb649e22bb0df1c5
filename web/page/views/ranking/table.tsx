import type { Task } from '../../../engine/base/task.ts';
import { counted, formatCount } from '../../../engine/base/text.ts';
import type { TableFormat } from '../../../engine/export/file.ts';
import { defaultTop } from '../../../engine/stability/options.ts';
import { Card, MissingMethods, SaveAs, TABLE_FORMATS } from '../../kit/index.ts';
import { runOf, SLOW_METHOD, scoresOf } from '../../state/scores.ts';
import { selectRow } from '../../state/selection.ts';
import type { GridColumn } from './columns.ts';
import { Controls, orderBy, sort } from './controls.tsx';
import { Grid } from './grid.tsx';
import type { Results } from './results.ts';
import { type TableState, worker } from './table-state.ts';

function fileOf(task: Task, { columns, extras, rows }: TableState, format: TableFormat): Promise<Blob> {
  const methods = columns
    .flatMap(({ method }) => method ?? [])
    .filter((id) => scoresOf(id) || (id !== SLOW_METHOD && !runOf(id)?.problem));
  const extra = extras.flatMap(({ saved }) => saved);
  return worker.rankingFile(task, { methods, extra, order: rows, format });
}

interface Props {
  results: Results;
  state: TableState;
  selected: number | undefined;
}

export function RankingTable({ results: { analysis }, state, selected }: Props) {
  const total = counted(analysis.ids.length, 'feature');
  const count = state.rows.length < analysis.ids.length ? `${formatCount(state.rows.length)} of ${total}` : total;
  const ordering = analysis.methods.find(({ id }) => id === analysis.order);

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
          <span role="status">{count}</span>, ranked by {ordering?.name}. Each method’s column gives its rank: 1 is the
          strongest, and the top {defaultTop(analysis.ids.length)} are shaded.
        </>
      }
      actions={<SaveAs title="Ranking" formats={TABLE_FORMATS} make={(task, format) => fileOf(task, state, format)} />}
    >
      <Controls analysis={analysis} />
      <Grid {...state} onSort={onSort} selected={selected} onSelect={selectRow} />
      <MissingMethods />
    </Card>
  );
}
