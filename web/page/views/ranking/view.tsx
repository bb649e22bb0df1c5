import { AnswerCard } from './answer.tsx';
import { showsRanks } from './state.ts';
import './ranking.css';
import { useRef } from 'preact/hooks';
import { Card, MissingMethods, ProgressBar } from '../../kit/index.ts';
import { runOf, SLOW_METHOD } from '../../state/scores.ts';
import { selectedRow } from '../../state/selection.ts';
import { analysis, snapshot } from '../../state/study.ts';
import type { View } from '../../state/views.ts';
import { Controls } from './controls.tsx';
import { FeatureNotes, FeaturePlot } from './feature.tsx';
import { ContrastPlots } from './plots.tsx';
import { type Results, results, tested } from './results.ts';
import { RankingTable } from './table.tsx';
import { useTableState } from './table-state.ts';

function Linked({ shown, isComparing }: { shown: Results; isComparing: boolean }) {
  const state = useTableState(shown, isComparing || showsRanks.value);
  const selected = selectedRow.value ?? state.rows[0];
  return (
    <>
      <RankingTable isComparing={isComparing} results={shown} state={state} selected={selected} />
      <div class="ranking-plots">
        <ContrastPlots results={shown} state={state} selected={selected} />
        <FeaturePlot row={selected} />
      </div>
      {selected !== undefined && <FeatureNotes row={selected} />}
    </>
  );
}

export function Ranking({ isComparing }: { isComparing: boolean }) {
  // While new scores are on their way the last stay, dimmed, provided that their rows are still the same features.
  const last = useRef<{ results: Results; features: string | undefined }>(undefined);
  const features = snapshot.value?.keys.prepared;
  if (results.value) last.current = { results: results.value, features };

  const order = analysis.value?.order ?? '';
  const stalled =
    !results.value && (order === SLOW_METHOD || runOf(order)?.problem || runOf(analysis.value?.test ?? '')?.problem);
  const shown = last.current?.features === features && !stalled ? last.current?.results : undefined;
  const answered = shown ?? tested.value;
  return (
    <div aria-busy={shown !== undefined && shown !== results.value}>
      <div class="stack result">
        {!isComparing && answered && <AnswerCard results={answered} />}
        {shown ? (
          <Linked isComparing={isComparing} shown={shown} />
        ) : (
          <Card title="Ranking">
            {analysis.value && <Controls isComparing={isComparing} analysis={analysis.value} />}
            {stalled ? <MissingMethods /> : <ProgressBar progress={{ label: 'Ranking the features', fraction: 0 }} />}
          </Card>
        )}
      </div>
    </div>
  );
}

export const view: View = {
  place: { step: 'Genes', label: 'Ranking' },
  needs: 'analysis',
  Component: () => <Ranking isComparing={false} />,
};
