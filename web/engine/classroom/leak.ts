// The lesson on choosing genes before cross-validation. It is the one place where that is done, and only to noise.
import type { Discrimination, Matrix, Outcome, RocCurve } from '#core';
import { type Core, withHandles } from '../base/core.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { rocOf } from '../signature/assess.ts';
import { pick } from '../signature/target.ts';
import { parseSimulation, type Simulation } from '../simulate/settings.ts';

const SIZE = 50;
const [FOLDS, REPEATS] = [5, 4];
/** The study has one sample in so many. The others are the new ones. */
const ONE_IN = 6;
const NOISE = { features: 10000, samples: 20, changed: 100, effect: 0, degradation: 0 };

export const LEAK_LESSON = {
  id: 'leak',
  title: 'Can noise make a perfect classifier?',
  claim: 'A classifier that does well in cross-validation will do well in new patients.',
  source: 'many a paper on gene signatures',
  trials: [
    {
      title: 'Choose the genes first',
      question: `No feature differs between these groups. Choose the best ${SIZE} on all the samples, and then cross-validate a classifier of them.`,
      data: NOISE,
      leaks: true,
    },
    {
      title: 'Choose them in each fold',
      question:
        'The same noise and the same classifier, but the genes are chosen again without the samples that are held out.',
      data: NOISE,
      leaks: false,
    },
    {
      title: 'A real difference',
      question: 'Now 100 features truly differ a little. Does the honest way still see that?',
      data: { ...NOISE, effect: 0.2 },
      leaks: false,
    },
  ],
  moral:
    'Choosing genes is training. A sample that helped to choose them is no longer new, whatever is done afterward. ' +
    'Everything that learns must happen inside the folds, as it does under Signature.',
};

export interface LeakResult {
  simulation: Simulation;
  discrimination: Discrimination;
  curves: RocCurve[];
  /** The AUC in samples that took no part at all, and their number. */
  inNewSamples: number;
  newSamples: number;
}

function fit(core: Core, values: Matrix, outcome: Outcome, columns: Uint32Array, rank?: Float64Array) {
  const options = { model: 'dda', sizes: Uint32Array.of(SIZE), alpha: 0, penalty: undefined } as const;
  const [model] = core.fitCandidates(values, outcome, columns, options, rank);
  if (!model) throw new Error('No model was fitted');
  return { rows: model.rows, scores: core.scoreColumns(values, model) };
}

const groupsOf = (size: number): Outcome => ({
  event: new Uint8Array(2 * size).fill(1, size),
  time: undefined,
  patient: Uint32Array.from({ length: 2 * size }, (_, i) => i),
});

export function runLeakTrial(core: Core, index: number, seed: number, task: Task = {}): Promise<LeakResult> {
  const { data, leaks } = LEAK_LESSON.trials[index] ?? { data: NOISE, leaks: false };
  const simulation = parseSimulation({ ...data, seed });
  const [study, everyone] = [groupsOf(data.samples), groupsOf(ONE_IN * data.samples)];
  const seen = everyone.patient.filter((column) => column % ONE_IN === 0);
  return withHandles(async (own) => {
    const values = own(core.simulateValues({ ...simulation, samples: ONE_IN * data.samples }));
    const whole = fit(core, values, everyone, seen);
    const chosenFirst = new Float64Array(data.features).fill(Number.NaN);
    for (const [place, row] of whole.rows.entries()) chosenFirst[row] = place + 1;

    const repeats = Array.from({ length: REPEATS }, () => new Float64Array(seen.length));
    for (const [repeat, heldOutScores] of repeats.entries()) {
      await checkpoint(task, 'Cross-validating', repeat / REPEATS);
      for (const { training, heldOut } of core.drawFolds(study, FOLDS, seed, repeat)) {
        const { scores } = fit(core, values, everyone, pick(seen, training), leaks ? chosenFirst : undefined);
        for (const i of heldOut) heldOutScores[i] = scores[seen[i] ?? 0] ?? 0;
      }
    }
    const unseen = whole.scores.filter((_, column) => column % ONE_IN !== 0);
    return {
      simulation,
      discrimination: core.discrimination(study, repeats, 'held_out'),
      curves: repeats.map((scores) => rocOf(core, study, scores)),
      inNewSamples: core.discrimination(groupsOf(unseen.length / 2), [unseen], 'locked').value,
      newSamples: unseen.length,
    };
  });
}
