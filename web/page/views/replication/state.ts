import { groups } from 'd3-array';
import { MAIN_NAME } from '../../../engine/analysis/replication-settings.ts';
import { ownSettings, type Settings, type StudySettings } from '../../../engine/analysis/settings.ts';
import { type Remedy, withRemedy } from '../../../engine/base/finding.ts';
import { unusedName } from '../../../engine/export/added-study.ts';
import { baseName, type InputFile } from '../../../engine/files/input.ts';
import type { Contest } from '../../../engine/replication/contest.ts';
import type { Replication } from '../../../engine/replication/index.ts';
import type { SetReplication } from '../../../engine/replication/sets.ts';
import { runAction } from '../../state/action.ts';
import { choice } from '../../state/choice.ts';
import type { Job } from '../../state/job.ts';
import { LongRun, useLongRun } from '../../state/long-run.ts';
import { selectedRow, selectRow } from '../../state/selection.ts';
import { display, snapshot, title, updateSettings, updateStudies } from '../../state/study.ts';
import { connect } from '../../worker/client.ts';
import type * as service from './service.ts';

export const worker = connect<typeof service>('replication');

export const keptContest = new LongRun<Contest>();
export const keptSets = new LongRun<SetReplication>();
const keptReplication = new LongRun<Replication>();

export const hasOthers = (): boolean => Boolean(snapshot.value?.settings.replication.studies.length);

/** What the results depend on besides the settings that every long run follows. */
export const inputsKey = (): unknown => snapshot.value?.keys.others;

export function useReplication(): Job<Replication> {
  const request = [
    inputsKey(),
    snapshot.value?.settings.order,
    snapshot.value?.settings.display.fdr,
    display.value.fold,
  ];
  return useLongRun(keptReplication, request, worker.replication);
}

/** A gene that the main study lacks cannot be selected everywhere, so it is selected here alone. */
const foreignGene = choice<{ id: string; over: number | undefined } | undefined>(undefined);

export function selectedGene({ ids, rows }: Replication): number | undefined {
  const foreign = foreignGene.value?.over === selectedRow.value ? foreignGene.value : undefined;
  const gene = foreign
    ? ids.indexOf(foreign.id)
    : selectedRow.value === undefined
      ? -1
      : rows.indexOf(selectedRow.value);
  return gene < 0 ? undefined : gene;
}

export function selectGene({ ids, rows }: Replication, gene: number): void {
  const row = rows[gene] ?? -1;
  foreignGene.value = row < 0 ? { id: ids[gene] ?? '', over: selectedRow.value } : undefined;
  if (row >= 0) selectRow(row);
}

const folderOf = ({ name }: InputFile): string => (name.includes('/') ? (name.split('/')[0] ?? '') : '');
const stemOf = (path: string): string => baseName(path).replace(/(_series_matrix)?(\.\w+){1,2}$/, '');

/** A study goes by its folder, or else by its largest file. */
function nameFor(files: InputFile[]): string {
  const [largest] = files.toSorted((a, b) => b.blob.size - a.blob.size);
  return (largest && (folderOf(largest) || stemOf(largest.name))) || 'Study';
}

/** Several folders are a study each. Anything else is one study. */
export function addStudies(dropped: InputFile[]): Promise<void> {
  const lots = dropped.every(folderOf) ? groups(dropped, folderOf).map(([, files]) => files) : [dropped];
  return runAction('Adding the study', async (task) => {
    const added = await Promise.all(lots.map((files) => worker.prepareToAdd(task, files)));
    void updateStudies((draft, files) => {
      const { replication } = draft;
      if (replication.studies.length === 0 && files[0] && folderOf(files[0])) replication.name = folderOf(files[0]);
      const tagged = added.flatMap((study) => {
        const name = unusedName(nameFor(study.files), draft);
        replication.studies.push({ name, settings: study.settings, against: study.against });
        return study.files.map((file) => ({ ...file, study: name }));
      });
      return [...files, ...tagged];
    });
  });
}

export const addToStudy = (name: string, added: InputFile[]): Promise<boolean> =>
  updateStudies((_, files) => [
    ...files.filter(
      (file) => file.study !== name || !added.some((each) => baseName(each.name) === baseName(file.name)),
    ),
    ...added.map((file) => ({ ...file, study: name })),
  ]);

function forget({ replication }: Settings, name: string): void {
  const isOther = (each: string): boolean => each !== name;
  replication.reversed = replication.reversed.filter(isOther);
  replication.asGiven = replication.asGiven.filter(isOther);
}

export const removeStudy = (name: string): Promise<boolean> =>
  updateStudies((draft, files) => {
    forget(draft, name);
    draft.replication.studies = draft.replication.studies.filter((study) => study.name !== name);
    if (draft.replication.frozen === name) draft.replication.frozen = undefined;
    return files.filter(({ study }) => study !== name);
  });

/** The main study's A and B, as they now stand. */
function mainSides(): [string, string] | undefined {
  const { comparison } = snapshot.value ?? {};
  return comparison && [comparison.a.name, comparison.b.name];
}

/** The two change places, so that every view works on the added one. Each keeps the groups that it compares. */
export const makeMain = ({ name, choices }: service.AddedStudy): Promise<boolean> =>
  updateStudies((draft, files) => {
    const { replication } = draft;
    const entry = replication.studies.find((study) => study.name === name);
    if (!entry || !choices) return files;
    const former =
      replication.name === MAIN_NAME ? unusedName(stemOf(title.value ?? 'Study'), draft) : replication.name;
    const [a, b] = snapshot.value?.comparison?.asked.kind === 'difference' ? (mainSides() ?? []) : [];
    const own = { ...entry.settings, comparison: choices.comparison };
    entry.settings = ownSettings({ ...draft, comparison: { ...draft.comparison, ...(a && { a, b }) } });
    Object.assign(entry, { name: former, against: choices.sides });
    Object.assign(draft, own);
    Object.assign(replication, { name, frozen: replication.frozen === name ? former : replication.frozen });
    return files.map((file) => ({ ...file, study: file.study === name ? undefined : (file.study ?? former) }));
  });

/** Takes a remedy that speaks of an added study's own settings. */
export const changeStudy = (name: string, remedy: Remedy): Promise<boolean> =>
  updateSettings((draft) => {
    const entry = draft.replication.studies.find((study) => study.name === name);
    if (!entry) return;
    entry.settings = withRemedy<StudySettings>(entry.settings, remedy);
    if (remedy.set && 'comparison.a' in remedy.set) entry.against = mainSides();
  });

export const setReversed = (name: string, isReversed: boolean): Promise<boolean> =>
  updateSettings((draft) => {
    forget(draft, name);
    draft.replication[isReversed ? 'reversed' : 'asGiven'].push(name);
  });

export const updateReplication = (change: Partial<Settings['replication']>): Promise<boolean> =>
  updateSettings((draft) => Object.assign(draft.replication, change));
