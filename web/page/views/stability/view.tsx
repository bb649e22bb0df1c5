import type { AnalysisDescription } from '../../../engine/analysis/description.ts';
import { UNASKED_SECONDS } from '../../../engine/methods/rank-products.ts';
import { SLOW_METHOD } from '../../../engine/methods/table.ts';
import {
  defaultTop,
  mostResamples,
  resampledRankProductSeconds,
  usualMethods,
} from '../../../engine/stability/options.ts';
import { describeStability } from '../../../engine/stability/wording.ts';
import { Await, Button, Card, formatDuration, MethodPicker, MethodSelect, NumberField } from '../../kit/index.ts';
import { isWaiting, useJob } from '../../state/job.ts';
import { useLongRun } from '../../state/long-run.ts';
import { analysis } from '../../state/study.ts';
import type { View } from '../../state/views.ts';
import { rankingColumns } from './columns.ts';
import { Permutations } from './permutations.tsx';
import { Influences, RankIntervals, Reproducibility } from './results.tsx';
import { choices, keptInfluence, keptStability, worker } from './state.ts';
import './stability.css';

/** A larger study takes long enough that it waits to be asked. */
const MOST_CELLS_UNASKED = 1e6;

interface Props {
  study: AnalysisDescription;
  rankProductTime: number;
}

/** The user's choices, fitted to this study. */
function requestFor({ study, rankProductTime }: Props) {
  const { method, top, resamples, others } = choices.value;
  const features = study.ids.length;
  const applies = (id?: string): boolean => study.methods.some((known) => known.id === id && !known.obstacle);
  const count = Math.min(resamples, mostResamples(features));
  const rankProductSeconds = resampledRankProductSeconds(rankProductTime, count);
  const request = {
    method: [method].find(applies) ?? study.order,
    top: top !== undefined && top < features ? top : defaultTop(features),
    resamples: count,
    others: (others ?? usualMethods(rankProductSeconds)).filter(applies),
  };
  return { request, seconds: [request.method, ...request.others].includes(SLOW_METHOD) ? rankProductSeconds : 0 };
}

type Request = ReturnType<typeof requestFor>['request'];

function choose(change: Partial<Request>): void {
  choices.value = { ...choices.value, ...change };
}

function Controls({ study, request }: { study: AnalysisDescription; request: Request }) {
  const features = study.ids.length;
  const methods = study.methods.filter((method) => !method.obstacle);
  const chosen = [...new Set([request.method, ...request.others])];
  return (
    <>
      <MethodSelect label="Method" methods={methods} value={request.method} onChange={(method) => choose({ method })} />
      <NumberField
        label="Top list length"
        value={request.top}
        min={1}
        max={features - 1}
        step={1}
        onChange={(top) => choose({ top })}
      />
      <NumberField
        label="Resamples"
        value={request.resamples}
        min={2}
        max={mostResamples(features)}
        step={1}
        onChange={(resamples) => choose({ resamples })}
      />
      <MethodPicker
        methods={methods}
        chosen={chosen}
        required={request.method}
        onChange={(others) => choose({ others })}
      />
    </>
  );
}

function Resampling(props: Props) {
  const { study } = props;
  const { request, seconds } = requestFor(props);
  const { method, top } = request;
  const slow = study.ids.length * study.samples.length > MOST_CELLS_UNASKED || seconds > UNASKED_SECONDS;
  const stability = useLongRun(keptStability, request, (task) => worker.stability(task, request), { manual: slow });
  const influence = useLongRun(keptInfluence, [method, top], (task) => worker.influence(task, { method, top }), {
    manual: slow,
  });
  return (
    <>
      <Card
        title="Would the top list come up again?"
        caption="The study is ranked many times, each on about half of its samples (more, in a small study). Pairs stay whole, and batches in proportion."
        controls={<Controls study={study} request={request} />}
      >
        {stability.value && <p class="stability-answer">{describeStability(stability.value)}</p>}
        {(isWaiting(stability) || isWaiting(influence)) && (
          <div class="actions">
            {isWaiting(stability) && (
              <Button kind="primary" onClick={stability.start}>
                Resample
              </Button>
            )}
            {isWaiting(influence) && <Button onClick={influence.start}>Leave out each in turn</Button>}
            <span class="muted">
              This takes a while on a study so large
              {seconds > UNASKED_SECONDS && `: ${formatDuration(seconds)} for rank products alone`}.
            </span>
          </div>
        )}
      </Card>
      <Await job={{ ...stability, previous: undefined }}>{(result) => <RankIntervals stability={result} />}</Await>
      <div class="columns stability-tables">
        {stability.value && <Reproducibility stability={stability.value} />}
        <Await job={{ ...influence, previous: undefined }}>
          {(rows) => <Influences influences={rows} top={top} />}
        </Await>
      </div>
    </>
  );
}

function Stability() {
  const study = analysis.value;
  const time = useJob((task) => worker.rankProductTime(task), []);
  if (!study || time.value === undefined) return <Await job={time}>{() => null}</Await>;
  return (
    <>
      <Resampling study={study} rankProductTime={time.value} />
      <Permutations study={study} rankProductTime={time.value} />
    </>
  );
}

export const view: View = {
  place: { step: 'Genes', label: 'Stability', order: 20 },
  needs: 'analysis',
  Component: Stability,
  rankingColumns,
  reportInput: () => keptStability.value,
};
