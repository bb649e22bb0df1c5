// Asking the worker for a table, and showing it.

import type { ComponentChildren } from 'preact';
import { describeProblem } from '../../../engine/base/problem.ts';
import { PAIRED_TESTS } from '../../../engine/evaluate/options.ts';
import type { ResultTable } from '../../../engine/evaluate/result-table.ts';
import { MEASURES } from '../../../engine/evaluate/set.ts';
import { TABLE_INFO, type TableInfo, type TableName } from '../../../engine/evaluate/table-list.ts';
import { Await, Card, NoticeBox } from '../../kit/index.ts';
import { useJob } from '../../state/job.ts';
import { ResultCard } from './result-card.tsx';
import { options, overview, worker } from './state.ts';

/** The table's words, with the choices that its cells would not show: the sets and the measure. */
export function infoOf(name: TableName): TableInfo {
  const info = TABLE_INFO[name];
  const { only, measure } = options.value;
  const sentences = [
    only.length > 0 && `${only.join(', ')} only.`,
    info.measure === 'shown' && `${MEASURES[measure]} in %.`,
    info.measure === 'used' && `By ${MEASURES[measure]}.`,
    info.reading,
  ];
  return { ...info, reading: sentences.filter(Boolean).join(' ') };
}

/** The choices behind a table's numbers, for its file to state. */
function basisOf(name: TableName): Record<string, string> {
  const { only, measure, top, test } = options.value;
  return {
    ...(only.length > 0 && { only: only.join(', ') }),
    ...(TABLE_INFO[name].measure && { measure: MEASURES[measure] }),
    ...((name === 'overlap' || name === 'shared') && { list: `top ${top}` }),
    ...(name === 'tests' && { test: PAIRED_TESTS[test] }),
  };
}

interface Props {
  name: TableName;
  /** They stay when the table cannot be made, since they may be the way to put that right. */
  controls?: ComponentChildren;
}

/** A table that these sets cannot give is no error: its card says what it would take. */
export function WithTable({ name, controls, children }: Props & { children(table: ResultTable): ComponentChildren }) {
  const chosen = options.value;
  const job = useJob((task) => worker.table(task, name, chosen), [name, chosen, overview.value], {
    follows: 'nothing',
  });
  if (!job.problem) return <Await job={job}>{children}</Await>;
  return (
    <Card title={TABLE_INFO[name].title} controls={controls}>
      <NoticeBox>{describeProblem(job.problem)}</NoticeBox>
    </Card>
  );
}

export function TableCard({ name, ...rest }: Props & { shadeUpTo?: number }) {
  return (
    <WithTable name={name} controls={rest.controls}>
      {(table) => (
        <ResultCard
          info={infoOf(name)}
          basis={basisOf(name)}
          table={table}
          methods={overview.value.methods}
          {...rest}
        />
      )}
    </WithTable>
  );
}
