/** The features that are in just these lists, and no other. */
export interface Region {
  /** Indices of the lists. */
  lists: number[];
  rows: number[];
}

/** The regions that hold any feature, the largest first. */
export function regionsOf(lists: readonly (readonly number[])[]): Region[] {
  const holders = new Map<number, number[]>();
  for (const [index, rows] of lists.entries())
    for (const row of rows) holders.set(row, [...(holders.get(row) ?? []), index]);
  const regions = new Map<string, Region>();
  for (const [row, held] of holders) {
    const region = regions.get(held.join()) ?? { lists: held, rows: [] };
    regions.set(held.join(), region);
    region.rows.push(row);
  }
  return [...regions.values()].sort((a, b) => b.rows.length - a.rows.length || a.lists.length - b.lists.length);
}
