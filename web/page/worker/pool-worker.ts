import { serveJobs } from '../../engine/base/jobs.ts';

addEventListener('message', ({ data }: MessageEvent<Parameters<typeof serveJobs>>) => serveJobs(...data));
