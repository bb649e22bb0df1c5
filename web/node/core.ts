import { readFile } from 'node:fs/promises';
import { type Core, loadCore } from '../engine/base/core.ts';
import { builtInPath, wasmPath } from './paths.ts';
import { nodeThreads } from './threads.ts';

const builtIn = (name: string): Promise<Uint8Array> => readFile(builtInPath(name));

let compiled: Promise<WebAssembly.Module> | undefined;

export function compiledCore(): Promise<WebAssembly.Module> {
  compiled ??= readFile(wasmPath).then(WebAssembly.compile);
  return compiled;
}

/** Long work uses at most `cores` cores; all of them when unset. */
export async function openCore(cores?: number): Promise<Core> {
  const module = await compiledCore();
  return loadCore(module, nodeThreads(module, cores), builtIn);
}

let shared: Promise<Core> | undefined;

/** One core for all the work that needs none of its own. */
export function sharedCore(): Promise<Core> {
  shared ??= openCore();
  return shared;
}
