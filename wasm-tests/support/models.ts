// Small studies built straight on the core, so that these tests depend on no reader.

import { randomLcg, randomNormal } from 'd3-random';
import { settingsSchema } from '../../web/engine/analysis/settings.ts';
import { difference, fitModel } from '../../web/engine/model/fit.ts';
import { openCore } from '../../web/node/core.ts';
import { readTsv } from './tables.ts';

export const core = await openCore();
export const options = (given = {}) => settingsSchema.parse({ options: given }).options;

/** One character or item for each column, such as "AABB"; "." takes no part. */
function factor(name, labels) {
  const levels = [...new Set(labels)].filter((level) => level !== '.').sort();
  return { name, levels, codes: Int32Array.from(labels, (label) => levels.indexOf(label)) };
}

export const design = (groups, { pair, batch, covariate, a = 0, b = 1 } = {}) => ({
  group: factor('group', groups),
  a,
  b,
  pair: pair && factor('patient', pair),
  batches: batch ? [factor('batch', batch)] : [],
  covariates: covariate ? [{ name: 'age', values: Float64Array.from(covariate) }] : [],
});

export const matrixOf = (rows) => core.matrixFromRows(Float64Array.from(rows.flat()), rows[0].length);

function withModel(rows, studyDesign, use) {
  const matrix = matrixOf(rows);
  const model = fitModel(core, matrix, studyDesign, difference(studyDesign, studyDesign.a, studyDesign.b));
  try {
    return use(model);
  } finally {
    model.delete();
    matrix.delete();
  }
}

export const applies = (id, rows, studyDesign) =>
  withModel(rows, studyDesign, (model) => !core.methodObstacle(model, id));

/** The scores, with the details and parameters by name. */
export function score(id, rows, studyDesign, given) {
  const scores = withModel(rows, studyDesign, (model) => core.scoreMethod(model, id, options(given)));
  return {
    ...scores,
    details: Object.fromEntries(scores.details.map(({ name, values }) => [name, values])),
    parameters: Object.fromEntries(scores.parameters.map(({ name, value }) => [name, value])),
  };
}

export const readRows = (path, skip = 0) => {
  const table = readTsv(path);
  const columns = table.columns.slice(skip);
  return table.map((row) => columns.map((column) => Number(row[column])));
};

/** `cell(feature, column, normal)` for every cell, where `normal()` draws from a seeded stream. */
export function simulate(features, columns, seed, cell = (feature, _, normal) => 4 + (feature % 97) / 12 + normal()) {
  const normal = randomNormal.source(randomLcg(seed))();
  return Array.from({ length: features }, (_, i) => Array.from({ length: columns }, (_, j) => cell(i, j, normal)));
}
