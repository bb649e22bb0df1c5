import { range, rollup, sum } from 'd3-array';
import { afterAll, describe, expect, it } from 'vitest';
import { compareWithNull, shuffledDesign } from '../../../web/engine/classroom/shuffle.ts';
import { openSession } from '../../../web/node/index.ts';
import { asInputs, smallStudy } from '../../support/small-study.ts';

const session = await openSession();
afterAll(() => session.delete());
const files = asInputs(smallStudy({ pairs: 10 }));

describe('shuffling a study', () => {
  it.each([
    [{ pair: 'patient' }, (design) => design.pair],
    [{ adjust: ['batch'], categorical: ['batch'] }, (design) => design.batches[0]],
  ])('moves labels only within the strata of %j', async (comparison, strataOf) => {
    const { core, design, question } = await session.analyse(files, { comparison });
    const inB = ({ group }) => rollup(group.codes, sum, (_, column) => strataOf(design).codes[column]);
    for (const seed of range(20)) {
      const shuffled = shuffledDesign(core, design, question, seed);
      expect(inB(shuffled.design)).toEqual(inB(design));
      expect(shuffled.shuffle.moved.length).toBeGreaterThan(0);
      expect(shuffled.shuffle.moved.length).toBeLessThan(20);
    }
  });

  it('goes through all nine shuffles of three against three before any comes again, or its mirror image', async () => {
    const { core, design, question } = await session.analyse(asInputs(smallStudy({ pairs: 3 })), {
      comparison: { adjust: [], subject: null },
    });
    const split = (seed) =>
      shuffledDesign(core, design, question, seed)
        .design.group.codes.map((code, _, [first]) => Number(code === first))
        .join('');
    expect(new Set(range(1, 10).map(split)).size).toBe(9);
  });

  it.each(['wad', 'rp'])('gives what %s would if the samples were relabelled by hand', async (method) => {
    const analysis = await session.analyse(files, { comparison: { pair: 'patient' } });
    const { shuffle, shuffled } = await compareWithNull(analysis, method, 3);
    const assigned = analysis.description.samples.map((sample, column) => ({
      sample,
      level: ['normal', 'tumour'][(column + Number(shuffle.moved.includes(column))) % 2],
    }));
    const byHand = await session.analyse(files, { comparison: { assigned, pair: 'patient' } });
    expect(shuffled.rank).toEqual((await byHand.scores(method)).rank);
    expect(shuffled.test.fdr).toEqual((await byHand.scores('modt')).fdr);
    expect(shuffled.evaluation).toEqual(await byHand.evaluate(method));
  });

  it('leaves the analysis as it was', async () => {
    const analysis = await session.analyse(files);
    const state = () => [analysis.design, analysis.settings, analysis.core.modelEffect(analysis.model)];
    const before = structuredClone(state());
    const { real, shuffled } = await compareWithNull(analysis, 'modt', 1);
    expect(state()).toEqual(before);
    expect(real.rank).toEqual((await analysis.scores('modt')).rank);
    expect(shuffled.rank).not.toEqual(real.rank);
  });
});
