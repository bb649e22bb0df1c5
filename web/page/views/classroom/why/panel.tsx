import type { MethodStatus } from '../../../../engine/analysis/description.ts';
import { countWhere } from '../../../../engine/base/mapped.ts';
import { formatCount } from '../../../../engine/base/text.ts';
import { glossaryOf, type Step } from '../../../../engine/explain/expression.ts';
import { explain, type FeatureFacts } from '../../../../engine/explain/index.ts';
import { Await, Card, Disclosure, formatRank, MethodName } from '../../../kit/index.ts';
import { keyOf, useJob } from '../../../state/job.ts';
import { runOf, scoresOf } from '../../../state/scores.ts';
import { featureName } from '../../../state/selection.ts';
import { analysis } from '../../../state/study.ts';
import { worker } from '../state.ts';
import { Equation, Name, Value } from './math.tsx';

function Glossary({ steps }: { steps: Step[] }) {
  return (
    <dl class="glossary">
      {glossaryOf(steps)
        .slice(0, -1)
        .map((quantity, index) => (
          <div key={index}>
            <dt>
              <math>
                <Name {...quantity} />
              </math>
            </dt>
            <dd>
              <Value value={quantity.value} />
            </dd>
            <dd>{quantity.meaning}</dd>
          </div>
        ))}
    </dl>
  );
}

/** Features that tie share the mean of their places. */
function rankInWords(ranks: Float64Array, row: number): string {
  const rank = ranks[row] ?? 0;
  const reach = (countWhere(ranks, (other) => other === rank) - 1) / 2;
  return reach > 0
    ? `tied for ranks ${formatRank(rank - reach)} to ${formatRank(rank + reach)}`
    : `rank ${formatRank(rank)}`;
}

function MethodWorking({ method, facts }: { method: MethodStatus; facts: FeatureFacts }) {
  const { id, name, summary, obstacle } = method;
  const scores = scoresOf(id);
  const { steps = [], note = obstacle ?? runOf(id)?.problem?.cause } = scores ? explain(id, scores, facts) : {};
  const last = steps.at(-1);
  return (
    <details class="working" data-method={id}>
      <summary>
        <MethodName id={id} name={name} />
        <span class="working-rank">{scores && rankInWords(scores.rank, facts.row)}</span>
        {last ? <Equation step={last} /> : <span class="muted">{note ?? 'Not calculated yet.'}</span>}
      </summary>
      <div class="working-steps">
        <div class="stack">
          <p>{summary}</p>
          {steps.slice(0, -1).map((step, index) => (
            <Equation key={index} step={step} />
          ))}
          {last && note && <p class="muted">{note}</p>}
        </div>
        <Glossary steps={steps} />
      </div>
    </details>
  );
}

function Workings({ row }: { row: number }) {
  const { methods = [], order, ids = [] } = analysis.value ?? {};
  const model = keyOf('model');
  const job = useJob(async (task) => ({ ...(await worker.facts(task, row)), model }), [row]);
  // The last feature's facts may stand in while the next arrive, but never beside another model's scores.
  const previous = job.previous?.model === model ? job.previous : undefined;
  const sorted = methods.toSorted((a, b) => Number(b.id === order) - Number(a.id === order));
  return (
    <Await job={{ ...job, previous }}>
      {(facts) => (
        <Card
          title={`How each method scores ${featureName(facts.row)}`}
          caption={`Ranks are out of ${formatCount(ids.length)}. Open a method for its steps and symbols. Numbers are rounded for display only.`}
        >
          <div>
            {sorted.map((method) => (
              <MethodWorking key={method.id} method={method} facts={facts} />
            ))}
          </div>
        </Card>
      )}
    </Await>
  );
}

export function WhyThisRank({ row }: { row: number }) {
  return (
    <Disclosure summary="Why this rank?">
      <Workings row={row} />
    </Disclosure>
  );
}
