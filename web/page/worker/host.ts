import { type Opened, Session } from '../../engine/analysis/session.ts';
import type { Settings } from '../../engine/analysis/settings.ts';
import type { Core } from '../../engine/base/core.ts';
import { ProblemError } from '../../engine/base/problem.ts';
import type { Progress, Task } from '../../engine/base/task.ts';
import type { InputFile } from '../../engine/files/input.ts';
import { familiar, forgetAllBut } from './blobs.ts';
import type { Context } from './context.ts';
import type { Call, Outcome, Snapshot } from './messages.ts';
import { type Parcel, parcelOf } from './parcel.ts';
import { snapshotOf } from './snapshot.ts';
import { warmUp } from './warm-up.ts';

export type Reporter = (id: number, progress: Progress) => void;
export type Service = Record<string, (context: Context, ...args: unknown[]) => unknown>;

/** Long enough for the page to have been drawn, and for a link to have asked for what it names. */
const IDLE_MS = 200;

function failure(error: unknown): Outcome<never> {
  if (error instanceof ProblemError) return { kind: 'problem', problem: error.problem };
  if (error instanceof DOMException && error.name === 'AbortError') return { kind: 'stopped' };
  return {
    kind: 'fault',
    message: String(error),
    fatal: error instanceof WebAssembly.RuntimeError || error instanceof RangeError,
  };
}

/** The worker's side: one Session, and the services that the views call on it. Every job has an id from the page. */
export class Host {
  readonly #services: Map<string, Service>;
  readonly #report: Reporter;
  readonly #session: Session;
  readonly #jobs = new Map<number, AbortController>();
  /** Aborted as soon as the next `open` arrives. */
  #current: { revision: number; opened?: Opened | undefined; lifetime: AbortController } = {
    revision: 0,
    lifetime: new AbortController(),
  };
  /** Aborted by the first job. */
  readonly #idle = new AbortController();
  #opening: Promise<unknown> = Promise.resolve();

  constructor(services: Map<string, Service>, core: Core, report: Reporter) {
    this.#services = services;
    this.#report = report;
    this.#session = new Session(core);
    setTimeout(() => {
      const { signal } = this.#idle;
      if (!signal.aborted) warmUp(core, { signal }).catch((error) => signal.aborted || reportError(error));
    }, IDLE_MS);
  }

  /** With no files, closes the study. */
  open(id: number, given: InputFile[], settings: Settings): Promise<Parcel<Outcome<Snapshot | undefined>>> {
    const files = familiar(given);
    this.#current.lifetime.abort();
    const previous = this.#opening;
    const outcome = this.#run(id, async (task) => {
      await previous;
      if (files.length === 0) this.#session.delete();
      const opened = files.length > 0 ? await this.#session.open(files, settings, task) : undefined;
      task.signal?.throwIfAborted();
      forgetAllBut(files);
      this.#current = { revision: id, opened, lifetime: new AbortController() };
      return opened && snapshotOf(opened);
    });
    this.#opening = outcome;
    return outcome;
  }

  call(id: number, { service, name, args, revision }: Call): Promise<Parcel<Outcome<unknown>>> {
    return this.#run(id, (task) => {
      const work = this.#services.get(service)?.[name];
      if (!work) throw new Error(`There is no ${name} in the service ${service}`);
      return work(this.#context(id, revision, task), ...args);
    });
  }

  cancel(id: number): void {
    this.#jobs.get(id)?.abort();
  }

  async #run<T>(id: number, work: (task: Task) => T | Promise<T>): Promise<Parcel<Outcome<T>>> {
    this.#idle.abort();
    const job = new AbortController();
    this.#jobs.set(id, job);
    try {
      const value = await work({ signal: job.signal, onProgress: (now) => this.#report(id, now) });
      return parcelOf({ kind: 'done', value });
    } catch (error) {
      return parcelOf(job.signal.aborted ? { kind: 'stopped' } : failure(error));
    } finally {
      this.#jobs.delete(id);
      job.abort();
    }
  }

  #context(id: number, wanted: number, task: Task): Context {
    const { revision, opened, lifetime } = this.#current;
    const current = (): Opened => {
      if (revision !== wanted) throw new DOMException('Another study is open', 'AbortError');
      lifetime.signal.throwIfAborted();
      if (!opened) throw new ProblemError({ cause: 'No study is open.' });
      return opened;
    };
    const endWith = (signal: AbortSignal | undefined): void =>
      signal?.addEventListener('abort', () => this.cancel(id), task.signal && { signal: task.signal });
    return {
      core: this.#session.core,
      task,
      get opened() {
        endWith(lifetime.signal);
        return current();
      },
      get analysis() {
        const { analysis, blocked } = current();
        if (!analysis) throw new ProblemError(blocked ?? { cause: 'There is no comparison yet.' });
        endWith(analysis.bound({}).signal);
        return analysis;
      },
    };
  }
}
