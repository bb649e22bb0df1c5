import { expose, proxy, type Remote } from 'comlink';
import type { BuiltInFiles } from '../../engine/base/built-in.ts';
import { loadCore } from '../../engine/base/core.ts';
import { Host, type Reporter, type Service } from './host.ts';
import { byFolder } from './messages.ts';
import type { PoolWorkers } from './pool-workers.ts';
import { browserThreads } from './threads.ts';

const services = byFolder(import.meta.glob<Service>('../**/service.ts', { eager: true }));

const start = async (compiled: WebAssembly.Module, report: Reporter, workers: PoolWorkers, files: BuiltInFiles) =>
  // Comlink delivers the page's object as a remote one.
  proxy(
    new Host(
      services,
      await loadCore(compiled, browserThreads(workers as unknown as Remote<PoolWorkers>), (name) => files(name)),
      report,
    ),
  );

export type Start = typeof start;
expose(start);
