import { group } from 'd3-array';
import { listed } from '../../engine/base/text.ts';
import { isGeneral } from '../../engine/methods/table.ts';
import { formatDuration } from '../plot/format.ts';
import { runOf, runSlowMethod, SLOW_METHOD, slowProgress } from '../state/scores.ts';
import { analysis, snapshot } from '../state/study.ts';
import { Button } from './controls.tsx';
import { NoticeBox, ProgressBar } from './feedback.tsx';

/** The progress of rank products, or the offer to run them. Nothing once they are done. */
function SlowMethod() {
  const { controller, seconds } = runOf(SLOW_METHOD) ?? {};
  if (controller && slowProgress.value) {
    return <ProgressBar progress={slowProgress.value} onCancel={() => controller.abort()} />;
  }
  if (seconds === undefined) return null;
  return (
    <NoticeBox actions={<Button onClick={runSlowMethod}>Run rank products</Button>}>
      Rank products are left out for now. They would take {formatDuration(seconds)}.
    </NoticeBox>
  );
}

/** Which methods have no results, and why. Those that are off for the same reason are named together. */
export function MissingMethods() {
  const reasons = group(
    analysis.value?.methods.filter((method) => isGeneral(method) || snapshot.value?.prepared?.libraries) ?? [],
    ({ id, obstacle }) => obstacle ?? runOf(id)?.problem?.cause,
  );
  reasons.delete(undefined);
  return (
    <>
      <SlowMethod />
      {Array.from(reasons, ([reason, off]) => (
        <p key={reason} class="caption">
          <b>
            Off:{' '}
            {listed(
              off.map(({ name }) => name),
              off.length,
            )}
            .
          </b>{' '}
          {reason}
        </p>
      ))}
    </>
  );
}
