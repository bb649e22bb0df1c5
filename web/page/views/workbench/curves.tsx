import { signal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import { type Table, tableOf } from '../../../engine/base/table.ts';
import { plainTable, type ResultTable } from '../../../engine/evaluate/result-table.ts';
import { NAMED } from '../../../engine/methods/table.ts';
import { Await, boundTo, Checkbox, Figure, Mark, MethodSelect, nameOf, Select } from '../../kit/index.ts';
import type { Chart } from '../../plot/chart.ts';
import { rocChart } from '../../plot/roc.ts';
import { useJob } from '../../state/job.ts';
import { QUANTITIES, type Quantity, rateChart, ratioChart, spaChart, traceOf } from './charts.ts';
import { captionOf } from './result-card.tsx';
import type * as service from './service.ts';
import { choose, markOf, methods, options, overview, worker } from './state.ts';
import { infoOf, TableCard, WithTable } from './tables.tsx';

const showsBands = signal(false);
const wantedRival = signal<string>(NAMED.t);
const oneSet = signal('');

const BOTH: Quantity[] = ['tpr', 'spa'];

interface FigureProps {
  table: ResultTable;
  quantity: Quantity;
}

/** A figure with the table that it was drawn from. */
export function TableFigure({ chart, table }: { chart: Chart; table: ResultTable }) {
  return <Figure chart={chart} data={{ title: chart.title, table: () => plainTable(table) }} />;
}

function AverageFigure({ table, quantity, bands }: FigureProps & { bands: boolean }) {
  const chart = useMemo(() => {
    const traces = methods.value
      .map((method) => traceOf(table, 'method', method, 'fpr', quantity))
      .filter(({ x }) => x.length > 0)
      .map((trace) => (bands ? trace : { ...trace, band: undefined }));
    const title = `Average ${quantity === 'tpr' ? 'ROC' : 'SPA'} curves`;
    return rateChart({ title, caption: captionOf(infoOf('curves')) }, traces, QUANTITIES[quantity]);
  }, [table, bands]);
  return <TableFigure chart={chart} table={table} />;
}

function AverageCurves() {
  const { value: bands, onChange: setBands } = boundTo(showsBands);
  return (
    <>
      <Checkbox label="Show error bands" value={bands} onChange={setBands} />
      <WithTable name="curves">
        {(table) => (
          <div class="columns">
            {BOTH.map((quantity) => (
              <AverageFigure key={quantity} table={table} quantity={quantity} bands={bands} />
            ))}
          </div>
        )}
      </WithTable>
    </>
  );
}

function RatioFigure({ table, quantity, against }: FigureProps & { against: string }) {
  const chart = useMemo(() => {
    const id = String(table.columns[0]?.values[0]);
    const [name, rival] = [nameOf(methods.value, id), nameOf(methods.value, against)];
    const trace = { ...traceOf(table, 'against', { id: against, name: rival }, 'nu', quantity), id };
    const title = `Ratio of ${quantity === 'tpr' ? 'sensitivity' : 'partial area'}`;
    return ratioChart(
      { title, caption: captionOf(infoOf('ratios')) },
      trace,
      `${QUANTITIES[quantity]}, ${name} ÷ ${rival}`,
    );
  }, [table, against]);
  return <TableFigure chart={chart} table={table} />;
}

export function FocusSelect() {
  const { methods: chosen, focus } = options.value;
  return (
    <MethodSelect
      label="Method"
      methods={methods.value}
      among={chosen}
      value={focus}
      onChange={(id) => choose({ focus: id })}
    />
  );
}

function Ratios() {
  const { value: wanted, onChange: setWanted } = boundTo(wantedRival);
  const rivals = options.value.methods.filter((id) => id !== options.value.focus);
  const against = rivals.find((id) => id === wanted) ?? rivals[0] ?? '';
  return (
    <>
      <div class="toolbar">
        <FocusSelect />
        <MethodSelect label="Against" methods={methods.value} among={rivals} value={against} onChange={setWanted} />
      </div>
      <WithTable name="ratios">
        {(table) => (
          <div class="columns">
            {BOTH.map((quantity) => (
              <RatioFigure key={quantity} table={table} quantity={quantity} against={against} />
            ))}
          </div>
        )}
      </WithTable>
    </>
  );
}

function pointsOf(curves: ReturnType<typeof service.setCurves>, quantity: Quantity): Table {
  const points = curves.flatMap(({ id, curve, spa }) => {
    const [x, y] = quantity === 'tpr' ? [curve.fpr, curve.tpr] : [spa.fpr, spa.area];
    return Array.from(x, (fpr, i) => ({ id, fpr, value: y[i] }));
  });
  return tableOf(points, [
    ['method', ({ id }) => id],
    ['fpr', ({ fpr }) => fpr],
    [quantity, ({ value }) => value],
  ]);
}

function SetFigures({ name, curves }: { name: string; curves: ReturnType<typeof service.setCurves> }) {
  const charts = useMemo(
    () =>
      [rocChart({ curves, logAxis: true }), spaChart(curves)].map((chart) => ({
        ...chart,
        title: `${chart.title} of ${name}`,
      })),
    [curves],
  );
  return (
    <Mark value={markOf(overview.value.sets.filter((set) => set.name === name))}>
      <div class="columns">
        {charts.map((chart, i) => (
          <Figure
            key={chart.title}
            chart={chart}
            data={{ title: chart.title, table: () => pointsOf(curves, i === 0 ? 'tpr' : 'spa') }}
          />
        ))}
      </div>
    </Mark>
  );
}

function OneSet({ names }: { names: string[] }) {
  const { value: wanted, onChange: setWanted } = boundTo(oneSet);
  const name = names.find((other) => other === wanted) ?? names[0] ?? '';
  const chosen = options.value.methods;
  const job = useJob(async (task) => ({ name, curves: await worker.setCurves(task, name, chosen) }), [name, chosen], {
    follows: 'nothing',
  });
  return (
    <>
      <div class="toolbar">
        <Select
          label="One data set"
          value={name}
          options={names.map((value) => ({ value, label: value }))}
          onChange={setWanted}
        />
      </div>
      <Await job={job}>{(value) => <SetFigures {...value} />}</Await>
    </>
  );
}

export function Curves() {
  const names = overview.value.sets.filter((set) => set.positives && set.pairs.length === 1).map((set) => set.name);
  return (
    <>
      <AverageCurves />
      <Ratios />
      <TableCard name="youden" />
      {names.length > 0 && <OneSet names={names} />}
    </>
  );
}
