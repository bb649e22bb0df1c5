import { group } from 'd3-array';
import type { Task } from '../../../engine/base/task.ts';
import { listed } from '../../../engine/base/text.ts';
import { Await, Figure, NoticeBox } from '../../kit/index.ts';
import { chartByQuestion } from '../../plot/by-question.ts';
import type { Chart } from '../../plot/chart.ts';
import { useJob } from '../../state/job.ts';
import { scoresOf } from '../../state/scores.ts';
import { analysis, snapshot } from '../../state/study.ts';
import { theme } from '../../state/theme.ts';
import { views } from '../../state/views.ts';
import { FeatureSurvival } from '../survival/view.tsx';
import { worker } from './state.ts';

async function chartOf(task: Task, row: number | undefined): Promise<Chart | undefined> {
  const { analysis, comparison, prepared } = snapshot.value ?? {};
  if (row === undefined || !analysis || !comparison || !prepared) return undefined;
  const values = await worker.values(task, row);
  const [id = '', symbol] = [analysis.ids[row], analysis.symbols?.[row]];
  const name = symbol && symbol !== id ? `${symbol} (${id})` : id;
  const unit = prepared.libraries ? 'log2 counts per million' : 'log2 value';
  return chartByQuestion(
    { analysis, comparison, prepared },
    { name, unit, values, slope: analysis.log2fc[row] },
    theme.value,
  );
}

/** The feature's values by group, or the survival of the patients with low and high values. */
export function FeaturePlot({ row }: { row: number | undefined }) {
  if (!snapshot.value?.comparison?.survival) return <ValuesByGroup row={row} />;
  return row === undefined ? null : <FeatureSurvival row={row} />;
}

function ValuesByGroup({ row }: { row: number | undefined }) {
  const job = useJob((task) => chartOf(task, row), [row]);
  return <Await job={job}>{(chart) => chart && <Figure chart={chart} />}</Await>;
}

/** Why any method left the feature unscored, and whatever other views have to say about it. */
export function FeatureNotes({ row }: { row: number }) {
  const reasons = group(analysis.value?.methods ?? [], ({ id }) => {
    const scores = scoresOf(id);
    return scores?.reasons[scores.reason[row] ?? 0] ?? '';
  });
  reasons.delete('');
  return (
    <>
      {Array.from(reasons, ([reason, methods]) => (
        <NoticeBox key={reason}>
          This feature has no score from{' '}
          {listed(
            methods.map(({ name }) => name),
            methods.length,
          )}
          , and so ranks last there. {reason}
        </NoticeBox>
      ))}
      {Array.from(views, ([id, { FeaturePanel }]) => FeaturePanel && <FeaturePanel key={id} row={row} />)}
    </>
  );
}
