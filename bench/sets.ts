// Tests of GO's biological processes on 20,000 genes and 40 samples, beside limma and GSVA.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from 'd3-array';
import type { Analysis } from '../web/engine/analysis/analysis.ts';
import { Session } from '../web/engine/analysis/session.ts';
import type { SetTestId } from '../web/engine/analysis/set-settings.ts';
import { withHandles } from '../web/engine/base/core.ts';
import { runSteps } from '../web/engine/base/steps.ts';
import { geneTable } from '../web/engine/genes/table.ts';
import { testSets } from '../web/engine/sets/index.ts';
import { matchSets } from '../web/engine/sets/match.ts';
import { openCore } from '../web/node/core.ts';
import { openFiles } from '../web/node/files.ts';
import { beside, type Measure, medianOfRuns, reportedBy, timed } from './measure.ts';
import type { Row, Target } from './rows.ts';
import { generateStudy, inTemporaryFolder } from './studies.ts';

const GENES = 20_000;

const WORKS: { test: SetTestId; work: string; inR?: boolean; target?: Target }[] = [
  { test: 'checked', work: 'Gene sets: the default test', target: { seconds: 0.3 } },
  { test: 'camera', work: 'Gene sets: camera', inR: true },
  { test: 'fry', work: 'Gene sets: fry', inR: true, target: { ratio: 10 } },
  { test: 'gsea', work: 'Gene sets: GSEA, 10,000 draws', target: { seconds: 2 } },
  { test: 'ora', work: 'Gene sets: over-representation' },
  { test: 'ssgsea', work: 'Gene sets: ssGSEA', inR: true },
];

/** The very work that R is timed on: the fit counts, and matching the sets does not. */
async function cameraAsInR(analysis: Analysis): Promise<Measure> {
  const { core, prepared, design, question } = analysis;
  const { sets } = await matchSets(analysis, {});
  return medianOfRuns(async () => {
    const [seconds, { p }] = await timed(() =>
      withHandles((own) => {
        const model = own(core.askQuestion(own(core.fitDesign(prepared.values, design, undefined)), question));
        return runSteps(core, core.camera(model, sets, 0.01), {}, '');
      }),
    );
    return { seconds, check: sum(p) };
  });
}

export function benchmarkSets(): Promise<Row[]> {
  return inTemporaryFolder(async (folder) => {
    const core = await openCore();
    const { human } = await geneTable(core);
    const symbols = [...new Set(human.symbol.filter((_, row) => human.coding[row]))].slice(0, GENES);
    const study = generateStudy(folder, 'small', 'plain');
    const [header, ...lines] = readFileSync(study.matrix, 'utf8').split('\n');
    writeFileSync(study.matrix, [header, ...symbols.map((id, i) => lines[i]?.replace(/^[^\t]+/, id))].join('\n'));
    const [session, files] = [new Session(core), await openFiles([study.matrix, study.samples])];
    const analyse = (test: SetTestId, maxSize: number) =>
      session.analyse(files, {
        preparation: { normalise: 'none' },
        sets: { collection: 'go-bp', test, minSize: 1, maxSize },
      });

    // No set is as large as this. A new limit makes each run match the sets to the genes again.
    let limit = 1000;
    const { starts, members } = (await matchSets(await analyse('checked', limit), {})).sets;
    const index = Array.from(starts.subarray(1), (end, set) => members.subarray(starts[set], end).join(' '));
    writeFileSync(join(study.folder, 'sets.txt'), `${index.join('\n')}\n`);

    const rows: Row[] = [];
    for (const { test, work, inR, target } of WORKS) {
      const ours = await medianOfRuns(async (): Promise<Measure> => {
        const analysis = await analyse(test, ++limit);
        const [seconds, { p }] = await timed(() => testSets(analysis));
        return { seconds, check: test === 'ssgsea' ? undefined : sum(p) };
      });
      rows.push({
        work,
        ours,
        target,
        r: inR ? reportedBy('Rscript', beside('run-work.R'), test, study.folder) : undefined,
      });
    }
    const r = rows.find(({ work }) => work.endsWith('camera'))?.r;
    const ours = await cameraAsInR(await analyse('camera', ++limit));
    return [...rows, { work: 'Gene sets: camera, from the matrix with sets matched', ours, r, target: { ratio: 10 } }];
  });
}
