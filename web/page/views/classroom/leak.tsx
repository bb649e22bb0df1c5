import { useMemo, useState } from 'preact/hooks';
import { LEAK_LESSON, type LeakResult } from '../../../engine/classroom/leak.ts';
import { withInterval } from '../../../engine/signature/wording.ts';
import { Await, Button, Figure, formatFixed, Mark } from '../../kit/index.ts';
import { useJob } from '../../state/job.ts';
import { scoreRocChart } from '../signature/charts.ts';
import { worker } from './state.ts';

function Evidence({ result, leaks, onRedraw }: { result: LeakResult; leaks: boolean; onRedraw(): void }) {
  const { discrimination, inNewSamples, simulation } = result;
  const chart = useMemo(() => {
    const roc = scoreRocChart({ ...result, origin: 'held_out' });
    return leaks ? { ...roc, caption: 'The held-out samples had helped to choose the genes.' } : roc;
  }, [result]);
  const misleads = inNewSamples < discrimination.low;
  return (
    <Mark value="simulated">
      <p class={`finding ${misleads ? 'fails' : 'holds'}`}>
        <b>{misleads ? 'The estimate misleads.' : 'The estimate promises no more than it keeps.'} </b>
        Cross-validation gives an AUC of {withInterval(discrimination)}. In {result.newSamples} new samples, the same
        classifier has {formatFixed(inNewSamples)}, where 0.5 is chance.
      </p>
      <div class="lesson-evidence">
        <Figure chart={chart} />
        <div class="lesson-source">
          <p class="caption">
            Simulated: {simulation.samples} against {simulation.samples} samples, seed {simulation.seed}. The classifier
            is diagonal discriminant analysis.
          </p>
          <Button onClick={onRedraw}>Draw other samples</Button>
        </div>
      </div>
    </Mark>
  );
}

export function LeakOutcome({ index }: { index: number }) {
  const [seed, setSeed] = useState(1);
  const leaks = Boolean(LEAK_LESSON.trials[index]?.leaks);
  const job = useJob(async (task) => ({ leaks, result: await worker.leak(task, index, seed) }), [index, seed], {
    follows: 'nothing',
  });
  return <Await job={job}>{(outcome) => <Evidence {...outcome} onRedraw={() => setSeed(seed + 1)} />}</Await>;
}
