import { expose, wrap } from 'comlink';
import { expect, test } from 'vitest';
import { parcelOf, unwrapped } from '../../web/page/worker/parcel.ts';

/** As it reaches the page from the worker. */
async function sent(value) {
  const { port1, port2 } = new MessageChannel();
  expose(() => parcelOf(value), port1);
  const parcel = await wrap(port2)();
  port1.close();
  return parcel;
}

const names = Array.from({ length: 70_000 }, (_, i) => [`gene ${i}`, '"a,\n\0\ud800', ''][i % 3]);
const numbers = Float64Array.from(names, (_, i) => (i % 7 ? i / 3 : Number.NaN));

test('a large result arrives whole, with what was one list still one, and the worker keeps its own', async () => {
  const value = {
    study: { ids: names, columns: [{ values: numbers }, { values: numbers.subarray(5, 9) }] },
    ids: names,
    score: numbers,
    others: [new Map([['a', 1]]), null, undefined, Uint8Array.of(1, 2)],
  };
  const before = structuredClone(value);
  const parcel = await sent(value);
  expect(parcel.value.ids).toHaveLength(0);
  expect(parcel.lists.map(({ pieces }) => pieces.length)).toEqual([3]);

  const arrived = await unwrapped(parcel);
  expect(arrived).toEqual(before);
  expect(arrived.ids).toBe(arrived.study.ids);
  expect(arrived.score).toBe(arrived.study.columns[0].values);
  expect(value).toEqual(before);
});

test('a long list that is not all names keeps its gaps and its numbers', async () => {
  const [holed, mixed] = [names.slice(), [...names, undefined, Number.NaN]];
  delete holed[9];
  const arrived = await unwrapped(await sent({ holed, mixed }));
  expect([arrived.holed[9], ...arrived.mixed.slice(-2)]).toEqual([undefined, undefined, Number.NaN]);
});
