import { effect } from '@preact/signals';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type Problem, ProblemError } from '../../engine/base/problem.ts';
import type { Progress, Task } from '../../engine/base/task.ts';
import { problemOf, revision } from '../worker/client.ts';
import { snapshot } from './study.ts';

/** What a job's result depends on: any setting at all, one stage of the analysis, or no part of the open study. */
export type Follows = 'settings' | 'model' | 'prepared' | 'dataset' | 'nothing';

export function keyOf(follows: Follows): string {
  if (follows === 'nothing') return '';
  return follows === 'settings' ? String(revision.value) : (snapshot.value?.keys[follows] ?? '');
}

export interface Job<T> {
  /** Set only when it belongs to the present study and dependencies. */
  value?: T | undefined;
  /** The last result, kept while its successor is computed so that it can be shown as out of date. */
  previous?: T | undefined;
  problem?: Problem | undefined;
  /** Whether the problem was a fault of ours, which another try may not meet. */
  faulted?: boolean;
  /** Set while the job runs. */
  progress?: Progress | undefined;
  cancelled?: boolean;
  cancel(): void;
  /** Runs the job again; this is also what starts a `manual` one. */
  start(): void;
}

export interface JobOptions {
  follows?: Follows;
  /** Wait to be started, and again after every change. For long work. */
  manual?: boolean;
}

const STARTING = { progress: { label: 'Working', fraction: 0 } };

/** Runs `work` whenever `dependencies` or the study change, cancelling the run before. */
export function useJob<T>(
  work: (task: Task) => Promise<T>,
  dependencies: readonly unknown[],
  { follows = 'settings', manual = false }: JobOptions = {},
): Job<T> {
  type State = Pick<Job<T>, 'value' | 'problem' | 'faulted' | 'progress' | 'cancelled'>;
  const key = keyOf(follows);
  const inputs = useMemo(() => ({ key }), [key, ...dependencies]);
  const [started, setStarted] = useState<{ inputs: object }>();
  const run = useMemo(
    () => (manual && started?.inputs !== inputs ? undefined : new AbortController()),
    [inputs, started, manual],
  );
  const [latest, setLatest] = useState<{ run: AbortController; state: State }>();
  const previous = useRef<T | undefined>(undefined);

  useLayoutEffect(() => {
    if (!run) return;
    const report = (state: State): void => {
      if (!run.signal.aborted) setLatest({ run, state });
    };
    // At once, not at the next render, so that a call is never repeated on a study that it was not meant for.
    const stopWatching = effect(() => {
      if (keyOf(follows) !== key) run.abort();
    });
    work({ signal: run.signal, onProgress: (progress) => report({ progress }) }).then(
      (value) => report({ value }),
      (error) => report({ problem: problemOf(error), faulted: !(error instanceof ProblemError) }),
    );
    return () => {
      stopWatching();
      run.abort();
    };
  }, [run]);

  const state: State = !run ? {} : latest?.run === run ? latest.state : STARTING;
  if (!state.progress) previous.current = state.value;
  return {
    ...state,
    previous: previous.current,
    start: () => setStarted({ inputs }),
    cancel() {
      run?.abort();
      if (run) setLatest({ run, state: { cancelled: true } });
    },
  };
}
