import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Session } from '../../web/engine/analysis/session.ts';
import { type Core, withHandles } from '../../web/engine/base/core.ts';
import { ProblemError } from '../../web/engine/base/problem.ts';
import { openFiles } from '../../web/node/files.ts';
import type { Groups, Samples, Trial } from './trial.ts';

export interface Sample {
  /** Its name and its cells, joined by tabs. */
  line: string;
  cells: Record<string, string | undefined>;
  values: Float64Array;
}

/** GSE781's sheet calls these tumours. They are normal kidney (model-labelled: high UMOD, low CA9). */
const MISLABELLED_NORMALS = ['GSM12283', 'GSM12300', 'GSM12444'];

/** A study as the product prepares it, but never normalised again, since that would join a draw to its judges. */
export interface Cohort {
  ids: string[];
  symbols: string[];
  labels: Int32Array;
  columns: Sample[];
  /** The samples whose name and sheet cells, joined by tabs, match. */
  samples(pattern: RegExp): Samples;
}

export async function readCohort(core: Core, paths: string[], scale?: 'log2'): Promise<Cohort> {
  const files = await openFiles(paths);
  return withHandles(async (own) => {
    const { study, prepared, blocked } = await own(new Session(core)).open(files, {
      reading: { scale },
      preparation: { normalise: 'none' },
    });
    const { dataset, sheet, truth } = study.description;
    if (!dataset || !prepared) throw new ProblemError(blocked ?? { cause: `${paths[0]} holds no matrix.` });
    const { features, samples } = prepared.description;
    const columns = Array.from(samples, (sample, column): Sample => {
      const name = dataset.samples[sample] ?? '';
      const cells = Object.fromEntries(sheet.map((each) => [each.name, each.values[sample] ?? undefined]));
      if (cells.group && MISLABELLED_NORMALS.includes(name)) cells.group = 'normal';
      const line = [name, ...Object.values(cells)].join('\t');
      return { line, cells, values: core.matrixColumn(prepared.values, column) };
    });
    return {
      ids: Array.from(features, (row) => dataset.ids[row] ?? ''),
      symbols: Array.from(features, (row) => dataset.symbols?.[row] ?? ''),
      labels: Int32Array.from(features, (row) => truth?.[row] ?? -1),
      columns,
      samples(pattern) {
        const found = columns.filter(({ line }) => pattern.test(line)).map(({ values }) => values);
        if (found.length === 0) throw new Error(`No sample of ${paths[0]} matches ${pattern}`);
        return found;
      },
    };
  });
}

export const groupsOf = (cohort: Cohort, a: RegExp, b: RegExp): Groups => ({
  a: cohort.samples(a),
  b: cohort.samples(b),
});

/** The sets of the reference data's benchmark folder, by name. */
export async function* benchmarkSets(core: Core, data: string): AsyncGenerator<[string, Trial]> {
  for (const name of readdirSync(join(data, 'benchmark')).sort()) {
    const cohort = await readCohort(core, [join(data, 'benchmark', name)]);
    yield [name, { ...groupsOf(cohort, /\tA$/, /\tB$/), labels: cohort.labels }];
  }
}
