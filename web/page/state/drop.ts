import type { Problem } from '../../engine/base/problem.ts';
import { checkpoint, nextTurn, type Task } from '../../engine/base/task.ts';
import type { InputFile } from '../../engine/files/input.ts';
import type { Merged } from '../../engine/infer/drop.ts';
import { connect } from '../worker/client.ts';
import { runAction } from './action.ts';
import { forNewMatrix, forNewSheet, hasHandWork } from './carry-over.ts';
import type * as service from './service.ts';
import {
  analysis,
  closeStudy,
  files,
  openFiles,
  problem,
  setFiles,
  settings,
  snapshot,
  title,
  unsaved,
  updateSettings,
} from './study.ts';
import { currentView, showView, views } from './views.ts';

const worker = connect<typeof service>('state');

/** Goes to whatever the new files have made most interesting. */
function showOutcome(newStudy: boolean, hadTruth: boolean): void {
  const { pending, truth } = snapshot.value?.study ?? {};
  if (pending) showView('files');
  else if (views.get(currentView.value)?.awaitsStudy?.()) return;
  else if (truth && !newStudy && !hadTruth) showView('roc');
  else if (newStudy || views.get(currentView.value)?.needs === 'nothing') showView('ranking');
}

async function takeCorrectedMatrix(merged: Merged, samples: string[], added: InputFile[]): Promise<boolean> {
  const opened = await setFiles(merged.files, forNewMatrix(settings.value, samples));
  const kept = {
    level: 'info',
    cause: 'The new matrix has the same samples, so the other files and your settings were kept.',
  } as const;
  // If it failed, that may be because the other files do not suit it.
  const message = opened ? kept : problem.value;
  problem.value = message && { ...message, offer: { label: 'Open it as a new study', take: () => openFiles(added) } };
  return opened;
}

async function takeSheet(merged: Merged): Promise<boolean> {
  const hadHandWork = hasHandWork(settings.value);
  if (!(await setFiles(merged.files, forNewSheet(settings.value)))) return false;
  if (!hadHandWork) return true;
  // The direction is kept, unless the groups were only ever named by hand.
  if (!snapshot.value?.comparison)
    await updateSettings((draft) => Object.assign(draft.comparison, { a: undefined, b: undefined }));
  problem.value = {
    level: 'info',
    cause: 'The new sheet is used, in place of the groups and cells that you set by hand. Undo brings them back.',
  };
  return true;
}

/** A file's fault can be corrected only where there are no results to keep, so the study is closed first. */
function offerToOpen(trouble: Problem, added: InputFile[]): void {
  const take = async () => (await closeStudy()) && (await openFiles(added)) && showOutcome(true, false);
  problem.value = { ...trouble, offer: { label: 'Close the study, and look at this', take } };
}

function take(merged: Merged, added: InputFile[]): Promise<boolean> {
  if (merged.newStudy) return openFiles(merged.files);
  if (merged.corrected) return takeCorrectedMatrix(merged, merged.corrected, added);
  return merged.hasNewSheet ? takeSheet(merged) : setFiles(merged.files);
}

async function merge(task: Task, added: InputFile[]): Promise<void> {
  const merged = await worker.filesAfterDrop(task, files.value, added);
  const hadTruth = Boolean(snapshot.value?.study.truth);
  const hadDataset = Boolean(snapshot.value?.study.dataset);
  const doubt = merged.newStudy && analysis.value && (await worker.questionAbout(task, merged.files));
  if (doubt) return offerToOpen(doubt, added);
  const question = `Open these files as a new study, in place of ${title.value}? Undo brings it back.`;
  if (merged.newStudy && hadDataset && unsaved.value && !confirm(question)) return;
  // Not awaited: the next drop may overtake this one.
  void take(merged, added).then((opened) => {
    const trouble = problem.value;
    if (opened) showOutcome(merged.newStudy || !hadDataset, hadTruth);
    else if ((merged.newStudy || merged.corrected) && (trouble?.choose || trouble?.remedies))
      offerToOpen(trouble, added);
  });
}

const LOOKING = 'Looking at the files';
let lastDrop: Promise<unknown> = Promise.resolve();

/** In turn, so that each drop is added to the files that the one before it left. */
function inTurn(work: (task: Task) => Promise<void>): Promise<void> {
  const before = lastDrop;
  const done = runAction(LOOKING, (task) => before.then(() => work(task)));
  lastDrop = done;
  return done;
}

/** Adds files to the study. A matrix of other samples starts a new study, and any other file replaces the one with its use. */
export const addFiles = (added: InputFile[]): Promise<void> => inTurn((task) => merge(task, added));

/** Chromium asks the disk about a file when it is first measured or sent to a worker, and the page waits meanwhile. */
async function learnSizes(task: Task, dropped: InputFile[]): Promise<void> {
  for (const [done, { blob }] of dropped.entries()) {
    void blob.size;
    await checkpoint(task, LOOKING, done / dropped.length);
  }
  if (dropped.length > 1) await nextTurn();
}

/** Takes whatever the user dropped or picked, offering it first to the view on show and then to the others. */
export function receiveFiles(incoming: InputFile[] | Promise<InputFile[]>): Promise<void> {
  return inTurn(async (task) => {
    const dropped = await incoming;
    if (dropped.length === 0) return;
    await learnSizes(task, dropped);
    for (const view of new Set([views.get(currentView.value), ...views.values()]))
      if (await view?.claimDrop?.(dropped)) return;
    await merge(task, dropped);
  });
}
