import type { Opened } from '../../engine/analysis/session.ts';
import type { Snapshot } from './messages.ts';

const keys = new WeakMap<object, string>();

/** A stage is named after the revision that first computed it. */
function keyOf(stage: object | undefined, revision: number): string {
  if (!stage) return '';
  const key = keys.get(stage) ?? String(revision);
  keys.set(stage, key);
  return key;
}

export function snapshotOf({ study, prepared, analysis, ...plain }: Opened, revision: number): Snapshot {
  return {
    ...plain,
    study: study.description,
    prepared: prepared?.description,
    analysis: analysis?.description,
    average: analysis?.core.modelFit(analysis.model).average,
    keys: {
      dataset: keyOf(study.description.dataset, revision),
      prepared: keyOf(prepared, revision),
      model: keyOf(analysis?.model, revision),
    },
  };
}
