// The first thing that the researcher sees: how many features differ, and the p-values behind that.

import { useMemo } from 'preact/hooks';
import { answerTo, type Tested } from '../../../engine/analysis/answer.ts';
import { SecondFactor } from '../../comparison/question.tsx';
import { Button, Checkbox, Figure, NumberField } from '../../kit/index.ts';
import type { Chart } from '../../plot/chart.ts';
import { pValueChart } from '../../plot/p-values.ts';
import { useJob } from '../../state/job.ts';
import { display, snapshot, updateDisplay } from '../../state/study.ts';
import { showView } from '../../state/views.ts';
import { showing, worker } from './state.ts';

export function Thresholds({ results: { analysis, test } }: { results: Tested }) {
  const { fdr, fold } = display.value;
  if (!test) return null;
  return (
    <>
      <NumberField label="FDR at most" value={fdr} min={1e-300} max={1} onChange={(fdr) => updateDisplay({ fdr })} />
      {analysis.effect.isFoldChange && (
        <NumberField
          label="Fold change at least"
          value={fold}
          min={1}
          max={1e6}
          onChange={(fold) => updateDisplay({ fold })}
        />
      )}
    </>
  );
}

function lowChart(counts: number[]): Chart {
  const chart = pValueChart(counts);
  return {
    ...chart,
    caption: 'A peak at the left means real differences. Chance alone is flat, as the dashes are.',
    legend: undefined,
    plot(frame) {
      const options = chart.plot(frame);
      return { ...options, height: 120, marginTop: 6, y: { ...options.y, ticks: 3 } };
    },
  };
}

function Histogram() {
  const { value, previous } = useJob(worker.pValues, [], { follows: 'results' });
  const counts = value ?? previous;
  const chart = useMemo(() => counts && lowChart(counts), [counts]);
  return chart ? <Figure chart={chart} /> : <div class="card" />;
}

export function AnswerCard({ results }: { results: Tested }) {
  const { headline, detail, higher, lower } = useMemo(() => answerTo(results, display.value), [results, display.value]);
  return (
    <div class="answer">
      <section class="card" aria-label="The answer">
        <h2>{headline}</h2>
        <p class="muted">{detail}</p>
        {snapshot.value && <SecondFactor snapshot={snapshot.value} />}
        <div class="toolbar">
          <Thresholds results={results} />
          {higher.length + lower.length > 0 && (
            <Checkbox
              label="List only these"
              value={showing.value !== 'all'}
              onChange={(only) => {
                showing.value = only ? 'differing' : 'all';
              }}
            />
          )}
          {snapshot.value?.study.truth && (
            <Button icon="roc" onClick={() => showView('roc')}>
              Judge it by the truth list
            </Button>
          )}
        </div>
      </section>
      {results.test && <Histogram />}
    </div>
  );
}
