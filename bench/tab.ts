// The built page in a Chromium of its own, with the means to time it and to weigh it.
import { max } from 'd3-array';
import type { Browser } from 'puppeteer-core';
import { App, launch } from '../wasm-tests/support/browser.ts';
import { megabytesOf } from './measure.ts';

export const AT_REST = 'html:not(:has([data-busy], [aria-busy=true]))';
export const RANKED = 'body:has([role=grid] tbody tr)';

export async function withPage<T>(work: (app: App) => Promise<T>): Promise<T> {
  const browser = await launch('chromium');
  try {
    const app = await App.open(browser);
    await app.idle();
    const result = await work(app);
    if (app.errors.length > 0) throw new Error(app.errors.join('\n'));
    return result;
  } finally {
    await browser.close();
  }
}

/** Runs in the page: notes the time of the next event of this type, and of each change into the state. */
function watch(type: string, state: string): { start: number; end: number } {
  const times = { start: Number.NaN, end: Number.NaN };
  const begin = ({ timeStamp }: Event): void => {
    times.start = timeStamp;
  };
  addEventListener(type, begin, { capture: true, once: true });
  let held = false;
  new MutationObserver(() => {
    const holds = document.querySelector(state) !== null;
    if (holds && !held) times.end = performance.now();
    held = holds;
  }).observe(document, { subtree: true, childList: true, attributes: true });
  return times;
}

/** Timed within the page, from the `event` that `act` causes until the page last enters `state`, a selector. */
export async function secondsUntil(
  app: App,
  event: string,
  state: string,
  act: () => Promise<unknown>,
): Promise<number> {
  const times = await app.page.evaluateHandle(watch, event, state);
  await act();
  await app.idle();
  return times.evaluate(({ start, end }) => (end - start) / 1000);
}

/** Chosen, not dropped by script, so that the files stay on disk as a user's would. */
export async function choose({ page }: App, ...paths: string[]): Promise<void> {
  const input = await page.waitForSelector('input[type=file][multiple]');
  await input?.uploadFile(...paths);
}

async function processes(browser: Browser) {
  const session = await browser.target().createCDPSession();
  return (await session.send('SystemInfo.getProcessInfo')).processInfo;
}

/** Of the process that holds the page and its workers: VmHWM for the peak, and VmRSS for the present. */
export async function pageMegabytes({ page }: App, field: 'VmHWM' | 'VmRSS' = 'VmHWM'): Promise<number> {
  const renderers = (await processes(page.browser())).filter(({ type }) => type === 'renderer');
  return max(renderers, ({ id }) => megabytesOf(id, field)) ?? Number.NaN;
}

export async function collectGarbage({ page }: App): Promise<void> {
  for (const { client } of page.workers()) await client.send('HeapProfiler.collectGarbage');
  await (await page.createCDPSession()).send('HeapProfiler.collectGarbage');
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds, by the clock and of the thread's own processor time. */
  dur?: number;
  tdur?: number;
  args?: { name?: string };
}

/** The longest main-thread task while `act` runs. */
export async function longestTask({ page }: App, act: () => Promise<unknown>): Promise<number> {
  await page.tracing.start({ categories: ['-*', 'toplevel'] });
  await act();
  const events: TraceEvent[] = JSON.parse(new TextDecoder().decode(await page.tracing.stop())).traceEvents;
  const mains = events.filter(({ args }) => args?.name === 'CrRendererMain');
  const tasks = events.filter(({ pid, tid }) => mains.some((main) => main.pid === pid && main.tid === tid));
  return (max(tasks, (task) => (process.env.BENCH_PROCESSOR_TIME ? task.tdur : task.dur)) ?? Number.NaN) / 1e6;
}
