// Above every view of a study: the comparison in words, its editor, and whatever needs the user's attention.
import './comparison.css';
import { useLayoutEffect, useState } from 'preact/hooks';
import { counted } from '../../engine/base/text.ts';
import { describeComparison } from '../../engine/model/sentence.ts';
import { Button, Disclosure, FileButton, ProblemBox, Remedies } from '../kit/index.ts';
import { receiveFiles } from '../state/drop.ts';
import { closeStudy, mayDiscard, snapshot as shown, title } from '../state/study.ts';
import { currentView, showView } from '../state/views.ts';
import type { Snapshot } from '../worker/messages.ts';
import { CrossTable } from './cross-table.tsx';
import { DesignControls } from './design.tsx';
import { Narrowing } from './narrowing.tsx';
import { Advice, History } from './notices.tsx';
import { QuestionControls, ShownComparison } from './question.tsx';
import { SamplePicker } from './samples.tsx';

function Sentence({ comparison, analysis, study }: Snapshot) {
  if (!comparison)
    return <p class="sentence">{study.pending ? 'The files need your attention' : 'No comparison yet'}</p>;
  const sentence = analysis?.sentence ?? describeComparison(comparison);
  const cut = sentence.lastIndexOf(' positive means');
  return (
    <p class="sentence">
      {sentence.slice(0, cut)} <span>{sentence.slice(cut + 1)}</span>
    </p>
  );
}

function Editor({ snapshot }: { snapshot: Snapshot }) {
  const { comparison, study } = snapshot;
  const picker = <SamplePicker key={snapshot.keys.dataset} snapshot={snapshot} />;
  return (
    <div class="card comparison-editor">
      <QuestionControls snapshot={snapshot} />
      <div class="toolbar design">
        <DesignControls snapshot={snapshot} />
        <Narrowing {...snapshot} />
      </div>
      {comparison?.crossed && <CrossTable batch={comparison.crossed} comparison={comparison} />}
      {comparison?.adjust
        .filter(({ kind }) => kind === 'categorical')
        .map((batch) => (
          <CrossTable key={batch.name} batch={batch} comparison={comparison} />
        ))}
      {!snapshot.grouping?.isTimed &&
        (study.sheet.length > 0 ? <Disclosure summary="Assign samples by hand">{picker}</Disclosure> : picker)}
    </div>
  );
}

/** What stands in the way of results, with the way to where it can be put right. */
function Obstacle({ blocked, study, prepared }: Snapshot) {
  const [view, label] = study.pending
    ? ['files', 'Review the files']
    : prepared
      ? []
      : ['quality', 'Review the samples'];
  const there = view === currentView.value;
  if (!blocked || (there && study.pending)) return null;
  const way = view && !there && <Button onClick={() => showView(view)}>{label}</Button>;
  return (
    <ProblemBox
      problem={blocked}
      level="warning"
      actions={[<Remedies key="remedies" remedies={blocked.remedies} />, way]}
    />
  );
}

async function close(): Promise<void> {
  if (mayDiscard() && (await closeStudy())) showView('start');
}

function Bar({ snapshot }: { snapshot: Snapshot }) {
  const { study, prepared, analysis, keys } = snapshot;
  const [editing, setEditing] = useState(false);
  const editable = study.dataset !== undefined && !study.pending;
  const needsGroups = prepared !== undefined && !analysis;
  useLayoutEffect(() => setEditing(false), [keys.dataset]);
  useLayoutEffect(() => void (needsGroups && setEditing(true)), [needsGroups, keys.dataset]);

  const excluded = prepared ? (study.dataset?.samples.length ?? 0) - prepared.samples.length : 0;
  const facts = [
    title.value,
    study.dataset && counted(study.dataset.ids.length, 'feature'),
    study.dataset && counted(study.dataset.samples.length, 'sample'),
    excluded > 0 && `${excluded} excluded`,
  ];
  return (
    <section class="study-bar" aria-label="Study">
      <div class="study-heading">
        <div>
          <p class="caption">{facts.filter(Boolean).join(' · ')}</p>
          <Sentence {...snapshot} />
        </div>
        <div class="actions">
          {snapshot.comparison && <ShownComparison comparison={snapshot.comparison} />}
          <Button icon="options" disabled={!editable} aria-expanded={editing} onClick={() => setEditing(!editing)}>
            Change comparison
          </Button>
          <FileButton icon="plus" onFiles={receiveFiles}>
            Add files
          </FileButton>
          <Button kind="quiet" icon="close" aria-label="Close the study" title="Close the study" onClick={close} />
        </div>
      </div>
      <History snapshot={snapshot} />
      <Obstacle {...snapshot} />
      <Advice snapshot={snapshot} onEdit={() => setEditing(true)} />
      {editing && editable && <Editor snapshot={snapshot} />}
    </section>
  );
}

export const StudyBar = () => shown.value && <Bar snapshot={shown.value} />;
