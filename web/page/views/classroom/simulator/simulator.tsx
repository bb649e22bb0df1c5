import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { SimulationRequest, SimulationRun } from '../../../../engine/classroom/simulation.ts';
import { simulatedId } from '../../../../engine/simulate/study.ts';
import { Await, boundTo, Figure, Mark, MethodPicker } from '../../../kit/index.ts';
import { AxisChoice } from '../../../kit/rate-axis.tsx';
import { type Job, useJob } from '../../../state/job.ts';
import { Accuracy, rocOf, ShuffleButton, ShuffleNotice } from '../parts.tsx';
import {
  simulatedThreshold as choice,
  simulatedLogAxis as logAxis,
  simulatedMethods,
  simulatedShuffle,
  simulation,
  worker,
} from '../state.ts';
import { ConfusionCard, NearbyFeatures } from '../threshold/cards.tsx';
import { ThresholdHandle } from '../threshold/handle.tsx';
import { chosenMethod, thresholdOf } from '../threshold/threshold.ts';
import { Controls } from './controls.tsx';
import { noiseChart } from './noise-chart.ts';
import { Uses } from './uses.tsx';

const QUICK_MS = 300;

/**
 * A quick run finishes before the next starts, since cancelling at each step of a drag would draw nothing until the
 * drag ended. Only a slow one gives way to a newer wish, shows its progress and dims the last results.
 */
function useLiveRun(): Job<SimulationRun> & { isBehind: boolean } {
  const wanted = useMemo<SimulationRequest>(
    () => ({ simulation: simulation.value, methods: simulatedMethods.value, shuffle: simulatedShuffle.value }),
    [simulation.value, simulatedMethods.value, simulatedShuffle.value],
  );
  const [asked, setAsked] = useState(wanted);
  const [slow, setSlow] = useState<SimulationRequest>();
  const job = useJob((task) => worker.simulate(task, asked), [asked], { follows: 'nothing' });
  const isQuickRun = Boolean(job.progress) && slow !== asked;
  useLayoutEffect(() => {
    const timer = setTimeout(() => setSlow(asked), QUICK_MS);
    return () => clearTimeout(timer);
  }, [asked]);
  useLayoutEffect(() => {
    if (!isQuickRun) setAsked(wanted);
  }, [wanted, isQuickRun]);
  return { ...job, progress: isQuickRun ? undefined : job.progress, isBehind: isQuickRun || asked !== wanted };
}

function shuffleWith(seed: number | undefined): void {
  simulatedShuffle.value = seed;
}

function CurveControls() {
  return (
    <>
      <AxisChoice logAxis={logAxis} />
      <ShuffleButton seed={simulatedShuffle.value} onShuffle={shuffleWith} />
    </>
  );
}

/** It follows a frame behind, so that its thousands of points never hold up the curves. */
function Noise({ run }: { run: SimulationRun }) {
  const [chart, setChart] = useState(() => noiseChart(run));
  useEffect(() => setChart(noiseChart(run)), [run]);
  return <Figure chart={chart} />;
}

function Results({ run }: { run: SimulationRun }) {
  const { methods, shuffle, truth, log2fc } = run;
  const roc = useMemo(() => rocOf(methods, logAxis.value), [run, logAxis.value]);
  const method = chosenMethod(choice, methods);
  const threshold =
    method && thresholdOf(choice, { method, methods, cuts: method.cuts, truth, log2fc, name: simulatedId });
  return (
    <Mark value={shuffle ? 'simulated, SHUFFLED labels' : 'simulated'}>
      {shuffle && (
        <ShuffleNotice shuffle={shuffle} onUndo={() => shuffleWith(undefined)}>
          A curve can stay above the diagonal: the shuffle may resemble the real labels, and a mixed group makes the
          true features look noisy.
        </ShuffleNotice>
      )}
      <div class={`simulator-results labelling ${shuffle ? 'shuffled' : ''}`}>
        <div class="stack">
          <Figure
            chart={roc}
            controls={<CurveControls />}
            overlay={(drawing) => threshold && <ThresholdHandle drawing={drawing} threshold={threshold} />}
          >
            <Methods />
          </Figure>
          <Noise run={run} />
        </div>
        <div class="stack">
          <Accuracy methods={methods} />
          {threshold && <ConfusionCard threshold={threshold} />}
          {threshold && <NearbyFeatures threshold={threshold} />}
        </div>
      </div>
    </Mark>
  );
}

function Methods() {
  const table = useJob((task) => worker.methodTable(task), [], { follows: 'nothing' });
  return (
    <div class="toolbar">
      <MethodPicker
        methods={table.value ?? []}
        chosen={simulatedMethods.value}
        onChange={boundTo(simulatedMethods).onChange}
      />
    </div>
  );
}

export function Simulator() {
  const job = useLiveRun();
  return (
    <div class="simulator" aria-busy={job.isBehind}>
      <div class="stack">
        <Controls />
        <Uses />
      </div>
      <Await job={job}>{(run) => <Results run={run} />}</Await>
    </div>
  );
}
