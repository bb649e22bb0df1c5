import { formatCount } from '../../../engine/base/text.ts';
import { formatP, formatPercent } from '../../kit/index.ts';
import type { RankingColumn } from '../../state/views.ts';
import { rankRange } from './chart.ts';
import { keptFdr, keptStability } from './state.ts';

function stabilityColumns(): RankingColumn[] {
  const stability = keptStability.value;
  if (!stability) return [];
  const [{ id, name }, top] = [stability.method, formatCount(stability.top)];
  return [
    {
      name: `In ${name} top ${top}`,
      description: `The share of resamples in which ${name} ranks the feature in its top ${top}`,
      values: stability.inTop,
      saved: [{ name: `${id}_in_top_${stability.top}`, values: stability.inTop }],
      format: (share) => `${formatPercent(share, 0)}%`,
      largestFirst: true,
    },
    {
      name: `${name} rank interval`,
      description: `The middle 90% of the feature’s ${name} ranks in the resamples; sorted by the worse end`,
      values: stability.rankHigh,
      saved: [
        { name: `${id}_rank_low`, values: stability.rankLow },
        { name: `${id}_rank_high`, values: stability.rankHigh },
      ],
      format: (_, row) => rankRange(stability, row),
    },
  ];
}

function fdrColumns(): RankingColumn[] {
  const results = Array.from(keptFdr.values()).flatMap((kept) => kept.value ?? []);
  return results.map(({ method, name, fdr, permutations }) => ({
    name: `${name} FDR`,
    description: `The false discovery rate of ${name}, from ${formatCount(permutations)} permutations`,
    values: fdr,
    saved: [{ name: `${method}_fdr`, values: fdr }],
    format: (rate) => formatP(rate),
  }));
}

export const rankingColumns = (): RankingColumn[] => [...stabilityColumns(), ...fdrColumns()];
