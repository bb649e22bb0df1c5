import { effect, type Signal, signal, untracked } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type Problem, ProblemError } from '../../engine/base/problem.ts';
import type { Progress, Task } from '../../engine/base/task.ts';
import { problemOf, revision } from '../worker/client.ts';
import { snapshot } from './study.ts';

/**
 * What a job's result depends on: any setting at all, any but those of order and display, one stage of the
 * analysis, or no part of the open study.
 */
export type Follows = 'settings' | 'results' | 'model' | 'prepared' | 'dataset' | 'nothing';

export function keyOf(follows: Follows): string {
  if (follows === 'nothing') return '';
  return follows === 'settings' ? String(revision.value) : (snapshot.value?.keys[follows] ?? '');
}

interface JobState<T> {
  /** Set only when it belongs to the present study and dependencies. */
  value?: T | undefined;
  problem?: Problem | undefined;
  /** Whether the problem was a fault of ours, which another try may not meet. */
  faulted?: boolean;
  /** Set while the job runs. */
  progress?: Progress | undefined;
  cancelled?: boolean;
}

export interface Job<T> extends JobState<T> {
  /** The last result, kept while its successor is computed so that it can be shown as out of date. */
  previous?: T | undefined;
  cancel(): void;
  /** Runs the job again; this is also what starts a `manual` one. */
  start(): void;
}

/** Whether a `manual` job is still to be started. */
export const isWaiting = (job: Job<unknown>): boolean =>
  job.value === undefined && !job.progress && !job.problem && !job.cancelled;

export const STARTING = { progress: { label: 'Working', fraction: 0 } };

/** One try at a job. It ends by itself when what it follows changes. */
export class Attempt<T> {
  readonly state: Signal<JobState<T>> = signal(STARTING);
  readonly #follows: Follows;
  readonly #key: string;
  readonly #ending = new AbortController();

  constructor(follows: Follows) {
    this.#follows = follows;
    this.#key = keyOf(follows);
  }

  get isCurrent(): boolean {
    return keyOf(this.#follows) === this.#key;
  }

  begin(work: (task: Task) => Promise<T>): void {
    const { signal } = this.#ending;
    const report = (state: JobState<T>): void => {
      if (!signal.aborted) this.state.value = state;
    };
    // At once, not at the next render, so that a call is never repeated on a study that it was not meant for.
    const stopWatching = effect(() => {
      if (!this.isCurrent) this.abandon();
    });
    untracked(() => work({ signal, onProgress: (progress) => report({ progress }) }))
      .then(
        (value) => report({ value }),
        (error) => report({ problem: problemOf(error), faulted: !(error instanceof ProblemError) }),
      )
      .finally(stopWatching);
  }

  abandon(): void {
    this.#ending.abort();
  }

  cancel(): void {
    this.abandon();
    this.state.value = { cancelled: true };
  }
}

export interface JobOptions {
  follows?: Follows;
  /** Wait to be started, and again after every change. For long work. */
  manual?: boolean;
}

/** Runs `work` whenever `dependencies` or the study change, cancelling the run before. It ends with its view. */
export function useJob<T>(
  work: (task: Task) => Promise<T>,
  dependencies: readonly unknown[],
  { follows = 'settings', manual = false }: JobOptions = {},
): Job<T> {
  const inputs = useMemo(() => ({}), [keyOf(follows), ...dependencies]);
  const [started, setStarted] = useState<{ inputs: object }>();
  const attempt = useMemo(
    () => (manual && started?.inputs !== inputs ? undefined : new Attempt<T>(follows)),
    [inputs, started, manual],
  );
  const previous = useRef<T | undefined>(undefined);

  useLayoutEffect(() => {
    attempt?.begin(work);
    return () => attempt?.abandon();
  }, [attempt]);

  const state = attempt?.state.value ?? {};
  if (!state.progress) previous.current = state.value;
  return { ...state, previous: previous.current, start: () => setStarted({ inputs }), cancel: () => attempt?.cancel() };
}
