// What a worker of the pool runs. It has a core of its own and shares no memory, so jobs take and give plain data.
import { type Endpoint, expose } from 'comlink';
import type { ComparisonBlock } from '#core';
import { type Core, loadCore } from './core.ts';

const jobsOf = (core: Promise<Core>) => ({
  sumBlock: async (block: ComparisonBlock) => (await core).sumBlock(block),
});

export type Jobs = ReturnType<typeof jobsOf>;

/** All that a worker's script has to call. */
export const serveJobs = (compiled: WebAssembly.Module, endpoint: Endpoint): void =>
  expose(jobsOf(loadCore(compiled)), endpoint);
