import { useLayoutEffect } from 'preact/hooks';
import { Button } from '../kit/index.ts';
import { canRedo, canUndo, redo, undo } from '../state/study.ts';

/** A field that is being typed in keeps the browser's own undoing. */
const TYPED_IN = 'textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color])';

function onKeyDown(event: KeyboardEvent): void {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return;
  if (event.target instanceof Element && event.target.matches(TYPED_IN)) return;
  event.preventDefault();
  void (key === 'y' || event.shiftKey ? redo() : undo());
}

export function History() {
  useLayoutEffect(() => addEventListener('keydown', onKeyDown), []);
  return (
    <div class="undoing">
      <Button kind="quiet" icon="undo" title="Undo the last change (Ctrl+Z)" disabled={!canUndo.value} onClick={undo}>
        Undo
      </Button>
      <Button kind="quiet" icon="redo" title="Redo it (Ctrl+Shift+Z)" disabled={!canRedo.value} onClick={redo}>
        Redo
      </Button>
    </div>
  );
}
