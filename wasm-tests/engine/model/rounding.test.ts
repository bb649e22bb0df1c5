// A feature with no variance scores alike, whether or not rounding left it a trace of one.
import { range } from 'd3-array';
import { afterAll, expect, test } from 'vitest';
import { requireAsSaved } from '../../../web/engine/export/saved-analysis.ts';
import { openSession, saveAnalysis } from '../../../web/node/index.ts';
import { simulate } from '../../support/models.ts';
import { asInputs } from '../../support/small-study.ts';

const session = await openSession();
afterAll(() => session.delete());

const NAMES = range(12).map((j) => `S${j}`);
const tsv = (rows) => rows.map((row) => row.join('\t')).join('\n');
const NOISE = simulate(60, 12, 1, (i, _, normal) => (7 + i / 20 + normal() / 4).toFixed(2));
const sides = (a, b) => NAMES.map((_, j) => (j < 6 ? a : b));
const REFERENCE = [20.1, 20.2, 19.7, 20.3, 20.6, 19.9, 21.3, 20.7, 19.1, 20.9, 18.8, 20.4];
const cycles = (gaps) => gaps.map((gap, j) => (REFERENCE[j] + gap).toFixed(1));
const EQUAL_MEANS = [7.1, 7.3, 7, 7.4, 7.2, 7.2];

test.each([
  [
    'subjects whose means are equal',
    [[...EQUAL_MEANS, 8.1, 8.5, 8.3, 8.3, 8.2, 8.4], [...EQUAL_MEANS, ...EQUAL_MEANS], sides(7.2, 8.3), sides(7, 7)],
    {
      reading: { scale: 'log2' },
      preparation: { normalise: 'none' },
      comparison: { subject: 'patient', subjectNoise: 'between' },
    },
  ],
  [
    'Ct values at one distance from the reference',
    [cycles(sides(5.2, 4.1)), cycles(sides(5.2, 5.2)), cycles(sides(0, -1)), cycles(sides(0, 0))],
    { reading: { scale: 'ct' }, preparation: { referenceGenes: ['g3'] }, comparison: { subject: null } },
  ],
])('%s have no variance', async (_, rows, settings) => {
  const own = simulate(60, 12, 2, (i, _j, normal) => (i % 2) * normal());
  const others = NOISE.map((row, i) => row.map((value, j) => (Number(value) + 15 + own[i][j >> 1]).toFixed(2)));
  const files = asInputs({
    'matrix.tsv': tsv([['id', ...NAMES], ...[...rows, ...others].map((row, i) => [`g${i}`, ...row])]),
    'samples.tsv': tsv([
      ['sample', 'group', 'patient'],
      ...NAMES.map((name, j) => [name, 'AB'[Number(j > 5)], `P${j >> 1}`]),
    ]),
  });
  const analysis = await session.analyse(files, settings);
  const { score } = await analysis.scores('t');
  expect([...score.slice(0, 3)]).toEqual([Infinity, Number.NaN, Infinity]);
  const saved = JSON.parse(await saveAnalysis(analysis, files, ['t']));
  expect(requireAsSaved({ ...saved, version: 4 }, analysis)).toMatchObject([
    { text: expect.stringContaining('rounding error') },
  ]);
});
