import createModule, { type Core as Bindings, type Handle, type Problem } from '#core';
import type { BuiltInFiles } from './built-in.ts';
import { Pool, type Threads } from './pool.ts';
import { ProblemError } from './problem.ts';

export interface Core extends Bindings {
  /** Further instances, on other cores. @internal */
  pool: Pool;
  /** @internal */
  builtIn: BuiltInFiles;
}

/** The bindings return their exceptions; this is the one place that turns them into JavaScript's. */
function rethrowing(call: (...args: unknown[]) => unknown) {
  return (...args: unknown[]): unknown => {
    const result = call(...args);
    const thrown = (result as { thrown?: Problem | string } | undefined)?.thrown;
    if (thrown === undefined) return result;
    throw typeof thrown === 'string' ? new Error(thrown) : new ProblemError(thrown);
  };
}

const NO_FILES: BuiltInFiles = () => Promise.reject(new Error('This core was given no built-in data'));

/**
 * Starts an instance of the C++ core, with its own memory. Without `threads`, all its work is done on the caller's.
 * @internal
 */
export async function loadCore(compiled: WebAssembly.Module, threads?: Threads, builtIn = NO_FILES): Promise<Core> {
  const module = await new Promise<Record<string, unknown>>((resolve, reject) => {
    createModule({
      instantiateWasm: (imports, done) => void WebAssembly.instantiate(compiled, imports).then(done, reject),
    }).then(resolve, reject);
  });
  const functions = Object.entries(module).flatMap(([name, member]) =>
    typeof member === 'function' ? [[name, rethrowing(member as () => unknown)]] : [],
  );
  return { ...Object.fromEntries(functions), pool: new Pool(threads), builtIn };
}

/** Marks a handle, or anything else that holds WASM memory, to be freed; returns it. */
export type Own = <H extends Pick<Handle, 'delete'>>(handle: H) => H;

/** Runs `work`, then frees all that it passed to `own`, last first, whether or not it failed. */
export async function withHandles<T>(work: (own: Own) => T | Promise<T>): Promise<T> {
  const handles: Pick<Handle, 'delete'>[] = [];
  try {
    return await work((handle) => {
      handles.push(handle);
      return handle;
    });
  } finally {
    for (const handle of handles.reverse()) handle.delete();
  }
}

/** Runs `work` on a handle that is on its way to a caller, and frees the handle only if that fails. */
export async function guarding<T>(handle: Pick<Handle, 'delete'>, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    handle.delete();
    throw error;
  }
}
