import { useMemo } from 'preact/hooks';
import { type Curves, curveTable, hazardsWarning } from '../../../engine/survival/curves.ts';
import { Await, boundTo, Figure, NoticeBox, Segmented, Select } from '../../kit/index.ts';
import { curvesChart } from '../../plot/survival.ts';
import { choice } from '../../state/choice.ts';
import { useJob } from '../../state/job.ts';
import { selectedRow } from '../../state/selection.ts';
import { snapshot } from '../../state/study.ts';
import type { View } from '../../state/views.ts';
import { connect } from '../../worker/client.ts';
import type * as service from './service.ts';

const worker = connect<typeof service>('survival');

/** There is no choice of cut-off: the best of many would give a p-value that means nothing. */
const SPLITS = [
  { value: 2, label: 'Median' },
  { value: 3, label: 'Tertiles' },
];
const parts = choice(2);
const column = choice<string | undefined>(undefined);

function CurvesFigure({ curves, controls }: { curves: Curves; controls?: preact.ComponentChildren }) {
  const chart = useMemo(() => curvesChart(curves), [curves]);
  const warning = hazardsWarning(curves);
  const split = curves.isOrdered && <Segmented label="Split at" options={SPLITS} {...boundTo(parts)} />;
  return (
    <Figure
      chart={chart}
      data={{ title: chart.title, table: () => curveTable(curves) }}
      controls={(controls || split) && [controls, split]}
    >
      {warning && <NoticeBox level="warning">{warning}</NoticeBox>}
    </Figure>
  );
}

export function FeatureSurvival({ row }: { row: number }) {
  const job = useJob((task) => worker.ofFeature(task, row, parts.value), [row, parts.value], { follows: 'model' });
  return <Await job={job}>{(curves) => <CurvesFigure curves={curves} />}</Await>;
}

function ColumnSurvival() {
  const { study, comparison } = snapshot.value ?? {};
  const names = (study?.sheet ?? [])
    .map(({ name }) => name)
    .filter((name) => name !== comparison?.survival?.time && name !== comparison?.survival?.event);
  const shown = names.find((name) => name === column.value);
  const job = useJob((task) => worker.ofColumn(task, shown, parts.value), [shown, parts.value]);
  const options = [{ value: undefined, label: 'All patients' }, ...names.map((name) => ({ value: name, label: name }))];
  const select = names.length > 0 && <Select label="Column" options={options} {...boundTo(column)} value={shown} />;
  return (
    <div class="stack">
      {job.problem && <div class="toolbar">{select}</div>}
      <Await job={job}>{(curves) => <CurvesFigure curves={curves} controls={select} />}</Await>
    </div>
  );
}

const isTimed = (): boolean => Boolean(snapshot.value?.comparison?.survival);

function Survival() {
  if (!isTimed()) return <NoticeBox>Survival curves need a question of time to event.</NoticeBox>;
  return (
    <div class="columns">
      <ColumnSurvival />
      {selectedRow.value !== undefined && <FeatureSurvival row={selectedRow.value} />}
    </div>
  );
}

export const view: View = {
  place: { step: 'Genes', label: 'Survival', order: 5 },
  needs: 'analysis',
  Component: Survival,
  shown: isTimed,
};
