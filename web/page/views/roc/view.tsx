import { signal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import type { Evaluation } from '#core';
import { tableOf } from '../../../engine/base/table.ts';
import { formatCount } from '../../../engine/base/text.ts';
import { EVALUATION_COLUMNS } from '../../../engine/export/tables.ts';
import { NAMED } from '../../../engine/methods/table.ts';
import {
  Await,
  Button,
  boundTo,
  Card,
  Checkbox,
  DataTable,
  Disclosure,
  Figure,
  formatPercent,
  MethodName,
  MissingMethods,
  type TableColumn,
} from '../../kit/index.ts';
import { AxisChoice } from '../../kit/rate-axis.tsx';
import { rocChart } from '../../plot/roc.ts';
import { useJob } from '../../state/job.ts';
import { runOf, SLOW_METHOD, scoresOf } from '../../state/scores.ts';
import { analysis, snapshot } from '../../state/study.ts';
import type { View } from '../../state/views.ts';
import { connect } from '../../worker/client.ts';
import { ConfusionCard, NearbyFeatures } from '../classroom/threshold/cards.tsx';
import { ThresholdHandle } from '../classroom/threshold/handle.tsx';
import { useStudyThreshold } from '../classroom/threshold/study.ts';
import type * as service from './service.ts';
import type { Evaluated } from './service.ts';
import { TruthEditor } from './truth.tsx';

const worker = connect<typeof service>('roc');

const logAxis = signal(false);
const showsThreshold = signal(false);
const hidden = signal<ReadonlySet<string>>(new Set());

function toggle(method: string, shown: boolean): void {
  hidden.value = new Set(shown ? [...hidden.value].filter((id) => id !== method) : [...hidden.value, method]);
}

const percent = (name: string, pick: (evaluation: Evaluation) => number, decimals: number): TableColumn<Evaluated> => ({
  name,
  value: (row) => pick(row.evaluation),
  show: (row) => formatPercent(pick(row.evaluation), decimals),
});

function ShowMethod({ method, name }: Evaluated) {
  const label = <MethodName id={method} name={name} />;
  return <Checkbox label={label} value={!hidden.value.has(method)} onChange={(shown) => toggle(method, shown)} />;
}

const COLUMNS: TableColumn<Evaluated>[] = [
  { name: 'Method', value: (row) => row.name, show: (row) => <ShowMethod {...row} /> },
  percent('AUC (%)', ({ auc }) => auc, 3),
  {
    name: '95% interval',
    value: (row) => row.evaluation.aucLow,
    show: ({ evaluation: { aucLow, aucHigh } }) => (
      <span class="muted">
        {Number.isNaN(aucLow) ? 'NA' : `${formatPercent(aucLow, 2)} to ${formatPercent(aucHigh, 2)}`}
      </span>
    ),
  },
  percent('SPA at 0.01', ({ spa01 }) => spa01, 1),
  percent('SPA at 0.05', ({ spa05 }) => spa05, 1),
  percent('Youden', ({ youden }) => youden, 1),
];

function CurveControls() {
  return (
    <>
      <AxisChoice logAxis={logAxis} />
      <Checkbox label="Drag a threshold" {...boundTo(showsThreshold)} />
    </>
  );
}

function Curves({ rows }: { rows: Evaluated[] }) {
  const curves = useMemo(() => {
    const shown = rows.filter(({ method }) => !hidden.value.has(method));
    return shown.map(({ method, name, evaluation }) => ({ id: method, name, curve: evaluation.curve }));
  }, [rows, hidden.value]);
  const chart = useMemo(() => rocChart({ curves, logAxis: logAxis.value }), [curves, logAxis.value]);
  const threshold = useStudyThreshold(showsThreshold.value ? curves : []);
  return (
    <>
      <div class="columns">
        <Figure
          chart={chart}
          controls={<CurveControls />}
          overlay={(drawing) => threshold && <ThresholdHandle drawing={drawing} threshold={threshold} />}
        />
        {threshold ? (
          <div class="stack">
            <ConfusionCard threshold={threshold} />
            <NearbyFeatures threshold={threshold} />
          </div>
        ) : (
          <Accuracy rows={rows} />
        )}
      </div>
      {threshold && <Accuracy rows={rows} />}
    </>
  );
}

function Accuracy({ rows }: { rows: Evaluated[] }) {
  const best = rows.toSorted((a, b) => b.evaluation.auc - a.evaluation.auc);
  const { positives = 0, negatives = 0 } = rows[0]?.evaluation ?? {};
  const anyHidden = rows.some(({ method }) => hidden.value.has(method));
  const toggleAll = (): void => {
    hidden.value = new Set(anyHidden ? [] : rows.map(({ method }) => method));
  };
  return (
    <DataTable
      title="Accuracy"
      caption={`${formatCount(positives)} true features against ${formatCount(negatives)} false. All in %: AUC is the area under a curve, SPA its mean height up to that false positive rate, and Youden its greatest height above chance.`}
      actions={
        <Button kind="quiet" onClick={toggleAll}>
          {anyHidden ? 'Show all' : 'Hide all'}
        </Button>
      }
      rows={best}
      columns={COLUMNS}
      saved={() => tableOf(best, EVALUATION_COLUMNS)}
    >
      {rows.some(({ method }) => method === NAMED.w) && (
        <p class="caption">
          w measures brightness alone. Where it does well, the true features are simply bright ones.
        </p>
      )}
      <MissingMethods />
    </DataTable>
  );
}

function Evaluations() {
  const methods = (analysis.value?.methods ?? [])
    .filter(({ id, obstacle }) => !obstacle && !runOf(id)?.problem && (id !== SLOW_METHOD || scoresOf(id)))
    .map(({ id }) => id);
  const job = useJob((task) => worker.evaluate(task, methods), [methods.join()]);
  return <Await job={job}>{(rows) => <Curves rows={rows} />}</Await>;
}

function Roc() {
  if (!snapshot.value?.study.truth) {
    return (
      <Card
        title="Which features truly differ?"
        caption="Given a list of known answers, such as spike-ins or genes confirmed by PCR, this view shows how well each method finds them."
      >
        <TruthEditor />
      </Card>
    );
  }
  return (
    <>
      <Evaluations />
      <Disclosure summary="Change the truth list">
        <TruthEditor />
      </Disclosure>
    </>
  );
}

export const view: View = {
  place: { step: 'Compare methods', label: 'ROC curves', order: 10 },
  needs: 'analysis',
  Component: Roc,
};
