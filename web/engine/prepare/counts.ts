import { ProblemError } from '../base/problem.ts';
import { counted, formatCount, listed, rounded } from '../base/text.ts';
import type { Draft } from './draft.ts';
import { joined } from './slices.ts';
import { range, were } from './wording.ts';

function libraryTotals(draft: Draft, lack: string): Float64Array {
  const totals = draft.core.librarySizes(draft.values);
  const empty = draft.sampleNames.filter((_, column) => !totals[column]);
  if (empty.length === 0) return totals;
  throw new ProblemError({
    cause: `There are ${lack} in ${listed(empty)}.`,
    remedy: `Exclude ${empty.length === 1 ? 'that sample' : 'those samples'}.`,
  });
}

function filterLowCounts(draft: Draft, totals: Float64Array, smallestGroup: number): void {
  const { kept, leastCpm, leastSamples, leastTotal } = draft.core.filterLowCounts(draft.values, totals, smallestGroup);
  const rule = `at least ${rounded(leastCpm)} counts per million in ${counted(leastSamples, 'sample')} and ${leastTotal} counts in all`;
  if (kept.length === 0) {
    throw new ProblemError({
      cause: `No feature has ${rule}.`,
      remedy: 'Check that the values are raw counts, or switch the low-count filter off.',
    });
  }
  const dropped = draft.rowCount - kept.length;
  draft.did(
    `Features were kept if they had ${rule} (the rule of edgeR’s filterByExpr): ` +
      `${formatCount(kept.length)} of ${formatCount(draft.rowCount)} ${were(kept.length)} kept, and ${formatCount(dropped)} left out.`,
  );
  draft.keepRows(kept);
}

async function tmmFactors({ core, values, slices }: Draft, totals: Float64Array): Promise<Float64Array> {
  const rows = core.countedRows(values);
  const quartiles = await slices.columns('Comparing libraries', (part) => core.upperQuartiles(values, part, rows));
  const reference = core.tmmReference(values, totals, joined(quartiles));
  const ratios = await slices.columns('Normalising by TMM', (part) =>
    core.tmmLogRatios(values, part, totals, reference),
  );
  return core.tmmFactors(joined(ratios));
}

/** Filter, TMM and log-CPM. `smallestGroup` is unset when the filter is off. */
export async function prepareCounts(draft: Draft, smallestGroup: number | undefined): Promise<void> {
  const { core, values } = draft;
  let totals = libraryTotals(draft, 'no counts');
  if (smallestGroup !== undefined) {
    filterLowCounts(draft, totals, smallestGroup);
    totals = libraryTotals(draft, 'no counts left after the low-count filter');
  }
  const factors = await tmmFactors(draft, totals);
  const librarySizes = totals.map((total, column) => total * (factors[column] ?? 1));
  draft.description.libraries = { totals, factors };
  draft.counts = { librarySizes };
  await draft.slices.rows('Taking logarithms', (rows) => core.logCpm(values, rows, librarySizes));
  draft.did(
    `Library sizes (${range(totals.map((total) => total / 1e6))} million counts) were normalised by TMM (factors ${range(factors)}), ` +
      'and counts were converted to log2 counts per million with a prior count of 2.',
  );
}
