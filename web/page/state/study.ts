// The files, the settings and what the worker made of them. Whenever the page is at rest, the three agree.

import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { type PartialSettings, parseSettings, type Settings } from '../../engine/analysis/settings.ts';
import type { Problem } from '../../engine/base/problem.ts';
import type { Progress } from '../../engine/base/task.ts';
import type { InputFile } from '../../engine/files/input.ts';
import { areSimulated } from '../../engine/simulate/study.ts';
import { death, openStudy, problemOf, revision } from '../worker/client.ts';
import type { Snapshot } from '../worker/messages.ts';
import { steady } from './steady.ts';

export interface Inputs {
  files: InputFile[];
  settings: Settings;
  /** What to call the study, when its files do not say. */
  title?: string | undefined;
  /** False while closing the page would lose the user's work. */
  saved: boolean;
  /** Stays the same while files are added and settings are changed. */
  study: number;
  /** What undoing and redoing lead to. */
  before?: Inputs | undefined;
  after?: Inputs | undefined;
}

/** Something to be told of the last action, with what the user can do about it. */
export interface Message extends Problem {
  /** An error, unless it says otherwise. */
  level?: 'info' | 'warning';
  offer?: { label: string; take(): unknown } | undefined;
}

const NOTHING: Inputs = { files: [], settings: parseSettings(), saved: true, study: 0 };
let studiesOpened = 0;

const wanted = signal(NOTHING);
const shown = signal<{ inputs: Inputs; snapshot?: Snapshot | undefined }>({ inputs: NOTHING });
const savedInputs = signal(NOTHING);

/** Those of the added studies too. */
export const allFiles = computed(() => wanted.value.files);
export const files = computed(() => allFiles.value.filter(({ study }) => !study));
/** The latest wish, for controls. Results belong with `snapshot.value.settings`. */
export const settings = computed(() => wanted.value.settings);
export const display = steady(() => settings.value.display);
export const studyKey = computed(() => shown.value.inputs.study);
export const snapshot = computed(() => shown.value.snapshot);
export const analysis = computed(() => snapshot.value?.analysis);
export const title = computed(() => {
  const study = snapshot.value?.study;
  const matrices = study?.files.filter(({ use }) => use === 'matrix');
  // With its folder, since so many are called matrix.tsv.
  return shown.value.inputs.title ?? (matrices?.length === 1 ? matrices[0]?.name : study?.dataset?.name);
});
/** What the study's figures, tables and files must say of their data. */
export const studyMark = computed(() =>
  areSimulated(snapshot.value?.study.dataset?.ids ?? []) ? 'simulated' : undefined,
);
export const unsaved = computed(
  () =>
    !wanted.value.saved &&
    (allFiles.value !== savedInputs.value.files || settings.value !== savedInputs.value.settings),
);

/** Set while the worker catches up with a change. */
export const opening = signal<Progress | undefined>();
/** Why the last action failed, or what else it did. It stays in view until dismissed, or until the next change. */
export const problem = signal<Message | undefined>();
/** Set when the worker died again while recovering, so that the next try is left to the user. */
export const halted = signal(false);

let request = new AbortController();
let recovered = false;

async function open(inputs: Inputs): Promise<boolean> {
  request.abort();
  request = new AbortController();
  const { signal } = request;
  const onProgress = (progress: Progress): void => {
    if (!signal.aborted) opening.value = progress;
  };
  batch(() => {
    wanted.value = inputs;
    halted.value = false;
    opening.value = { label: 'Working', fraction: 0 };
  });
  try {
    const { id, snapshot } = await openStudy({ signal, onProgress }, inputs.files, inputs.settings);
    signal.throwIfAborted();
    batch(() => {
      shown.value = { inputs, snapshot };
      revision.value = id;
      opening.value = undefined;
    });
    return true;
  } catch (error) {
    if (signal.aborted) return false;
    problem.value = problemOf(error);
    if (inputs === shown.value.inputs) halt();
    else void restore();
    return false;
  }
}

