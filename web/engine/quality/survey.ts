import type { Matrix, PrincipalComponent, SampleBox, SampleCorrelations } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import { type Core, withHandles } from '../base/core.ts';
import { keep } from '../base/memo.ts';
import { ProblemError } from '../base/problem.ts';
import { runSteps } from '../base/steps.ts';
import { subtask, type Task } from '../base/task.ts';
import { formatCount } from '../base/text.ts';
import type { Prepared } from '../prepare/prepared.ts';
import { joined, Slicer } from '../prepare/slices.ts';
import { adjustedRows } from './adjusted.ts';

/** Past this, samples are compared on evenly spaced features: the most variable would misstate a distribution. */
const MOST_CELLS = 4_000_000;
const MOST_VARIABLE = 2000;
const COMPONENTS = 6;
/** Correlations and dendrograms take memory by the square of this. */
const MOST_SAMPLES = 4000;

/** What the prepared values say about the samples, whatever their labels. Plain data, by prepared column. */
export interface Survey {
  /** How many features there are, and how many lie behind the boxes and correlations, and the components. */
  features: { all: number; surveyed: number; variable: number };
  distributions: SampleBox[];
  /** Of relative log expression. */
  relative: SampleBox[];
  correlations: SampleCorrelations;
  components: PrincipalComponent[];
}

export function requireComparable(samples: number, what: string): void {
  if (samples <= MOST_SAMPLES) return;
  throw new ProblemError({
    cause: `${what} compares every pair of samples, and stops at ${formatCount(MOST_SAMPLES)}; there are ${formatCount(samples)}.`,
    remedy: 'The rankings are not affected.',
  });
}

async function variableRows(core: Core, values: Matrix, task: Task): Promise<Uint32Array> {
  const slices = new Slicer(core, values, task);
  const variances = await slices.rows('Finding variable features', (part) => core.rowVariances(values, part));
  return core.mostVariable(joined(variances), MOST_VARIABLE);
}

async function surveyAfresh(core: Core, { values, description }: Prepared, task: Task): Promise<Survey> {
  const [all, samples] = [description.features.length, description.samples.length];
  requireComparable(samples, 'Quality control');
  const variable = await variableRows(core, values, subtask(task, 0, 0.2));
  const components = await withHandles((own) => {
    const steps = core.principalComponents(own(core.copyRows(values, variable)), COMPONENTS);
    return runSteps(core, steps, subtask(task, 0.2, 0.35), 'Finding principal components');
  });
  const steps = core.surveySamples(values, Math.floor(MOST_CELLS / samples));
  const { features, boxes, correlations } = await runSteps(core, steps, subtask(task, 0.35, 1), 'Comparing samples');
  return { features: { all, surveyed: features, variable: variable.length }, ...boxes, correlations, components };
}

/** The components of the survey's own features, once what the design allows for is taken out. */
export function adjustedComponents(analysis: Analysis, task: Task = {}): Promise<PrincipalComponent[]> {
  const { core, fit, prepared } = analysis;
  return keep(fit, ['adjusted components'], task, (bound) =>
    withHandles(async (own) => {
      const rows = await variableRows(core, prepared.values, subtask(bound, 0, 0.3));
      const values = own(await adjustedRows(analysis, rows, subtask(bound, 0.3, 0.6)));
      return runSteps(
        core,
        core.principalComponents(values, COMPONENTS),
        subtask(bound, 0.6, 1),
        'Finding principal components',
      );
    }),
  );
}

/** Computed once for a prepared matrix, and shared: copy its arrays, never transfer or change them. */
export const surveySamples = (core: Core, prepared: Prepared, task: Task = {}): Promise<Survey> =>
  keep(prepared, ['survey'], task, (bound) => surveyAfresh(core, prepared, bound));
