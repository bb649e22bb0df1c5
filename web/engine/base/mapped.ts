/** As `Array.from` with a function, but several times as quick, for lists as long as a study's features. */
export function mapped<From, To>(items: ArrayLike<From>, convert: (item: From, index: number) => To): To[] {
  const results = new Array<To>(items.length);
  for (let i = 0; i < items.length; i++) results[i] = convert(items[i] as From, i);
  return results;
}
