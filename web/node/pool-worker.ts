import { parentPort, workerData } from 'node:worker_threads';
import nodeEndpoint from 'comlink/dist/esm/node-adapter.mjs';
import { serveJobs } from '../engine/base/jobs.ts';

if (parentPort) serveJobs(workerData, nodeEndpoint(parentPort));
