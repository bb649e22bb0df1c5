// The page's side of the worker.
import { effect, signal } from '@preact/signals';
import type { Settings } from '../../engine/analysis/settings.ts';
import { type Problem, ProblemError } from '../../engine/base/problem.ts';
import type { Task } from '../../engine/base/task.ts';
import type { InputFile } from '../../engine/files/input.ts';
import { Connection, type Send } from './connection.ts';
import type { Context } from './context.ts';
import type { Outcome, Snapshot } from './messages.ts';

/** The id of the `open` whose results the page has in view. */
export const revision = signal(0);
/** Set anew each time the worker dies. The next call starts another. */
export const death = signal<{ message: string } | undefined>();
/** How many calls await an answer. */
export const callsInFlight = signal(0);

const start = (): Connection =>
  new Connection((message) => {
    death.value = { message };
  });
let connection = start();

async function run<T>(task: Task, send: Send<T>): Promise<Outcome<T>> {
  task.signal?.throwIfAborted();
  if (connection.dead) connection = start();
  callsInFlight.value = callsInFlight.peek() + 1;
  const outcome = await connection.run(task, send);
  callsInFlight.value = callsInFlight.peek() - 1;
  task.signal?.throwIfAborted();
  return outcome;
}

function unwrap<T>(outcome: Outcome<T>): T {
  if (outcome.kind === 'done') return outcome.value;
  if (outcome.kind === 'problem') throw new ProblemError(outcome.problem);
  throw outcome.kind === 'fault' ? outcome.message : new DOMException('Stopped', 'AbortError');
}

/** Any error, in the form that the page shows. */
export function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  return { cause: `foldrank met a fault of its own (${String(error)}).`, remedy: 'Your files are unchanged.' };
}

export async function openStudy(
  task: Task,
  files: InputFile[],
  settings: Settings,
): Promise<{ id: number; snapshot: Snapshot | undefined }> {
  let id = 0;
  const outcome = await run<Snapshot | undefined>(task, (host, given) => {
    id = given;
    return host.open(id, files, settings);
  });
  return { id, snapshot: unwrap(outcome) };
}

function revisionAfter(seen: number): Promise<void> {
  return new Promise((resolve) => {
    effect(function (this: { dispose(): void }) {
      if (revision.value === seen) return;
      this.dispose();
      resolve();
    });
  });
}

/** A call that a change of study overtook is made again, unless its caller has lost interest. */
async function call(task: Task, service: string, name: string, args: unknown[]): Promise<unknown> {
  for (;;) {
    const seen = revision.peek();
    const outcome = await run<unknown>(task, (host, id) => host.call(id, { service, name, args, revision: seen }));
    if (outcome.kind !== 'stopped') return unwrap(outcome);
    await revisionAfter(seen);
  }
}

/** A service as the page calls it: a Task takes the place of the Context. */
export type Client<S> = {
  [Name in keyof S]: S[Name] extends (context: Context, ...args: infer Args) => infer Result
    ? (task: Task, ...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** The functions that `folder/service.ts` exports, run in the worker. Import their types only. */
export function connect<S>(folder: string): Client<S> {
  return new Proxy({} as Client<S>, {
    get:
      (_, name: string) =>
      (task: Task, ...args: unknown[]) =>
        call(task, folder, name, args),
  });
}
