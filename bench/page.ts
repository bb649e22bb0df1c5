// What a user of the page waits for, in Chromium.
import { setTimeout } from 'node:timers/promises';
import { range, sort } from 'd3-array';
import type { App } from '../wasm-tests/support/browser.ts';
import { type Measure, medianOfRuns } from './measure.ts';
import type { Row, Target } from './rows.ts';
import type { StudyFiles } from './studies.ts';
import { AT_REST, choose, collectGarbage, longestTask, pageMegabytes, RANKED, secondsUntil, withPage } from './tab.ts';

const firstPaint = ({ page }: App): Promise<number> =>
  page.evaluate(() => (performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? Number.NaN) / 1000);

export async function opening(): Promise<Row[]> {
  const open = () => withPage(async (app) => ({ seconds: await firstPaint(app), megabytes: await pageMegabytes(app) }));
  return [{ work: 'Opening the page', ours: await medianOfRuns(open), target: { seconds: 1 } }];
}

export async function firstExample(): Promise<Row[]> {
  const open = () =>
    withPage(async (app) => {
      const loading = await firstPaint(app);
      const drawn = `${AT_REST}:has(.figure svg)`;
      const seconds = await secondsUntil(app, 'click', drawn, () => app.click('Golden Spike'));
      return { seconds: loading + seconds, megabytes: await pageMegabytes(app) };
    });
  return [{ work: 'Opening the page, then every ROC curve', ours: await medianOfRuns(open), target: { seconds: 1 } }];
}

/** About as long as it takes to find a file. The page's worker warms up meanwhile. */
const CHOOSING_MS = 2000;

/** The matrix alone has no groups, so the page stops once it has read it, checked it and shown it. */
export const reading = ({ matrix }: StudyFiles): Promise<Measure> =>
  withPage(async (app) => {
    await setTimeout(CHOOSING_MS);
    return {
      seconds: await secondsUntil(app, 'change', AT_REST, () => choose(app, matrix)),
      megabytes: await pageMegabytes(app),
    };
  });

/** Until the page enters `state`, with the peak of its memory by then. It has come to rest when this returns. */
async function until(app: App, state: string, act: () => Promise<unknown>): Promise<Measure> {
  let megabytes = 0;
  const weigh = async (): Promise<void> => {
    await app.page.waitForSelector(state);
    megabytes = await pageMegabytes(app);
  };
  const seconds = await secondsUntil(app, 'change', state, () => Promise.all([weigh(), act()]));
  return { seconds, megabytes };
}

const rank = (app: App, { matrix, samples }: StudyFiles): Promise<Measure> =>
  until(app, RANKED, () => choose(app, matrix, samples));

const ANSWERED = 'body:has([aria-label="The answer"])';

/** The times to the answer in words, to the table, and to the last method. */
const drop = (study: StudyFiles, wait: number): Promise<Measure[]> =>
  withPage(async (app) => {
    await setTimeout(wait);
    const stages: Measure[] = [];
    const seconds = await secondsUntil(app, 'change', AT_REST, async () => {
      stages.unshift(await until(app, ANSWERED, async () => stages.push(await rank(app, study))));
    });
    return [...stages, { seconds, megabytes: await pageMegabytes(app) }];
  });

/** The targets are those of the answer, and of the table. */
export async function dropToRanking(study: StudyFiles, targets: (Target | undefined)[]): Promise<Row[]> {
  const runs: Measure[][] = [];
  for (const _ of range(3)) runs.push(await drop(study, CHOOSING_MS));
  const [atOnce] = await drop(study, 0);
  const middle = (stage: number) =>
    sort(
      runs.flatMap((run) => run[stage] ?? []),
      ({ seconds }) => seconds,
    )[1];
  const stages = ['Drop to first answer', '… and to the ranking', '… and to the other methods'];
  return [
    ...stages.map((work, stage) => ({ work, ours: middle(stage) })),
    { work: 'First answer, as the page opens', ours: atOnce },
  ].flatMap(({ work, ours }, stage) => (ours ? { work, ours, target: targets[stage] } : []));
}

async function hover(app: App): Promise<void> {
  for (const figure of await app.page.$$('.figure')) {
    await figure.scrollIntoView();
    const box = await figure.boundingBox();
    if (!box) continue;
    await app.page.mouse.move(box.x, box.y + box.height);
    await app.page.mouse.move(box.x + box.width, box.y, { steps: 20 });
  }
  await app.idle();
}

const ACTIONS: Record<string, (app: App) => Promise<void>> = {
  async 'sorting, searching and hovering'(app) {
    for (const heading of ['log2 FC', 'log2 FC', 'Feature']) await app.click(heading);
    for (const query of ['2', '21', '2100', '']) await app.set('Search', query);
    await hover(app);
  },
  async 'changing settings'(app) {
    await app.set('Order by', 'WAD');
    await app.set('Show', 'Those that differ');
    await app.click('Method options');
    await app.click('Robust to outlying variances');
  },
  async Quality(app) {
    await app.click('Quality');
    await hover(app);
  },
  async 'Heat map'(app) {
    await app.click('Heat map');
    await app.set('Features', 'Top 500');
    await hover(app);
  },
  async 'saving it'(app) {
    for (const format of ['SVG', 'PNG', 'PDF']) await app.click(`Save Heat map as ${format}`);
  },
};

export const longestTasks = (study: StudyFiles): Promise<Row[]> =>
  withPage(async (app) => {
    const rows: Row[] = [];
    for (const [name, act] of Object.entries({ loading: (tab: App) => rank(tab, study), ...ACTIONS })) {
      const seconds = await longestTask(app, () => act(app));
      rows.push({ work: `Longest task: ${name}`, ours: { seconds }, target: { seconds: 0.1 } });
    }
    return rows;
  });

/** Memory here is what the page holds after a collection, not its peak. */
export const fiftyLoads = (study: StudyFiles): Promise<Row[]> =>
  withPage(async (app) => {
    const rows: Row[] = [];
    for (const load of range(1, 51)) {
      const { seconds } = await rank(app, study);
      await app.click('foldrank');
      if (load !== 10 && load !== 50) continue;
      await collectGarbage(app);
      const ours = { seconds, megabytes: await pageMegabytes(app, 'VmRSS') };
      const before = rows[0]?.ours.megabytes;
      rows.push({ work: `Load ${load} in one tab`, ours, target: before ? { megabytes: 1.1 * before } : undefined });
    }
    return rows;
  });
