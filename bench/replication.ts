// Pooling against metafor, and the memory of many studies open together.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range, sum } from 'd3-array';
import { openCore } from '../web/node/core.ts';
import { Random } from './adaptive/random.ts';
import { beside, type Measure, medianOfRuns, reportedBy, timed, wholeProcess } from './measure.ts';
import type { Row } from './rows.ts';
import { inTemporaryFolder } from './studies.ts';

const GENES = 20_000;
const SAMPLES = 40;
const SHARE_IN_R = 0.02;

export async function pooling(): Promise<Row[]> {
  const [core, random] = [await openCore(), new Random(1)];
  const se = range(5).map(() => range(GENES).map(() => 0.2 * Math.exp(0.3 * random.normal())));
  const effect = se.map((errors) => errors.map((error, gene) => (gene % 3) + Math.hypot(error, 0.2) * random.normal()));
  const studies = effect.map((values, study) => ({
    effect: Float64Array.from(values),
    unscaledSe: Float64Array.from(se[study] ?? []),
    sd: new Float64Array(GENES).fill(1),
    df: new Float64Array(GENES).fill(SAMPLES),
  }));
  const ours = await medianOfRuns(async (): Promise<Measure> => {
    const [seconds, pooled] = await timed(async () => core.poolStudies(studies));
    return { seconds, check: sum(pooled.random.effect.slice(0, SHARE_IN_R * GENES), Math.abs) };
  });
  return inTemporaryFolder(async (folder) => {
    const file = join(folder, 'studies.json');
    writeFileSync(file, JSON.stringify({ effect, se }));
    const r = reportedBy('Rscript', beside('replication.R'), file, String(SHARE_IN_R));
    return [{ work: 'Pooling, fixed and REML; a loop over rma', ours, r, target: { ratio: 50 } }];
  });
}

/** Independent studies, in which the same twentieth of the genes differs. */
export function writeStudies(folder: string, count: number): string[] {
  const random = new Random(2);
  const header = ['id', ...range(SAMPLES).map((sample) => `${sample % 2 ? 'tumour' : 'normal'}_${sample}`)];
  return range(count).map((study) => {
    const value = (gene: number, sample: number) =>
      4 + (gene % 9) + Number(gene % 20 === 0) * (sample % 2) + 0.5 * random.normal();
    const rows = range(GENES).map((gene) => [
      `g${gene}`,
      ...range(SAMPLES).map((sample) => value(gene, sample).toFixed(2)),
    ]);
    const file = join(folder, `study${study + 1}.tsv`);
    writeFileSync(file, [header, ...rows].map((cells) => cells.join('\t')).join('\n'));
    return file;
  });
}

export const manyStudies = (cli: string): Promise<Row[]> =>
  inTemporaryFolder(async (folder) => {
    const files = writeStudies(folder, 20);
    const rows: Row[] = [];
    for (const count of [5, 10, 20]) {
      const ours = await wholeProcess(process.execPath, [cli, 'compare', ...files.slice(0, count)]);
      rows.push({ work: `\`compare\`, ${count} studies`, ours });
    }
    return rows;
  });
