// From twelve generated CEL files of the size of HG-Focus to a matrix, the CDF included, beside Bioconductor's affy.
import { mean } from 'd3-array';
import { makeChip } from '../wasm-tests/support/affy/chip.ts';
import { writeArrayStudy } from '../wasm-tests/support/affy/study.ts';
import { parseSettings } from '../web/engine/analysis/settings.ts';
import { withHandles } from '../web/engine/base/core.ts';
import { readStudy } from '../web/engine/infer/open-study.ts';
import { openCore } from '../web/node/core.ts';
import { openFiles } from '../web/node/files.ts';
import { beside, type Measure, reportedBy, timed } from './measure.ts';
import type { Row } from './rows.ts';
import { inTemporaryFolder } from './studies.ts';

const ARRAYS = 12;
const TARGETS = [
  ['rma', 5],
  ['mas5', 25],
] as const;

/** One run with no warming up, in a new instance of the core. */
async function inEngine(preprocess: 'rma' | 'mas5', paths: string[]): Promise<Measure> {
  const core = await openCore();
  const { reading } = parseSettings({ reading: { preprocess } });
  return withHandles(async (own) => {
    const [seconds, values] = await timed(async () => {
      const study = own(await readStudy(core, await openFiles(paths), reading, {}));
      return own(await study.takeValues({}));
    });
    return { seconds, check: mean(core.matrixRows(values, 0, core.matrixRowCount(values))) };
  });
}

export const benchmarkAffy = (): Promise<Row[]> =>
  inTemporaryFolder(async (folder) => {
    const { cdf, cels } = writeArrayStudy(folder, makeChip({ columns: 448, rows: 448, sets: 8793 }), ARRAYS);
    const rows: Row[] = [];
    for (const [method, ratio] of TARGETS) {
      rows.push({
        work: `${ARRAYS} CEL files to a matrix, by ${method.toUpperCase()}`,
        ours: await inEngine(method, [cdf, ...cels]),
        r: reportedBy('Rscript', beside('affy.R'), method, cdf, ...cels),
        target: { ratio },
      });
    }
    return rows;
  });
