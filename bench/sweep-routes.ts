// One job on one study, through the library, the command line or the page.
import { linkSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { App } from '../wasm-tests/support/browser.ts';
import * as foldrank from '../web/node/index.ts';
import { type Measure, timed, wholeProcess } from './measure.ts';
import type { Job } from './sweep-jobs.ts';
import { AT_REST, choose, longestTask, pageMegabytes, RANKED, secondsUntil, withPage } from './tab.ts';

export interface Run {
  job: Job;
  /** The paths of a study's files, by its seed. */
  study(seed: number): Promise<string[]>;
  /** Empty, and for this run alone. */
  scratch: string;
}

/** Gives `work` the files, and the means to analyse them as the job says. */
async function inSession<T>(
  { job, study }: Run,
  work: (
    analyse: () => Promise<foldrank.Analysis>,
    files: foldrank.InputFile[],
    session: foldrank.Session,
  ) => Promise<T>,
): Promise<T> {
  const files = await foldrank.openFiles(await study(1));
  const studies = job.needs === 'another study' ? [{ name: 'other' }] : [];
  for (const { name } of studies)
    files.push(...(await foldrank.openFiles(await study(2))).map((file) => ({ ...file, study: name })));
  const session = await foldrank.openSession();
  try {
    return await work(() => session.analyse(files, { ...job.settings, replication: { studies } }), files, session);
  } finally {
    session.delete();
  }
}

/** A plain matrix has been read when the time starts. */
export const inLibrary = (run: Run): Promise<Measure> =>
  inSession(run, async (analyse, files, session) => {
    if (!run.job.layout) await session.open(files, { comparison: { group: 'no such column' } });
    const [seconds] = await timed(async () => run.job.work?.(await analyse(), files));
    return { seconds, megabytes: session.core.memoryUse().reserved / 1e6 };
  });

/** The job's analysis as a file, and the study; or its signature, and another study. */
async function withSaved(run: Run): Promise<string[]> {
  const isSignature = run.job.needs === 'a signature';
  const text = await inSession(run, async (analyse, files) => {
    const analysis = await analyse();
    if (isSignature) return foldrank.signatureText((await foldrank.signatureOf(analysis)).locked);
    return foldrank.saveAnalysis(analysis, files, [analysis.description.order]);
  });
  writeFileSync(join(run.scratch, 'saved.json'), text);
  const seeds = isSignature ? [2] : run.job.needs === 'another study' ? [1, 2] : [1];
  return [join(run.scratch, 'saved.json'), ...(await Promise.all(seeds.map(run.study))).flat()];
}

async function asFolder({ study, scratch }: Run, seed: number): Promise<string> {
  const folder = join(scratch, `study${seed}`);
  mkdirSync(folder);
  for (const path of await study(seed)) linkSync(path, join(folder, basename(path)));
  return folder;
}

export async function byCommand(run: Run, cli: string): Promise<Measure> {
  const { job, scratch } = run;
  const [command = '', ...options] = (job.command ?? '').trim().split(' ');
  const seeds = job.needs === 'another study' ? [1, 2] : [1];
  const isSaved = job.needs && job.needs !== 'another study';
  const inputs = await (isSaved ? withSaved(run) : Promise.all(seeds.map((seed) => asFolder(run, seed))));
  const placed = options.map((word) => word.replace(/^@/, `${scratch}/`));
  return wholeProcess(process.execPath, [cli, command, ...inputs, ...placed]);
}

/** Runs in the page. */
const isOffered = (name: string): boolean =>
  Array.from(document.querySelectorAll('button'), (button) => button.textContent).includes(name);

async function secondsFor(app: App, { clicks = [], needs }: Job, paths: string[]): Promise<number> {
  const opened = needs === 'a signature' ? AT_REST : RANKED;
  let seconds = await secondsUntil(app, 'change', opened, () => choose(app, ...paths));
  if (Number.isNaN(seconds)) throw new Error(`The page shows no result: ${await app.text()}`);
  if (clicks.length > 0) seconds = 0;
  for (const click of clicks) {
    const name = click.replace(/\?$/, '');
    if (name !== click && !(await app.page.evaluate(isOffered, name))) continue;
    // A click that starts no work leaves the page at rest throughout.
    seconds += (await secondsUntil(app, 'click', AT_REST, () => app.click(name))) || 0;
  }
  return seconds;
}

/** A job's settings come as a saved analysis. */
export async function inPage(run: Run): Promise<Measure & { longestTask: number }> {
  const paths = await (run.job.settings || run.job.needs ? withSaved(run) : run.study(1));
  return withPage(async (app) => {
    let seconds = 0;
    const longest = await longestTask(app, async () => {
      seconds = await secondsFor(app, run.job, paths);
    });
    return { seconds, megabytes: await pageMegabytes(app), longestTask: longest };
  });
}
