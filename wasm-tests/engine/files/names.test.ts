import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { countMatches, matchNames, matchParts, namesMostOf } from '../../../web/engine/files/names.ts';

const piece = fc.constantFrom('X', 'S', 's', 'ER', '0', '01', '1', '11', '-', '_', '.', ' ', '+', '.CEL', 'é', 'GSM');
const name = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));
const RETYPINGS = [(own) => own, (own) => own.toUpperCase(), (own) => `${own}_liver`, (own) => `${own}.txt`];

/** Samples, and a list that has most of them as someone else typed them. */
const lists = fc
  .tuple(fc.uniqueArray(name, { maxLength: 7 }), fc.array(name, { maxLength: 3 }), fc.constantFrom(...RETYPINGS))
  .map(([samples, extra, retyped]) => [samples, [...new Set([...extra, ...samples.slice(1).map(retyped)])]]);

const holds = (check) => fc.assert(fc.property(lists, check), { seed: 1, numRuns: 2000 });

test.each([matchNames, matchParts])('the order of names, and earlier tries, change no match (%#)', (match) => {
  holds(([samples, others]) => {
    const named = (ours, theirs) => match(ours, theirs).map((place) => theirs[place]);
    const fresh = named(samples.toReversed(), others.toReversed()).reverse();
    match(samples, samples);
    expect(named(samples, others)).toEqual(fresh);
  });
});

test('a list names the samples if enough of those present are matched, whichever is the longer', () => {
  const answers = new Set();
  holds(([samples, others]) => {
    const present = samples.slice(0, -1);
    const most = Math.max(...[matchNames, matchParts].map((match) => countMatches(match(present, others))));
    const expected = most >= Math.max(2, Math.min(present.length, others.length) / 2);
    expect(namesMostOf(samples, others, new Set(samples.slice(-1)))).toBe(expected);
    answers.add(`${expected} ${samples.length >= others.length}`);
  });
  expect(answers.size).toBe(4);
});
