import type { Design, Matrix, Model, Question } from '#core';
import type { Core } from '../base/core.ts';

/** B − A, for two of the design's groups. */
export function difference({ group }: Design, a = 0, b = 1): Question {
  return { contrasts: [Float64Array.from(group.levels, (_, level) => Number(level === b) - Number(level === a))] };
}

/** For a fit that is asked only one question. The model keeps the fit for as long as it needs it. */
export function fitModel(core: Core, values: Matrix, design: Design, question = difference(design)): Model {
  const fit = core.fitDesign(values, design, undefined);
  try {
    return core.askQuestion(fit, question);
  } finally {
    fit.delete();
  }
}
