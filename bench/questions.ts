// Many comparisons, many levels and subjects, from a matrix in memory to the moderated t's table for each comparison.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { range, sum } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';
import type { Design, Factor } from '#core';
import { parseSettings } from '../web/engine/analysis/settings.ts';
import { withHandles } from '../web/engine/base/core.ts';
import { TEST_METHOD } from '../web/engine/methods/table.ts';
import { difference } from '../web/engine/model/fit.ts';
import { everyPair } from '../web/engine/model/questions.ts';
import { openCore } from '../web/node/core.ts';
import { beside, type Measure, medianOfRuns, reportedBy, timed } from './measure.ts';
import type { Row } from './rows.ts';
import { inTemporaryFolder } from './studies.ts';

const FEATURES = 20_000;

interface Job {
  samples: number;
  groups: number;
  comparisons: number;
  /** The number of levels of each further factor. */
  batches?: number[];
  subjects?: number;
  missing?: number;
}

function studyOf({ samples, groups, comparisons, batches = [], subjects, missing = 0 }: Job) {
  const random = randomLcg(1);
  const normal = randomNormal.source(random)();
  const factor = (count: number, codeOf: (column: number) => number): Factor => ({
    name: `${count} levels`,
    levels: range(count).map(String),
    codes: Int32Array.from(range(samples), codeOf),
  });
  const subject = subjects ? factor(subjects, (column) => column % subjects) : undefined;
  const design: Design = {
    group: factor(groups, (column) => column % groups),
    batches: batches.map((count) => factor(count, (column) => (column < count ? column : random() * count))),
    covariates: [],
    subject,
  };
  const cells = new Float64Array(FEATURES * samples);
  for (let row = 0; row < FEATURES; row++) {
    const [sd, own] = [0.3 * Math.exp(0.4 * normal()), range(subjects ?? 0).map(normal)];
    for (let column = 0; column < samples; column++)
      cells[row * samples + column] =
        random() < missing ? Number.NaN : 8 + sd * (normal() + (own[subject?.codes[column] ?? -1] ?? 0));
  }
  const questions = everyPair(range(groups))
    .slice(0, comparisons)
    .map(([a, b]) => difference(design, a, b));
  return { cells, design, questions };
}

/** R does `share` of the features, and none when that is 0. */
async function measure(job: Job, share: number): Promise<Pick<Row, 'ours' | 'r'>> {
  const { cells, design, questions } = studyOf(job);
  const core = await openCore();
  const { options } = parseSettings();
  const values = core.matrixFromRows(cells, job.samples);
  const ours = await medianOfRuns(async (): Promise<Measure> => {
    const [seconds, scores] = await timed(() =>
      withHandles((own) => {
        const fit = own(core.fitDesign(values, design, undefined));
        const models = questions.map((question) => own(core.askQuestion(fit, question)));
        return models.map((model) => core.scoreMethod(model, TEST_METHOD, options).score);
      }),
    );
    return { seconds, check: sum(scores, (score) => sum(score, Math.abs)), megabytes: core.memoryUse().reserved / 1e6 };
  });
  if (share === 0) return { ours };
  const codesOf = (factor?: Factor) => factor && Array.from(factor.codes);
  const forR = {
    ...{ features: FEATURES, share, group: codesOf(design.group), subject: codesOf(design.subject) },
    batches: Object.fromEntries(design.batches.map((batch, i) => [`batch${i}`, codesOf(batch)])),
    contrasts: questions.map(({ contrasts }) => Array.from(contrasts[0] ?? [])),
  };
  const r = await inTemporaryFolder(async (folder) => {
    writeFileSync(join(folder, 'values'), cells.subarray(0, Math.round(FEATURES * share) * job.samples));
    writeFileSync(join(folder, 'job.json'), JSON.stringify(forR));
    return reportedBy('Rscript', beside('questions.R'), folder);
  });
  return { ours, r };
}

export async function benchmarkQuestions(): Promise<Row[]> {
  const five = { samples: 100, groups: 5, batches: [4] };
  const plates = { samples: 1000, groups: 2, comparisons: 1, batches: [50, 100] };
  const fifty = { samples: 500, groups: 50, comparisons: 100, batches: [10] };
  const one = await measure({ ...five, comparisons: 1 }, 1);
  const ten = await measure({ ...five, comparisons: 10 }, 1);
  const rows: [work: string, job: Job, share: number, ratio?: number][] = [
    ['Ten comparisons, one cell in fifty missing', { ...five, comparisons: 10, missing: 0.02 }, 0.1, 10],
    ['100 comparisons of 50 groups, 500 samples', fifty, 1],
    ['The same, one cell in fifty missing', { ...fifty, missing: 0.02 }, 0],
    ['50 batches and 100 plates, 1,000 samples', plates, 0.1],
    ['The same, one cell in fifty missing', { ...plates, missing: 0.02 }, 0.002],
    ['Mixed model: 20 subjects, 60 samples', { samples: 60, groups: 2, comparisons: 1, subjects: 20 }, 0.05, 20],
  ];
  const results: Row[] = [
    { work: 'One comparison of 5 groups in 4 batches, 100 samples', ...one },
    { work: 'Ten comparisons', ...ten, target: { ratio: 10, seconds: 2 * one.ours.seconds } },
  ];
  for (const [work, job, share, ratio] of rows)
    results.push({ work, ...(await measure(job, share)), target: ratio ? { ratio } : undefined });
  return results;
}
