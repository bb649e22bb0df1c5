import type { AnalysisDescription, MethodStatus } from '../../../engine/analysis/description.ts';
import { countWhere } from '../../../engine/base/mapped.ts';
import { formatCount, listed } from '../../../engine/base/text.ts';
import { SLOW_METHOD } from '../../../engine/methods/table.ts';
import { MOST_PERMUTATIONS } from '../../../engine/stability/options.ts';
import type { PermutationFdr } from '../../../engine/stability/permutation.ts';
import { permutationTable } from '../../../engine/stability/tables.ts';
import { describePermutations } from '../../../engine/stability/wording.ts';
import { Await, Button, boundTo, Card, formatDuration, NumberField, TableDownload } from '../../kit/index.ts';
import { isWaiting } from '../../state/job.ts';
import { type LongRun, useLongRun } from '../../state/long-run.ts';
import { keptFdr, permutations, worker } from './state.ts';

const LEVELS = [0.05, 0.1, 0.2];

function describeCounts({ fdr, floor }: PermutationFdr): string {
  const counts = LEVELS.filter((level) => level >= floor).map(
    (level) => `${formatCount(countWhere(fdr, (rate) => rate <= level))} at FDR ≤ ${level}`,
  );
  return counts.length > 0 ? `Features: ${listed(counts)}.` : '';
}

interface MethodProps {
  study: AnalysisDescription;
  method: MethodStatus;
  kept: LongRun<PermutationFdr>;
  /** For one permutation, where that is long enough to matter. */
  seconds: number | undefined;
}

function MethodFdr({ study, method, kept, seconds }: MethodProps) {
  const count = permutations.value;
  const job = useLongRun(kept, count, (task) => worker.fdr(task, method.id, count), { manual: true });
  if (method.obstacle) return <p class="muted">{`${method.name} is off. ${method.obstacle}`}</p>;
  if (isWaiting(job)) {
    return (
      <div class="actions">
        <Button onClick={job.start}>Permute {method.name}</Button>
        {seconds !== undefined && <span class="muted">{formatDuration(seconds * count)}</span>}
      </div>
    );
  }
  return (
    <Await job={{ ...job, previous: undefined }}>
      {(result) => (
        <div class="actions">
          <span>
            {describePermutations(result)} <b>{describeCounts(result)}</b>
          </span>
          <TableDownload title={`${result.name} permutation FDR`} table={() => permutationTable(study, [result])} />
        </div>
      )}
    </Await>
  );
}

export function Permutations({ study, rankProductTime }: { study: AnalysisDescription; rankProductTime: number }) {
  return (
    <Card
      title="Permutation FDR"
      caption="samT and rank products have no p-value. Shuffling the groups, within pairs and batches, shows how many features would score as well by chance. The rates join the ranking table."
      controls={
        <NumberField label="Permutations" min={1} max={MOST_PERMUTATIONS} step={1} {...boundTo(permutations)} />
      }
    >
      <div class="permuted">
        {Array.from(keptFdr, ([id, kept]) => {
          const method = study.methods.find((candidate) => candidate.id === id);
          const seconds = id === SLOW_METHOD ? rankProductTime : undefined;
          return method && <MethodFdr key={id} study={study} method={method} kept={kept} seconds={seconds} />;
        })}
      </div>
    </Card>
  );
}
