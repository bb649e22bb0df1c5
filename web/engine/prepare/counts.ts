import type { CountOptions, PreparedCounts } from '#core';
import { ProblemError } from '../base/problem.ts';
import { runSteps } from '../base/steps.ts';
import { counted, formatCount, listed, rounded } from '../base/text.ts';
import type { Draft } from './draft.ts';
import type { StepOf } from './recipe.ts';
import { range, were } from './wording.ts';

const run = ({ core, values, task }: Draft, options: CountOptions): Promise<PreparedCounts> =>
  runSteps(core, core.prepareCounts(values, options), task, 'Normalising by TMM');

function requireCounts(draft: Draft, { totals, filter }: PreparedCounts): void {
  const empty = draft.sampleNames.filter((_, column) => !totals[column]);
  if (empty.length === 0) return;
  throw new ProblemError({
    cause: `There are no counts${filter ? ' left after the low-count filter' : ''} in ${listed(empty)}.`,
    remedy: `Exclude ${empty.length === 1 ? 'that sample' : 'those samples'}.`,
  });
}

function recordFilter(draft: Draft, { filter }: PreparedCounts): void {
  if (!filter) return;
  const { kept, leastCpm, leastSamples, leastTotal, seenIn, striking } = filter;
  const rule = `at least ${rounded(leastCpm)} counts per million in ${counted(leastSamples, 'sample')} and ${leastTotal} counts in all`;
  if (kept.length === 0) {
    throw new ProblemError({
      cause: `No feature has ${rule}.`,
      remedy: 'Check that the values are raw counts, or switch the low-count filter off.',
    });
  }
  draft.did(
    `Features were kept if they had ${rule} (the rule of edgeR’s filterByExpr): ` +
      `${formatCount(kept.length)} of ${formatCount(draft.rowCount)} ${were(kept.length)} kept, and ${formatCount(draft.rowCount - kept.length)} left out.`,
  );
  if (striking.length > 0) {
    const { ids, symbols } = draft.dataset;
    const names = Array.from(
      striking,
      (row) => `${symbols?.[row] || ids[row]} (${counted(seenIn[row] ?? 0, 'sample')})`,
    );
    draft.description.notices.push({
      level: 'info',
      kind: 'filtered',
      text: `Filtered out though abundant, because ${counted(leastSamples, 'sample')} must express a feature for it to be tested: ${listed(names, 20)}.`,
      remedies: [{ label: 'Keep features with few counts', set: { 'preparation.countFilter': false } }],
    });
  }
  draft.recordFiltered(kept, { reason: `A feature needs ${rule}.`, seenIn });
  draft.keptRows(kept);
}

export async function learnCounts(draft: Draft, options: CountOptions): Promise<void> {
  const result = await run(draft, options);
  recordFilter(draft, result);
  requireCounts(draft, result);
  const { totals, factors, sizes, recipe } = result;
  // A missing count takes no part in TMM, and nor does a count of 0, which JSON can hold.
  const reference = Array.from(recipe.reference.counts, (count) => count || 0);
  draft.learnt({ step: 'counts', ...recipe, reference, referenceSize: recipe.reference.size });
  draft.description.libraries = { totals, factors };
  draft.counts = { librarySizes: sizes };
  draft.did(
    `Library sizes (${range(totals.map((total) => total / 1e6))} million counts) were normalised by TMM (factors ${range(factors)}), ` +
      'and counts were converted to log2 counts per million with a prior count of 2.',
  );
}

export async function applyCounts(draft: Draft, step: StepOf<'counts'>): Promise<void> {
  const reference = { counts: Float64Array.from(step.reference), size: step.referenceSize };
  requireCounts(draft, await run(draft, { pooledReference: false, recipe: { ...step, reference } }));
}
