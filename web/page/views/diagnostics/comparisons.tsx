import * as Plot from '@observablehq/plot';
import { computed, signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { DEFAULT_OPTIONS } from '../../../engine/evaluate/options.ts';
import { TABLE_INFO } from '../../../engine/evaluate/table-list.ts';
import { Await, boundTo, Figure, formatPercent, MethodPicker, MethodSelect } from '../../kit/index.ts';
import type { Chart } from '../../plot/chart.ts';
import { methodLegend } from '../../plot/legend.ts';
import { rocHeight } from '../../plot/roc.ts';
import { useJob } from '../../state/job.ts';
import { SLOW_METHOD, scoresOf } from '../../state/scores.ts';
import { analysis, files } from '../../state/study.ts';
import { spaChart, traceMarks } from '../workbench/charts.ts';
import { FloorsField, TopField, USUAL_METHODS } from '../workbench/fields.tsx';
import { ResultCard } from '../workbench/result-card.tsx';
import type * as service from './service.ts';
import { worker } from './worker.ts';

const ticked = signal<string[]>([]);
const top = signal(DEFAULT_OPTIONS.top);
const floors = signal(DEFAULT_OPTIONS.floors);
const focus = signal('');

const applicable = computed(() => analysis.value?.methods.filter(({ obstacle }) => !obstacle) ?? []);

/** Rank products join the usual methods once they have been computed, so that this view never starts a long run. */
const chosen = computed(() => {
  const among = (wanted: string[]) => applicable.value.map(({ id }) => id).filter((id) => wanted.includes(id));
  const own = among(ticked.value);
  return own.length > 0 ? own : among(USUAL_METHODS.filter((id) => id !== SLOW_METHOD || scoresOf(id)));
});

function Toolbar({ children }: { children?: ComponentChildren }) {
  return (
    <div class="toolbar">
      {children}
      <MethodPicker methods={applicable.value} chosen={chosen.value} onChange={boundTo(ticked).onChange} />
    </div>
  );
}

export function Overlap() {
  const job = useJob((task) => worker.overlap(task, chosen.value, top.value), [chosen.value.join(), top.value]);
  return (
    <>
      <Toolbar>
        <TopField {...boundTo(top)} />
      </Toolbar>
      <Await job={job}>
        {(table) => (
          <ResultCard info={TABLE_INFO.overlap} table={table} methods={applicable.value} shadeUpTo={top.value} />
        )}
      </Await>
    </>
  );
}

type Curves = Awaited<ReturnType<typeof service.curves>>;

function precisionChart(curves: Curves): Chart {
  const traces = curves.map(({ id, name, recall, precision, averagePrecision }) => ({
    id,
    name: `${name} ${formatPercent(averagePrecision)}%`,
    x: [0, ...recall],
    y: [...precision.subarray(0, 1), ...precision],
  }));
  return {
    title: 'Precision and recall',
    caption:
      'The share of the list that is true, as the list grows to find more. The key gives average precision; the grey line is chance.',
    legend: (theme) => methodLegend(traces, theme),
    plot: ({ theme, width }) => ({
      height: rocHeight(width),
      x: { label: 'Recall (true positive rate)', domain: [0, 1], grid: true },
      y: { label: 'Precision', domain: [0, 1], ticks: 5, insetTop: 2, grid: true },
      marks: [
        Plot.ruleY(curves.slice(0, 1), { y: 'prevalence', stroke: theme.muted }),
        traceMarks(traces, theme, 'step-before'),
      ],
    }),
  };
}

function CurveFigures({ curves }: { curves: Curves }) {
  const charts = useMemo(() => [precisionChart(curves), spaChart(curves)], [curves]);
  return (
    <div class="columns">
      {charts.map((chart) => (
        <Figure key={chart.title} chart={chart} />
      ))}
    </div>
  );
}

export function AgainstTruth() {
  const methods = chosen.value;
  const method = [focus.value, analysis.value?.order].find((id) => id && methods.includes(id)) ?? methods[0] ?? '';
  const curves = useJob((task) => worker.curves(task, methods), [methods.join()]);
  const tests = useJob((task) => worker.delong(task, method, methods), [methods.join(), method]);
  return (
    <>
      <Toolbar />
      <Await job={curves}>{(value) => <CurveFigures curves={value} />}</Await>
      <div class="toolbar">
        <MethodSelect
          label="Method to test"
          methods={applicable.value}
          among={methods}
          value={method}
          onChange={boundTo(focus).onChange}
        />
      </div>
      <Await job={tests}>
        {(table) => <ResultCard info={TABLE_INFO.delong} table={table} methods={applicable.value} />}
      </Await>
    </>
  );
}

const FLOOR_INFO = { ...TABLE_INFO.floors, reading: `AUC in %. ${TABLE_INFO.floors.reading}` };

export function FloorSweep() {
  const job = useJob(
    (task) => worker.floors(task, files.value, chosen.value, floors.value),
    [chosen.value.join(), floors.value],
  );
  return (
    <>
      <Toolbar>
        <FloorsField {...boundTo(floors)} />
      </Toolbar>
      <Await job={job}>{(table) => <ResultCard info={FLOOR_INFO} table={table} methods={applicable.value} />}</Await>
    </>
  );
}
