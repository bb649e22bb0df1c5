import './pathways.css';
import { useMemo } from 'preact/hooks';
import { tableOf } from '../../../engine/base/table.ts';
import { endingOf, type InputFile } from '../../../engine/files/input.ts';
import type { Comparison } from '../../../engine/model/comparison.ts';
import type { SetMap } from '../../../engine/sets/overview.ts';
import { assumptionOf, setsAnswer } from '../../../engine/sets/wording.ts';
import { Await, Figure, NoticeBox, Remedies } from '../../kit/index.ts';
import { useJob } from '../../state/job.ts';
import { useLongRun } from '../../state/long-run.ts';
import { analysis, display, settings, snapshot } from '../../state/study.ts';
import { showView, type View } from '../../state/views.ts';
import { DOTS, dotChart, mapChart } from './charts.ts';
import { Controls, setFiles } from './controls.tsx';
import { SelectedSet } from './detail.tsx';
import { type Overview, overview, selectedSet, updateSets, worker } from './state.ts';
import { SetsTable } from './table.tsx';

interface Props extends Overview {
  comparison: Comparison;
}

function Answer({ results, comparison }: Props) {
  const { headline, detail } = setsAnswer(results, display.value.fdr, { comparison });
  return (
    <>
      <h2>{headline}</h2>
      <p class="muted">{detail}</p>
    </>
  );
}

function Basis({ results }: Overview) {
  const { level, text, remedies } = assumptionOf(settings.value.sets);
  const { title, release, licence } = results.collection;
  const sentences = [
    ...results.notices.map((notice) => notice.text),
    level === 'info' && text,
    release && `${title} is from ${release}, under ${licence}.`,
  ];
  return (
    <>
      <p class="caption">{sentences.filter(Boolean).join(' ')}</p>
      {level === 'warning' && (
        <NoticeBox level="warning" actions={<Remedies remedies={remedies} />}>
          {text}
        </NoticeBox>
      )}
    </>
  );
}

function MapFigure({ map }: { map: SetMap }) {
  const { fdr } = display.value;
  const chart = useMemo(() => mapChart(map, fdr), [map, fdr]);
  const table = () =>
    tableOf(
      map.cells,
      (['comparison', 'set', 'statistic', 'p', 'fdr'] as const).map((name) => [name, (cell) => cell[name]]),
    );
  return <Figure chart={chart} data={{ title: chart.title, table }} />;
}

function AllComparisons({ of }: { of: Overview }) {
  const job = useJob(worker.map, [of], { follows: 'results' });
  return <Await job={job}>{(map) => <MapFigure map={map} />}</Await>;
}

function Sets({ shown, comparison }: { shown: Overview; comparison: Comparison }) {
  const { results, families } = shown;
  const { fdr } = display.value;
  const leaders = families.slice(0, DOTS).map(({ set }) => set);
  const chosen = results.names.indexOf(selectedSet.value ?? '');
  const selected = chosen < 0 ? (leaders[0] ?? 0) : chosen;
  const chart = useMemo(() => dotChart(results, leaders, fdr, comparison), [shown, fdr]);
  const pick = (index: number): void => {
    selectedSet.value = results.names[leaders[index] ?? -1];
  };
  return (
    <>
      <div class="columns">
        <SetsTable {...shown} selected={selected} />
        <Figure
          chart={chart}
          selected={leaders.includes(selected) ? leaders.indexOf(selected) : undefined}
          onPick={pick}
        />
      </div>
      {comparison.questions.length > 1 && <AllComparisons of={shown} />}
      <SelectedSet of={shown} set={selected} />
    </>
  );
}

/** All that the results follow besides the analysis, as the worker now has it. */
function request(): unknown {
  const { sets, display } = snapshot.value?.settings ?? settings.value;
  return [sets, setFiles(), display.lists, sets.test === 'ora' && [display.fdr, display.fold]];
}

function Pathways() {
  const job = useLongRun(overview, request(), worker.overview);
  const comparison = snapshot.value?.comparison;
  if (!comparison) return null;
  return (
    <div class="stack pathways">
      <div class="answer">
        <section class="card" aria-label="The answer">
          {job.value ? <Answer {...job.value} comparison={comparison} /> : <h2>Pathways</h2>}
          <Controls />
          {job.value && <Basis {...job.value} />}
        </section>
      </div>
      <Await job={job}>{(shown) => <Sets shown={shown} comparison={comparison} />}</Await>
    </div>
  );
}

/** A GMT goes to the study as any file does. It then becomes the collection on show. */
async function claimDrop(files: InputFile[]): Promise<boolean> {
  if (!analysis.value || !files.every(({ name, role }) => !role && endingOf(name) === 'gmt')) return false;
  if (settings.value.sets.collection !== undefined) await updateSets({ collection: undefined });
  showView('pathways');
  return false;
}

export const view: View = {
  place: { step: 'Pathways' },
  needs: 'analysis',
  Component: Pathways,
  claimDrop,
  reportInput: () => overview.value && { selected: selectedSet.value },
};
