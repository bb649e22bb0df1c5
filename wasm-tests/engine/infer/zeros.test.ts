// A 0 is a measurement where values trail off to it, and may be a gap where they stop far above it.
import { range } from 'd3-array';
import { expect, it } from 'vitest';
import { withRemedy } from '../../../web/engine/base/finding.ts';
import { settle } from '../../../web/engine/plan/plan.ts';
import { read, tsv } from '../../support/reading.ts';

const matrix = (cell) => ({
  m: tsv('id|s1|s2|s3|s4', ...range(200).map((i) => [`p${i}`, ...range(4).map((j) => cell(i, j))].join('|'))),
});
const level = (i, j) => 9 + i / 16 + ((i * j) % 7) / 10;
const withGaps = (spell) => matrix((i, j) => ((i + j) % 10 ? spell(level(i, j)) : 0));

it.each([
  ['logarithms', (value) => value.toFixed(2), {}],
  ['intensities', (value) => (2 ** value).toFixed(1), {}],
  ['whole numbers that are no counts', (value) => Math.round(2 ** value), { scale: 'linear' }],
])('zeros far below %s are asked about', async (_, spell, reading) => {
  const files = withGaps(spell);
  const { pending } = await read(files, reading);
  expect(pending.cause).toContain('The value 0');
  const [gaps, measured] = await Promise.all(
    pending.remedies.map((remedy) => read(files, { ...withRemedy({}, remedy).reading, scale: 'linear' })),
  );
  expect([gaps, measured].map(({ values }) => values[0][0])).toEqual([Number.NaN, 0]);
  expect((await read(files, { settled: settle(measured) })).pending).toBeUndefined();
});

it('zeros are asked about though other missing values are named', async () => {
  const files = withGaps((value) => value.toFixed(2));
  expect((await read(files, { missing: ['NA'] })).pending.cause).toContain('The value 0');
});

it.each([
  ['values trail off to them', withGaps((value) => (value - 8.9).toFixed(2)), {}],
  ['they fill their rows', matrix((i, j) => (i % 5 ? level(i, j).toFixed(2) : 0)), {}],
  ['the values are logged counts', withGaps((value) => Math.log2(1 + Math.round(2 ** (value / 4 + 3))).toFixed(6)), {}],
  ['the values are said to be counts', withGaps((value) => Math.round(2 ** value)), { scale: 'counts' }],
])('zeros raise no question if %s', async (_, files, reading) => {
  expect((await read(files, reading)).pending).toBeUndefined();
});
