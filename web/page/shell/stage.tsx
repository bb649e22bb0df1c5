import { useErrorBoundary, useLayoutEffect } from 'preact/hooks';
import { StudyBar } from '../comparison/study-bar.tsx';
import { Button, EmptyState, Mark, ProblemBox } from '../kit/index.ts';
import { opening, snapshot, studyMark } from '../state/study.ts';
import { currentView, type View, views } from '../state/views.ts';
import { problemOf } from '../worker/client.ts';
import { labelOf } from './navigation.ts';
import { LastProblem } from './status.tsx';

function Guarded({ view: { Component, needs } }: { view: View }) {
  const [error, retry] = useErrorBoundary(console.error);
  if (error) return <ProblemBox problem={problemOf(error)} actions={<Button onClick={retry}>Try again</Button>} />;
  if (needs === 'nothing' || snapshot.value?.[needs]) return <Component />;
  return <EmptyState title="No results yet">They appear once the problem above is put right.</EmptyState>;
}

/** Dims the results from the moment that a setting changes until they have caught up. */
function Body({ id, view }: { id: string; view: View }) {
  return (
    <div class="view" aria-busy={view.needs !== 'nothing' && Boolean(opening.value)} data-view={id}>
      <div class="stack result">
        <Mark value={view.needs === 'nothing' ? undefined : studyMark.value}>
          <Guarded key={id} view={view} />
        </Mark>
      </div>
    </div>
  );
}

export function Stage() {
  const asked = currentView.value;
  const wanted = views.get(asked);
  const available = wanted && wanted.shown?.() !== false && (wanted.needs === 'nothing' || snapshot.value);
  const id = available ? asked : snapshot.value ? 'ranking' : 'start';
  const view = views.get(id);
  // So that the navigation shows where the user is, after undoing a drop or going back to a view that has gone.
  useLayoutEffect(() => {
    if (!available && currentView.peek() === asked) currentView.value = id;
  });
  const label = view && labelOf(view);
  return (
    <main class="stage" tabIndex={-1}>
      {label && <h1 class="visually-hidden">{label}</h1>}
      <LastProblem />
      {view?.needs !== 'nothing' && <StudyBar />}
      {view && <Body id={id} view={view} />}
    </main>
  );
}
