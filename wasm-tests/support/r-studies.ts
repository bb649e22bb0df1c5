// A study here is { values: rows, sheet: { group, … }, a, b } and optionally pair, batches, covariates, sizes.

import { settingsSchema } from '../../web/engine/analysis/settings.ts';
import { withHandles } from '../../web/engine/base/core.ts';
import { difference } from '../../web/engine/model/fit.ts';
import { openCore } from '../../web/node/core.ts';

export const core = await openCore();
export const defaults = settingsSchema.parse({}).options;

/** JSON writes a missing number as null. */
export const withNaN = (values) => values.map((value) => value ?? Number.NaN);

function factor(name, cells) {
  const levels = [...new Set(cells)].filter((cell) => cell !== null);
  return { name, levels, codes: Int32Array.from(cells, (cell) => levels.indexOf(cell)) };
}

function designOf({ sheet, pair, batches = [], covariates = [] }) {
  const group = factor('group', sheet.group);
  return {
    group,
    pair: pair && factor(pair, sheet[pair]),
    batches: [batches].flat().map((name) => factor(name, sheet[name])),
    covariates: [covariates].flat().map((name) => ({ name, values: Float64Array.from(withNaN(sheet[name])) })),
  };
}

export function withModel(study, work) {
  return withHandles((own) => {
    const matrixOf = (rows) => own(core.matrixFromRows(Float64Array.from(withNaN(rows.flat())), rows[0].length));
    const values = matrixOf(study.values);
    const sizes = study.sizes && Float64Array.from(study.sizes);
    if (sizes) core.logCpm(values, { first: 0, count: study.values.length }, sizes);
    const design = designOf(study);
    const [a, b] = [study.a ?? 'A', study.b ?? 'B'].map((name) => design.group.levels.indexOf(name));
    return work(own(core.askQuestion(own(core.fitDesign(values, design, sizes)), difference(design, a, b))));
  });
}

export const score = (study, id) => withModel(study, (model) => core.scoreMethod(model, id, defaults));

export const column = (scores, name) => scores[name] ?? scores.details.find((each) => each.name === name).values;
