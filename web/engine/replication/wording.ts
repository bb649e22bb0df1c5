import type { Cite } from '../base/cite.ts';
import { countWhere } from '../base/mapped.ts';
import { counted, formatCount, listed, percent } from '../base/text.ts';
import type { Contest } from './contest.ts';
import type { Replication, StudyResult } from './index.ts';

const CITATIONS = {
  conjunction: 'Benjamini Y, Heller R (2008). Biometrics 64:1215–1222.',
  heterogeneity: 'Higgins JPT, Thompson SG (2002). Stat Med 21:1539–1558.',
};

/** How many genes a study has, and how they came from its features. */
export function describeMatching({ features, genes, matched }: StudyResult, main: StudyResult): string {
  const collapsed =
    genes < features
      ? `Its ${counted(features, 'feature')} stand for ${counted(genes, 'gene')}, each by its brightest feature.`
      : `It has ${counted(genes, 'gene')}.`;
  return matched === genes && genes === main.genes
    ? collapsed
    : `${collapsed} Of those, ${formatCount(matched)} are matched in ${main.name}.`;
}

/** The answer, in a sentence. */
export function describeReplicated({ replicated, studies }: Replication, fdr: number): string {
  const independent = studies.filter(({ isIndependent }) => isIndependent).length;
  if (independent < 2) return 'No gene can be said to replicate, since the studies are not independent.';
  const tested = counted(countWhere(replicated.fdr, Number.isFinite), 'gene');
  const count = countWhere(replicated.fdr, (rate) => rate <= fdr);
  const where = independent === 2 ? 'both studies' : `at least two of the ${independent} studies`;
  const subject =
    count === 0
      ? `None of ${tested} is shown to change`
      : `${formatCount(count)} of ${tested} ${count === 1 ? 'changes' : 'change'}`;
  return `${subject} the same way in ${where}, at an FDR of ${fdr}.`;
}

export function replicationMethods({ studies, isOnePlatform, effectName }: Replication, cite: Cite): string {
  const others = studies
    .slice(1)
    .map(
      ({ name, sentence, isReversed }) =>
        `${name} (${sentence.replace(/;[^;]*$/, '')}${isReversed ? ', with its groups reversed' : ''})`,
    );
  const dependent = studies.flatMap(({ name, isIndependent }) => (isIndependent ? [] : name));
  return [
    `The results were compared with those of ${listed(others, others.length)}. Each study was prepared and fitted on its own.`,
    isOnePlatform
      ? 'Features were matched by their ids.'
      : 'Features were matched by human gene symbol, and a gene with several was given the one with the highest mean.',
    `The effects (${effectName}) and their standard errors were pooled by inverse variance, with fixed effects and with random effects (REML), and heterogeneity is given as I² ${cite(CITATIONS.heterogeneity)}.`,
    `A change in the same direction in at least two studies was tested by partial conjunction with Fisher’s method ${cite(CITATIONS.conjunction)}, and adjusted by the method of Benjamini and Hochberg.`,
    dependent.length > 0 && `That test left out ${listed(dependent)}, for sharing specimens with another study.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeContest({ lengths, methods }: Contest): string {
  const [shortest, longest] = [Math.min(...lengths), Math.max(...lengths)];
  const length = shortest === longest ? formatCount(longest) : `${formatCount(shortest)} to ${formatCount(longest)}`;
  return `Each method’s top ${length} genes in each study were looked for in the others. A gene is confirmed if it goes the same way at p < 0.05, as ${percent(methods[0]?.byChance ?? Number.NaN)} of all genes do. The AUC is for finding the other studies’ strongest genes. Differences of a few points are within chance.`;
}
