/** How long work reports progress and learns that it is no longer wanted. */
export interface Task {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface Progress {
  /** What is being done, such as "Reading matrix.tsv". */
  label: string;
  /** From 0 to 1. */
  fraction: number;
}

/** The page's own thread has frames to draw. */
const SLICE_MS = 'document' in globalThis ? 12 : 40;
/** By the calendar, which may be set back: Node takes milliseconds to load `performance`. */
let sliceStart = 0;

/** A message, unlike a timer, is not slowed down in a background tab. */
export function nextTurn(): Promise<void> {
  // Where there is a direct way, use it: Node loads its whole HTTP client to deliver a first message.
  if (typeof setImmediate === 'function') return new Promise((resolve) => setImmediate(resolve));
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/**
 * Call between steps of long work. Every few dozen milliseconds it reports progress and lets messages in,
 * which is the only way that a worker hears of a cancel. Throws if the task was cancelled.
 */
export async function checkpoint(task: Task, label: string, fraction: number): Promise<void> {
  if (Math.abs(Date.now() - sliceStart) >= SLICE_MS) {
    task.onProgress?.({ label, fraction });
    await nextTurn();
    sliceStart = Date.now();
  }
  task.signal?.throwIfAborted();
}

/** The part of a task that runs from `from` to `to` of its progress. */
export function subtask(task: Task, from: number, to: number): Task {
  return {
    ...task,
    onProgress: ({ label, fraction }) => task.onProgress?.({ label, fraction: from + fraction * (to - from) }),
  };
}

/** The part of a task that is one of `count` equal steps, with `done` of them before it. */
export const stepOf = (task: Task, done: number, count: number): Task =>
  subtask(task, done / count, (done + 1) / count);

/** The task, reporting under `label` whatever its own work is called. */
export function labelled(task: Task, label: string): Task {
  return { ...task, onProgress: ({ fraction }) => task.onProgress?.({ label, fraction }) };
}

function firstOf(signals: AbortSignal[]): AbortSignal {
  // Safari has this only from 17.4, and Firefox from 124.
  if (AbortSignal.any) return AbortSignal.any(signals);
  const first = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) return signal;
    signal.addEventListener('abort', () => first.abort(signal.reason), { signal: first.signal });
  }
  return first.signal;
}

/** The task, cancelled also by `ending`. Throws if either has happened already. */
export function until(task: Task, ending: AbortSignal): Task & { signal: AbortSignal } {
  const signal = task.signal ? firstOf([ending, task.signal]) : ending;
  signal.throwIfAborted();
  return { ...task, signal };
}
