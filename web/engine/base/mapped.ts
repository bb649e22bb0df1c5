/** As `Array.from` with a function, but several times as quick, for lists as long as a study's features. */
export function mapped<From, To>(items: ArrayLike<From>, convert: (item: From, index: number) => To): To[] {
  const results = new Array<To>(items.length);
  for (let i = 0; i < items.length; i++) results[i] = convert(items[i] as From, i);
  return results;
}

/** The indices of the items that pass. Like `countWhere`, it is several times as quick as a typed array's `filter`. */
export function placesWhere<Item>(items: ArrayLike<Item>, passes: (item: Item, index: number) => unknown): number[] {
  const places: number[] = [];
  for (let i = 0; i < items.length; i++) if (passes(items[i] as Item, i)) places.push(i);
  return places;
}

export function countWhere<Item>(items: ArrayLike<Item>, passes: (item: Item) => unknown): number {
  let count = 0;
  for (let i = 0; i < items.length; i++) if (passes(items[i] as Item)) count++;
  return count;
}
