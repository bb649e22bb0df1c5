import { type Remote, transfer } from 'comlink';
import type { Threads } from '../../engine/base/pool.ts';
import type { PoolWorkers } from './pool-workers.ts';

let lastId = 0;

export const browserThreads = (workers: Remote<PoolWorkers>): Threads => ({
  cores: navigator.hardwareConcurrency,
  start(onError) {
    const id = ++lastId;
    const { port1: endpoint, port2 } = new MessageChannel();
    workers.serve(id, transfer(port2, [port2])).catch(onError);
    return {
      endpoint,
      stop() {
        endpoint.close();
        void workers.stop(id);
      },
    };
  },
});
