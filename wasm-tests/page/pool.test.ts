import { availableParallelism } from 'node:os';
import { tsvParse } from 'd3-dsv';
import { expect, it } from 'vitest';
import { Session } from '../../web/engine/analysis/session.ts';
import { inputFile } from '../../web/engine/files/input.ts';
import { openCore } from '../../web/node/core.ts';
import { folderWith, foldrank } from '../support/cli.ts';
import { inEachBrowser } from '../support/each-browser.ts';
import { matrix, replicates } from '../support/page-studies.ts';

// Long enough for rank products to repay two workers.
const study = matrix({ samples: replicates(90, 'normal', 'tumour'), features: 6000 });

async function onOneCore() {
  const analysis = await new Session(await openCore(1)).analyse([inputFile(study.name, new Blob([study.content]))]);
  const { score } = await analysis.scores('rp');
  return new Map(analysis.description.ids.map((id, row) => [id, score[row]]));
}

const scoresIn = (rows) => new Map(rows.map((row) => [row.id, Number(row.rp_score)]));
const severalCores = it.skipIf(availableParallelism() < 2);

severalCores('the built command line finds its workers', async () => {
  const { rows } = foldrank(['rank', study.name, '--methods', 'rp'], folderWith({ [study.name]: study.content }));
  expect(scoresIn(rows)).toEqual(await onOneCore());
});

inEachBrowser('the pool', (open) => {
  severalCores('gives the rank products of one core', async () => {
    const app = await open();
    await app.drop(study);
    await app.set('Order by', 'RP');
    await app.page.waitForSelector('[role=grid]');
    const { content } = await app.download('Save Ranking as TSV');
    expect(scoresIn(tsvParse(String(content)))).toEqual(await onOneCore());
  });
});
