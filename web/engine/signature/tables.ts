import { type Column, type Table, tableOf } from '../base/table.ts';
import type { Assessment } from './assess.ts';
import type { Signature } from './build.ts';

function outcomeColumns({ aim, outcome }: Assessment): Column[] {
  if (aim.kind === 'groups')
    return [{ name: 'group', values: Array.from(outcome.event, (inB) => (inB ? aim.b : aim.a)) }];
  return [
    { name: 'time', values: outcome.time ?? [] },
    { name: 'event', values: outcome.event },
  ];
}

export function scoreTable(scored: Pick<Assessment, 'names' | 'scores' | 'probabilities'>, more: Column[] = []): Table {
  const { names, scores, probabilities } = scored;
  const known = probabilities?.some((chance) => !Number.isNaN(chance))
    ? [{ name: 'probability', values: probabilities }]
    : [];
  return { columns: [{ name: 'sample', values: names }, { name: 'score', values: scores }, ...known, ...more] };
}

export function performanceTable(
  { aim, origin, discrimination, patients, outcome, added }: Assessment,
  size: number,
): Table {
  const cells = {
    [`${origin === 'held_out' ? 'cv_' : ''}${aim.kind === 'time' ? 'c' : 'auc'}`]: discrimination.value,
    low: discrimination.low,
    high: discrimination.high,
    size,
    patients,
    [aim.kind === 'time' ? 'events' : 'in_b']: outcome.event.filter(Boolean).length,
    ...(added && { adjusted_ratio: added.ratio, adjusted_p: added.p }),
  };
  return { columns: Object.entries(cells).map(([name, cell]) => ({ name, values: [cell] })) };
}

function featureTable(features: Signature['features']): Table {
  const fields = ['id', 'symbol', 'weight', 'coefficient', 'chosen'] as const;
  const shown = fields.filter((field) => features.some((feature) => feature[field] !== undefined));
  return tableOf(
    features,
    shown.map((field) => [field, (feature) => feature[field]]),
  );
}

export const SIGNATURE_TABLES = {
  samples: ({ assessment }) => scoreTable(assessment, outcomeColumns(assessment)),
  summary: ({ assessment, locked }) => performanceTable(assessment, locked.features.length),
  features: ({ features, locked }) => featureTable(features.slice(0, locked.features.length)),
  chosen: ({ features }) => featureTable(features.toSorted((a, b) => b.chosen - a.chosen)),
  sizes: ({ bySize, assessment }) =>
    tableOf(bySize, [
      ['size', (row) => row.size || undefined],
      [assessment.aim.kind === 'time' ? 'cv_c' : 'cv_auc', (row) => row.value],
      ['low', (row) => row.low],
      ['high', (row) => row.high],
    ]),
} satisfies Record<string, (signature: Signature) => Table>;
