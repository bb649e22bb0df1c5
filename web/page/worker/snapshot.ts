import type { Opened } from '../../engine/analysis/session.ts';
import { keyOf } from '../../engine/base/memo.ts';
import type { Snapshot } from './messages.ts';

export function snapshotOf({ study, prepared, analysis, ...plain }: Opened): Snapshot {
  const { order: _, display: __, sets: _sets, signature: _signature, ...bearing } = plain.settings;
  const effect = analysis?.core.modelEffect(analysis.model);
  return {
    ...plain,
    study: study.description,
    prepared: prepared?.description,
    analysis: analysis?.description,
    means: effect && { average: effect.average, meanA: effect.meanA, meanB: effect.meanB },
    keys: {
      dataset: keyOf(study.description.dataset),
      prepared: keyOf(prepared),
      model: keyOf(analysis?.model),
      others: JSON.stringify(analysis?.others.map(keyOf) ?? []),
      results: JSON.stringify([keyOf(prepared), keyOf(analysis?.model), bearing]),
    },
  };
}
