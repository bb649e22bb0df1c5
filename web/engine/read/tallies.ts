// Rows of a matrix that sum up its features, and are none themselves.

/** HTSeq and STAR add rows for the reads that belong to no gene. */
const UNASSIGNED =
  /^(__)?(no_feature|ambiguous|too_low_aQual|not_aligned|alignment_not_unique)$|^N_(unmapped|multimapping|noFeature|ambiguous)$/;
/** Wherever they stand. */
const TOTAL =
  /^(MissingGeneID|(Grand )?(Totals?|TOTAL|total)|[Ll]ibrary[ ._][Ss]ize|[Tt]otal[ ._]([Cc]ounts|[Rr]eads))$/;
const TALLY = new RegExp(`${UNASSIGNED.source}|${TOTAL.source}`);
const SUMMARY =
  /^((grand|column) )?(totals?|sums?|means?|averages?|medians?|library size|summe|gesamt(ergebnis|summe)?|somme|suma|total g[eé]n[eé]ral|totale( complessivo)?)( (counts|reads))? ?:?$/i;
/** Some of these are genes too, so they count only below a plain summary. */
const FURTHER_SUMMARY = /^(sd|sem?|std?[ ._]?dev|standard deviation|var(iance)?|cv|min(imum)?|max(imum)?|count|n):?$/i;

/** The first of the rows of summaries at the foot of the table, or else the number of rows. */
function footOf(ids: string[]): number {
  // A spreadsheet's sums are often left without a label.
  if (ids.indexOf('') === ids.length - 1) return ids.length - 1;
  const lastFeature = ids.findLastIndex((id) => !SUMMARY.test(id) && !FURTHER_SUMMARY.test(id));
  const first = lastFeature + 1 + ids.slice(lastFeature + 1).findIndex((id) => SUMMARY.test(id));
  return first > Math.max(lastFeature, 0) ? first : ids.length;
}

export function tallyRows(ids: string[]): Set<number> {
  const foot = footOf(ids);
  const rows = new Set<number>();
  for (let row = 0; row < ids.length; row++) if (row >= foot || TALLY.test(ids[row] ?? '')) rows.add(row);
  return rows;
}

/** Whether these tallies are those of a program that counts reads. People add totals to values of any kind. */
export const showCounts = (tallies: string[]): boolean => tallies.some((id) => id.includes('_') && UNASSIGNED.test(id));
