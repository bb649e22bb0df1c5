import { useLayoutEffect } from 'preact/hooks';
import { unsaved } from '../state/study.ts';
import { views } from '../state/views.ts';
import { guardDoubleClicks } from './double-click.ts';
import { DropTarget } from './drop-target.tsx';
import { Sidebar } from './sidebar.tsx';
import { Stage } from './stage.tsx';
import { Status } from './status.tsx';

const wouldLoseWork = (): boolean => unsaved.value || [...views.values()].some((view) => view.hasUnsavedWork?.());

export function App() {
  useLayoutEffect(() => {
    guardDoubleClicks();
    addEventListener('beforeunload', (event) => wouldLoseWork() && event.preventDefault());
  }, []);
  return (
    <div class="app">
      <button type="button" class="button primary skip" onClick={() => document.querySelector('main')?.focus()}>
        Skip the navigation
      </button>
      <Sidebar />
      <Stage />
      <Status />
      <DropTarget />
    </div>
  );
}
