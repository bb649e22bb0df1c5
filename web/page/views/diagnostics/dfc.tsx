import { useMemo } from 'preact/hooks';
import type { DfcOptions } from '#core';
import type { FoldThresholds, VarianceMap } from '../../../engine/diagnostics/dfc.ts';
import { Await, boundTo, Checkbox, Figure, Slider } from '../../kit/index.ts';
import { choice } from '../../state/choice.ts';
import { useJob } from '../../state/job.ts';
import { selectedRow, selectRow } from '../../state/selection.ts';
import { settings, updateSettings } from '../../state/study.ts';
import { densityChart, nullChart, thresholdChart } from './dfc-charts.ts';
import { worker } from './worker.ts';

const showsWholeRange = choice(false);

const ALPHAS = [
  0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.5, 0.75, 1,
];

function change(options: Partial<DfcOptions>): void {
  void updateSettings((draft) => Object.assign(draft.options.dfc, options));
}

function Levels() {
  const { alpha, beta, varianceFilter } = settings.value.options.dfc;
  return (
    <>
      <Slider
        label="Significance α"
        min={0}
        max={ALPHAS.length - 1}
        value={ALPHAS.findIndex((step) => step >= alpha)}
        format={() => String(alpha)}
        onChange={(step) => change({ alpha: ALPHAS[step] ?? alpha })}
      />
      <Slider
        label="Miss rate β"
        min={0.01}
        max={0.5}
        step={0.01}
        value={beta}
        onChange={(value) => change({ beta: value })}
      />
      <Checkbox
        label="Variance filter: rank null features last"
        value={varianceFilter}
        onChange={(value) => change({ varianceFilter: value })}
      />
    </>
  );
}

function ThresholdFigure({ thresholds }: { thresholds: FoldThresholds }) {
  const { value: wholeRange, onChange: setWholeRange } = boundTo(showsWholeRange);
  const chart = useMemo(() => thresholdChart(thresholds, wholeRange), [thresholds, wholeRange]);
  const controls = (
    <>
      <Levels />
      <Checkbox label="Show the whole range" value={wholeRange} onChange={setWholeRange} />
    </>
  );
  return <Figure chart={chart} controls={controls} selected={selectedRow.value} onPick={selectRow} />;
}

function VarianceFigures({ map }: { map: VarianceMap }) {
  const [density, nulls] = useMemo(() => [densityChart(map), nullChart(map)] as const, [map]);
  return (
    <div class="columns">
      <Figure chart={density} />
      <Figure chart={nulls} selected={selectedRow.value} onPick={selectRow} />
    </div>
  );
}

export function DfcThresholds() {
  const map = useJob((task) => worker.varianceMap(task), [], { follows: 'model' });
  const thresholds = useJob((task) => worker.foldThresholds(task), []);
  if (map.problem) return <Await job={map}>{() => null}</Await>;
  return (
    <>
      <Await job={map}>{(value) => <VarianceFigures map={value} />}</Await>
      <Await job={thresholds}>{(value) => <ThresholdFigure thresholds={value} />}</Await>
    </>
  );
}