function halt(): void {
  request.abort();
  batch(() => {
    wanted.value = shown.value.inputs;
    opening.value = undefined;
    halted.value = true;
  });
}

/** Gives up any change in progress, and returns the worker and the controls to the results in view. */
export const restore = (): Promise<boolean> => open(shown.value.inputs);

async function goTo(inputs: Inputs | undefined): Promise<boolean> {
  if (!inputs) return false;
  problem.value = undefined;
  recovered = false;
  return open(inputs);
}

const change = (inputs: Inputs): Promise<boolean> => goTo({ ...inputs, before: wanted.value, after: undefined });

export const canUndo = computed(() => Boolean(wanted.value.before));
export const canRedo = computed(() => Boolean(wanted.value.after));
export const undo = (): Promise<boolean> =>
  goTo(wanted.value.before && { ...wanted.value.before, after: wanted.value });
export const redo = (): Promise<boolean> => goTo(wanted.value.after);

/**
 * Opens these files in place of the present study. Resolves to false, with the present study intact, if they
 * could not be read. Pass `saved` for an example or a simulation, which the user can have again with a click.
 */
export function openFiles(
  next: InputFile[],
  options: { settings?: PartialSettings; title?: string; saved?: boolean } = {},
): Promise<boolean> {
  return change({
    files: next,
    settings: parseSettings(options.settings),
    title: options.title,
    saved: !!options.saved,
    study: ++studiesOpened,
  });
}

/** Changes the files of the present study, keeping its settings unless others are given. */
export const setFiles = (next: InputFile[], kept = settings.value): Promise<boolean> =>
  change({
    ...wanted.value,
    files: [...next, ...allFiles.value.filter(({ study }) => study)],
    settings: kept,
    saved: false,
  });

/** Adds, removes or exchanges studies in one step: `edit` changes a copy of the settings, and gives all the files. */
export function updateStudies(edit: (draft: Settings, all: InputFile[]) => InputFile[]): Promise<boolean> {
  const draft = structuredClone(settings.value);
  const next = edit(draft, allFiles.value);
  const hasMain = next.some(({ key, study }) => !study && key === files.value[0]?.key);
  const main = hasMain ? {} : { title: undefined, study: ++studiesOpened };
  return change({ ...wanted.value, ...main, files: next, settings: draft, saved: false });
}

export const closeStudy = (): Promise<boolean> => change(NOTHING);

/** `edit` changes a copy of the settings. */
export async function updateSettings(edit: (draft: Settings) => void): Promise<boolean> {
  const draft = structuredClone(settings.value);
  edit(draft);
  // So that no step of undoing seems to do nothing.
  if (JSON.stringify(draft) === JSON.stringify(settings.value)) return true;
  return change({ ...wanted.value, settings: draft });
}

export const updateDisplay = (change: Partial<Settings['display']>): Promise<boolean> =>
  updateSettings((draft) => Object.assign(draft.display, change));

/** Call when the user has saved the analysis as it now stands. */
export function markSaved(): void {
  savedInputs.value = wanted.value;
}

function recover(message: string): void {
  problem.value = {
    cause: `The calculation stopped unexpectedly, perhaps for lack of memory (${message}).`,
    remedy: recovered ? 'Close other tabs, then try again.' : 'It was restarted with the last files and settings.',
  };
  if (recovered) halt();
  else void restore();
  recovered = true;
}

effect(() => {
  const message = death.value?.message;
  if (death.value) untracked(() => recover(message ?? 'no reason was given'));
});

/** Asks before the user's choices are thrown away. Files alone need only be dropped again. */
export function mayDiscard(): boolean {
  const hasChoices = unsaved.value && JSON.stringify(settings.value) !== JSON.stringify(NOTHING.settings);
  return (
    !hasChoices ||
    confirm('Your changes to the open analysis have not been saved. Close it all the same? Undo brings it back.')
  );
}
