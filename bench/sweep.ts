// Every kind of analysis on one study, and on others that are ten times as large in one direction. Nothing is tuned
// to these studies. The targets are that no time grows faster than its job, and that the page never freezes.
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount } from '../web/engine/base/text.ts';
import type { Measure } from './measure.ts';
import type { Row } from './rows.ts';
import type { Direction, Job } from './sweep-jobs.ts';
import { byCommand, inLibrary, inPage, type Run } from './sweep-routes.ts';
import { type Shape, sweepStudy } from './sweep-studies.ts';

const USUAL = { features: 6000, samples: 60, groups: 3, levels: 3, sets: 400 };
/** For the cache, and the noise of a single run. */
const ALLOWANCE = 2;

interface Route {
  name: string;
  applies(job: Job): unknown;
  measure(run: Run, cli: string): Promise<Measure & { longestTask?: number }>;
  /** The library has the same work on every kind of values, so the other routes take one. */
  hasAllValues?: boolean;
}

export const ROUTES: Route[] = [
  { name: 'library', applies: ({ work }) => work, measure: inLibrary, hasAllValues: true },
  { name: 'command', applies: ({ command }) => command, measure: byCommand },
  { name: 'page', applies: ({ clicks }) => clicks, measure: inPage },
];

/** The usual shape, and then each that is ten times another. So many groups or levels need the more samples. */
function shapesOf({ grows, features = USUAL.features }: Job, values: Shape['values']) {
  const usual = { ...USUAL, features, values };
  const directions = Object.keys({ features: 1, samples: 1, ...grows }) as Direction[];
  const larger = directions.map((from) => {
    const smaller = { ...usual, samples: usual.samples * (from === 'groups' || from === 'levels' ? 10 : 1) };
    return { from, smaller, shape: { ...smaller, [from]: 10 * usual[from] } };
  });
  return [{ shape: usual, from: undefined, smaller: undefined }, ...larger];
}

/** Studies are kept in `folder`, for other jobs to use. */
export async function sweep(cli: string, job: Job, folder: string, routes = ROUTES): Promise<Row[]> {
  const rows: Row[] = [];
  const { values: kinds = ['complete', 'missing'], grows } = job;
  for (const { name, measure, hasAllValues } of routes.filter(({ applies }) => applies(job))) {
    const times = new Map<string, number>();
    const chosen = hasAllValues ? kinds : kinds.slice(-1);
    for (const { shape, from, smaller } of chosen.flatMap((values) => shapesOf(job, values))) {
      const study = (seed: number) => sweepStudy(folder, shape, job, seed);
      await study(1);
      const scratch = mkdtempSync(join(folder, 'run-'));
      const ours = await measure({ job, study, scratch }, cli).finally(() => rmSync(scratch, { recursive: true }));
      times.set(JSON.stringify(shape), ours.seconds);
      const before = times.get(JSON.stringify(smaller));
      const size = from ? `${formatCount(shape[from])} ${from}` : 'the usual size';
      const work = `${job.name}, ${name}: ${shape.values}, ${size}`;
      const target = from && before ? { seconds: ALLOWANCE * before * 10 ** (grows?.[from] ?? 1) } : undefined;
      rows.push({ work, ours, target });
      if (ours.longestTask)
        rows.push({ work: '… its longest task', ours: { seconds: ours.longestTask }, target: { seconds: 0.1 } });
    }
  }
  return rows;
}

export const studyOf = ({ features = USUAL.features }: Job): string => `${formatCount(features)} × ${USUAL.samples}`;
