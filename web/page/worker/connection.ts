import { proxy, type Remote, wrap } from 'comlink';
import coreFile from '../../../build/wasm/core.wasm?gzip-embedded';
import type { Task } from '../../engine/base/task.ts';
import { unpacked } from '../embedded.ts';
import { builtInFiles } from './built-in.ts';
import type { Host } from './host.ts';
import type { Start } from './main.ts';
import workerScript from './main.ts?worker&inline&packed';
import type { Outcome } from './messages.ts';
import { type Parcel, unwrapped } from './parcel.ts';
import { PoolWorkers } from './pool-workers.ts';

const compiled = WebAssembly.compileStreaming(unpacked(coreFile, 'application/wasm'));
const scriptUrl = unpacked(workerScript, 'text/javascript').blob().then(URL.createObjectURL);

let lastId = 0;

export type Send<T> = (host: Remote<Host>, id: number) => Promise<Parcel<Outcome<T>>>;

/** One worker, from its start to its death. */
export class Connection {
  #worker: Worker | undefined;
  #pool: PoolWorkers | undefined;
  readonly #host: Promise<Remote<Host>>;
  readonly #jobs = new Map<number, { task: Task; end: (outcome: Outcome<never>) => void }>();
  readonly #onDeath: (message: string) => void;
  #dead = false;

  constructor(onDeath: (message: string) => void) {
    this.#onDeath = onDeath;
    this.#host = Promise.all([compiled, scriptUrl]).then(([module, url]) => {
      const worker = new Worker(url);
      worker.addEventListener('error', (event) => {
        event.preventDefault();
        this.#die(event.message);
      });
      this.#worker = worker;
      this.#pool = new PoolWorkers(module);
      return wrap<Start>(worker)(
        module,
        proxy((id, progress) => this.#jobs.get(id)?.task.onProgress?.(progress)),
        proxy(this.#pool),
        proxy(builtInFiles),
      );
    });
    this.#host.catch((error) => this.#die(String(error)));
  }

  get dead(): boolean {
    return this.#dead;
  }

  /** Never rejects. A cancelled job ends here at once, and in the worker at its next checkpoint. */
  async run<T>(task: Task, send: Send<T>): Promise<Outcome<T>> {
    const id = ++lastId;
    const cancel = (): void => {
      this.#jobs.get(id)?.end({ kind: 'stopped' });
      void this.#host.then((host) => host.cancel(id));
    };
    task.signal?.addEventListener('abort', cancel);
    const outcome = await new Promise<Outcome<T>>((end) => {
      this.#jobs.set(id, { task, end });
      this.#host
        .then((host) => send(host, id))
        .then(unwrapped)
        .then(end, (error) => end({ kind: 'fault', message: String(error), fatal: false }));
    });
    this.#jobs.delete(id);
    task.signal?.removeEventListener('abort', cancel);
    if (outcome.kind === 'fault' && outcome.fatal) this.#die(outcome.message);
    return outcome;
  }

  #die(message: string): void {
    if (this.#dead) return;
    this.#dead = true;
    this.#worker?.terminate();
    this.#pool?.stopAll();
    for (const { end } of this.#jobs.values()) end({ kind: 'fault', message, fatal: true });
    this.#onDeath(message);
  }
}
