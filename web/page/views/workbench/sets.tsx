import { counted } from '../../../engine/base/text.ts';
import { folderOf } from '../../../engine/evaluate/folders.ts';
import { LABEL_KINDS, type LabelKind } from '../../../engine/evaluate/labels.ts';
import { pinned } from '../../../engine/evaluate/pairs.ts';
import type { SetInput } from '../../../engine/evaluate/workbench.ts';
import { baseName } from '../../../engine/files/input.ts';
import {
  Button,
  DataTable,
  Disclosure,
  FileButton,
  NoticeBox,
  nameOf,
  type TableColumn,
  tableOfRows,
} from '../../kit/index.ts';
import { files, mayDiscard, openFiles, snapshot, title } from '../../state/study.ts';
import { showView } from '../../state/views.ts';
import { addFolders, addSets, hasOwnLabels, inputOf, overview, relabel, remove, type SetSummary } from './state.ts';

/** A study's folder says more than a file name such as "matrix.tsv". */
function studyName(): string {
  const folder = baseName(folderOf(files.value[0]?.name ?? ''));
  const name = title.value ?? 'study';
  return folder && files.value.some((file) => baseName(file.name) === baseName(name)) ? folder : name;
}

export function AddButtons() {
  const { analysis, comparison, settings, prepared } = snapshot.value ?? {};
  const study = analysis &&
    comparison &&
    settings && { name: studyName(), files: files.value, settings: pinned(settings, comparison, prepared?.choices) };
  return (
    <>
      <FileButton folder kind="primary" onFiles={addFolders}>
        Add a folder
      </FileButton>
      <FileButton onFiles={addFolders}>Add a zip or files</FileButton>
      {study && <Button onClick={() => addSets(() => [study])}>Add the open study</Button>}
    </>
  );
}

/** Opens a set as the study, where its files and settings can be put right; it can then be added again. */
export function OpenButton({ set }: { set: SetInput }) {
  const open = async (): Promise<void> => {
    if (!mayDiscard() || !(await openFiles(set.files, { settings: set.settings ?? {}, title: set.name, saved: true })))
      return;
    showView(snapshot.value?.study.pending ? 'files' : 'ranking');
  };
  return (
    <Button kind="quiet" aria-label={`Open ${set.name}`} onClick={open}>
      Open
    </Button>
  );
}

export const LABEL_NAMES: Record<LabelKind, string> = {
  study: 'Study',
  preprocessing: 'Preprocessing',
  collection: 'Collection',
};

function labelColumn(kind: LabelKind): TableColumn<SetSummary> {
  const name = LABEL_NAMES[kind];
  return {
    name,
    value: (set) => set.labels[kind] || undefined,
    show: (set) => (
      <input
        // A new element for each value, so that a render never undoes what is being typed.
        key={`${set.name}\n${set.labels[kind]}`}
        type="text"
        class={`set-label ${kind}`}
        aria-label={`${name} of ${set.name}`}
        defaultValue={set.labels[kind]}
        onChange={({ currentTarget }) => relabel(set.name, { [kind]: currentTarget.value.trim() })}
      />
    ),
  };
}

const COLUMNS: TableColumn<SetSummary>[] = [
  { name: 'Data set', value: (set) => set.name },
  ...LABEL_KINDS.map(labelColumn),
  { name: 'Comparison', value: (set) => set.comparison },
  { name: 'Features', value: (set) => set.features },
  { name: 'True', value: (set) => set.positives },
  { name: 'False', value: (set) => set.negatives },
];

const ACTIONS: TableColumn<SetSummary> = {
  name: 'Actions',
  value: () => undefined,
  show: (set) => (
    <span class="set-actions">
      <OpenButton set={set} />
      <Button kind="quiet" icon="close" aria-label={`Remove ${set.name}`} onClick={() => remove([set.name])} />
    </span>
  ),
};

function Notes({ set }: { set: SetSummary }) {
  const { methods } = overview.value;
  const run = (
    <Button onClick={() => addSets(() => [{ ...inputOf(set), methods: methods.map(({ id }) => id) }])}>Run it</Button>
  );
  return (
    <>
      {set.positives === undefined && (
        <NoticeBox level="warning">
          {set.name}: There is no truth list, so this set counts only towards overlap.
        </NoticeBox>
      )}
      {set.notices
        .filter(({ level }) => level === 'warning')
        .map(({ text }) => (
          <NoticeBox key={text} level="warning" actions={<OpenButton set={set} />}>
            {set.name}: {text}
          </NoticeBox>
        ))}
      {Array.from(set.obstacles, ([id, obstacle]) => (
        <NoticeBox key={id} actions={set.postponed.includes(id) && run}>
          {set.name}: {nameOf(methods, id)} is off. {obstacle}
        </NoticeBox>
      ))}
    </>
  );
}

/** How many things the user should know about the sets before trusting the tables. */
export const concernsWith = (sets: readonly SetSummary[]): number =>
  sets.filter(
    (set) =>
      set.positives === undefined || set.obstacles.size > 0 || set.notices.some(({ level }) => level === 'warning'),
  ).length;

export function Sets() {
  const { sets, failed } = overview.value;
  const steps = sets.flatMap(({ name, notices }) =>
    notices.filter(({ level }) => level === 'info').map(({ text }) => `${name}: ${text}`),
  );
  function removeAll(): void {
    if (hasOwnLabels() && !confirm('The labels that you typed will be lost. Remove the data sets all the same?'))
      return;
    remove([...sets, ...failed].map(({ name }) => name));
  }
  return (
    <>
      <div class="actions">
        <AddButtons />
        <Button kind="quiet" onClick={removeAll}>
          Remove all
        </Button>
      </div>
      {sets.map((set) => (
        <Notes key={set.name} set={set} />
      ))}
      <DataTable
        title="Data sets"
        caption="Sets of one study hold the same samples, preprocessed differently. A collection is any grouping of your own."
        rows={sets}
        columns={[...COLUMNS, ACTIONS]}
        saved={() => tableOfRows(sets, COLUMNS)}
      />
      {steps.length > 0 && (
        <Disclosure summary={`How the files were read (${counted(steps.length, 'note')})`}>
          <ul>
            {steps.map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </Disclosure>
      )}
    </>
  );
}
