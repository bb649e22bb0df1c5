// Runs each test of gene sets on an analysis.

import { pairs } from 'd3-array';
import type { GeneSets, SetTest } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import { differing, testedBy } from '../analysis/answer.ts';
import type { SetTestId } from '../analysis/set-settings.ts';
import { withHandles } from '../base/core.ts';
import { keep, keyOf } from '../base/memo.ts';
import { featureNamer } from '../base/named.ts';
import { ProblemError } from '../base/problem.ts';
import { runSteps } from '../base/steps.ts';
import type { Column } from '../base/table.ts';
import type { Task } from '../base/task.ts';
import { counted, formatCount } from '../base/text.ts';
import { scoreBy } from '../methods/run-method.ts';
import { detail, signedScores, strongestFirst } from '../methods/scores.ts';
import { fitModel } from '../model/fit.ts';
import { scoreMatrix } from './sample-scores.ts';

export interface Tested extends SetTest {
  /** Its own results, named as on the command line. */
  columns?: Column[];
  /** How it was run, to follow its name in a sentence. */
  how?: string;
}

const LABEL = 'Testing gene sets';

export const rankingMethod = ({ settings, applicable, description }: Analysis): string =>
  settings.sets.ranking ?? (applicable.includes(description.test) ? description.test : description.order);

/** Signed and finite. A gene with no score lies in the middle, and weighs nothing. */
export async function rankingScores(analysis: Analysis, task: Task): Promise<Float64Array> {
  const id = rankingMethod(analysis);
  const signed = signedScores(await analysis.scores(id, task), analysis.method(id), analysis.description.log2fc);
  return signed.map((score) => score || 0);
}

/** For each feature, its change if it is in the list that is tested for over-representation, and otherwise 0. */
export async function geneList(analysis: Analysis, sets: GeneSets, task: Task) {
  const { settings, description } = analysis;
  const { listSize } = settings.sets;
  const isGene = new Set(sets.features);
  const rule = listSize ? undefined : differing(await testedBy(analysis, task), settings.display);
  const method = analysis.method(rankingMethod(analysis));
  const rows = listSize
    ? strongestFirst((await analysis.scores(method.id, task)).rank)
        .filter((row) => isGene.has(row))
        .slice(0, listSize)
    : sets.features.filter((row) => rule?.includes(row));
  if (rows.length === 0) {
    throw new ProblemError({
      cause: `No gene differs${rule ? ` at ${rule.rule}` : ''}, so there is no list to test.`,
      remedy: 'The default test needs none.',
      remedies: [
        { label: 'Use the default test', set: { 'sets.test': 'checked' } },
        { label: 'Take the top 100 genes', set: { 'sets.listSize': 100 } },
      ],
    });
  }
  const listed = new Float64Array(description.ids.length);
  for (const row of rows) listed[row] = description.log2fc[row] ?? 0;
  const which = rule ? `${counted(rows.length, 'gene')} at ${rule.rule}` : `top ${rows.length} genes by ${method.name}`;
  return { listed, which };
}

export const TESTS: Record<SetTestId, (analysis: Analysis, sets: GeneSets, task: Task) => Promise<Tested>> = {
  async checked({ core, fit, model }, sets, task) {
    const scatter = await keep(fit, ['scatter of sets', keyOf(sets)], task, (bound) =>
      runSteps(core, core.setScatter(model, sets), bound, LABEL),
    );
    return core.checkedCamera(model, sets, scatter);
  },

  async camera({ core, model, settings }, sets, task) {
    const { geneCorrelation } = settings.sets;
    const correlation = geneCorrelation === 'estimate' ? undefined : geneCorrelation;
    const test = await runSteps(core, core.camera(model, sets, correlation), task, LABEL);
    return {
      ...test,
      how: correlation === undefined ? 'with estimated correlations' : `with a correlation of ${correlation}`,
    };
  },

  fry: ({ core, model }, sets, task) => runSteps(core, core.fry(model, sets), task, LABEL),

  async gsea(analysis, sets, task) {
    const { core, settings, description } = analysis;
    const { permutations } = settings.sets;
    const steps = core.gsea(sets, await rankingScores(analysis, task), permutations, settings.seed);
    const { test, es, edgeStarts, edgeGenes } = await runSteps(core, steps, task, LABEL);
    const names = Array.from(sets.features, featureNamer(description));
    const edges = pairs(edgeStarts, (start, end) => Array.from(edgeGenes.subarray(start, end), (gene) => names[gene]));
    return {
      ...test,
      columns: [
        { name: 'es', values: es },
        { name: 'nes', values: test.statistic },
        { name: 'leading_edge', values: edges.map((edge) => edge.join(', ')) },
      ],
      how: `on the ranking by ${analysis.method(rankingMethod(analysis)).name}, with ${formatCount(permutations)} random sets of each size (seed ${settings.seed})`,
    };
  },

  async ora(analysis, sets, task) {
    const { listed, which } = await geneList(analysis, sets, task);
    const { test, hitsUp, hitsDown, pUp, pDown } = analysis.core.overRepresentation(sets, listed);
    const columns = Object.entries({ hits_up: hitsUp, hits_down: hitsDown, p_up: pUp, p_down: pDown });
    return {
      ...test,
      columns: columns.map(([name, values]) => ({ name, values })),
      how: `among the ${which}, the raised and the lowered apart`,
    };
  },

  ssgsea: (analysis, sets, task) =>
    withHandles(async (own) => {
      const { core, design, question, settings, description } = analysis;
      const values = own(await scoreMatrix(analysis, sets, task));
      const model = own(fitModel(core, values, { ...design, correlation: undefined }, question));
      const obstacle = core.methodObstacle(model, description.test);
      if (obstacle) throw new ProblemError({ cause: `The scores cannot be tested. ${obstacle}` });
      const scores = await scoreBy(description.test, { core, model, values, options: settings.options }, task);
      const { score, p = score, fdr = score } = scores;
      const ratios = ['log_hr', 'hr', 'hr_low', 'hr_high'].map((name) => ({
        name,
        values: detail(scores, name) ?? [],
      }));
      const columns = design.followUp ? ratios : [{ name: 'difference', values: core.reportedEstimates(model) }];
      return { statistic: score, p, fdr, columns, ...(design.followUp && { how: 'tested by Cox regression' }) };
    }),
};
