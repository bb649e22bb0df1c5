import { cumsum, range } from 'd3-array';

/** Lists of rows as the core takes them, with every one of `genes` rows in the background. */
export const geneSets = (lists, genes) => ({
  features: Uint32Array.from(range(genes)),
  starts: Uint32Array.from([0, ...cumsum(lists, (list) => list.length)]),
  members: Uint32Array.from(lists.flat()),
});
