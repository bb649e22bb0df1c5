import { mean, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { withRemedy } from '../../../web/engine/base/finding.ts';
import { analyseRows, calls, draws, groupsOf, nanostring, realised } from '../../support/uneven.ts';

const groups = groupsOf(6);
const even = groups.map(() => 1);
const analyse = ({ rows, ...layout }, settings = {}, sheet = {}) =>
  analyseRows(rows, groups, settings, { ...layout, sheet });
const verdicts = ({ prepared }) =>
  Object.fromEntries(prepared.description.references.map(({ id, verdict }) => [id, verdict]));

describe('the background', () => {
  const isTrue = (i) => i < 20;
  /** A third of the unchanged probes are absent, and the rest run from the background up. */
  const signal = (i, lane) =>
    isTrue(i) ? 400 * 1.15 ** i * 3 ** ((-1) ** i * groups[lane]) : i % 3 === 0 ? 0 : 2 ** (2 + (i % 100) / 10);

  test.each([1, 0.3, 0.1])('gives no discoveries when one group has %s of the input, and hides few', async (share) => {
    const { fdr, power } = await realised(10, async (seed) => {
      const random = draws(seed);
      const input = groups.map((group) => (group ? share : 1) * Math.exp(0.15 * random.normal()));
      const found = await calls(await analyse(nanostring(random, 300, input, signal)), isTrue);
      return { found, oracle: { right: 20 } };
    });
    expect(fdr).toBeLessThan(0.07);
    expect(power).toBeGreaterThan(0.9);
  });

  test('is what misleads the standard scaling', async () => {
    const study = nanostring(
      draws(1),
      300,
      groups.map((group) => (group ? 0.1 : 1)),
      signal,
    );
    expect((await calls(await analyse(study, { preparation: { background: false } }), isTrue)).wrong).toBeGreaterThan(
      100,
    );
  });

  test('does not hide a gene that only the lanes with less RNA express', async () => {
    const onOff = (i, lane) => (i === 0 ? 1500 * groups[lane] : 500);
    const analysis = await analyse(
      nanostring(
        draws(1),
        50,
        groups.map((group) => (group ? 0.1 : 1)),
        onOff,
      ),
    );
    expect((await analysis.scores('modt')).fdr[0]).toBeLessThan(1e-4);
    expect(analysis.description.log2fc[0]).toBeGreaterThan(2);
  });
});

describe('reference genes', () => {
  const { normal } = draws(9);
  const housekeeper = (k, lane) => [3000 * 2 ** groups[lane], 3000 * 2 ** normal(), 2][k] ?? 3000;
  const study = nanostring(draws(1), 50, even, () => 800, housekeeper);

  test('that differ between the groups, are unstable or are dim are not used', async () => {
    const analysis = await analyse(study);
    expect(verdicts(analysis)).toEqual({
      HK0: 'differs',
      HK1: 'unstable',
      HK2: 'dim',
      HK3: 'used',
      HK4: 'used',
      HK5: 'used',
    });
    expect(Math.abs(mean(analysis.description.log2fc))).toBeLessThan(0.08);
  });

  test('can be named, and one that differs is then warned of', async () => {
    const analysis = await analyse(study, { preparation: { referenceGenes: ['hk0', 'g3'] } });
    expect(mean(analysis.description.log2fc)).toBeCloseTo(-0.5, 0);
    expect(analysis.description.ids).not.toContain('g3');
    expect(analysis.prepared.description.notices.map(({ text }) => text).join()).toMatch(
      /disagree about the groups: HK0/,
    );
    await expect(analyse(study, { preparation: { referenceGenes: ['XYZ'] } })).rejects.toThrow(
      '"XYZ" cannot be a reference',
    );
  });

  test('are found among raw Ct values, and ΔCt values are left alone', async () => {
    const names = ['ACTB', 'Gapdh', 'B2M-Hs00187842_m1', 'HPRT1', ...range(20).map((i) => `g${i}`)].map((id) => [id]);
    const cycles = (base) =>
      names.map((_, i) =>
        groups.map((group) => base + (i % 5) + group * (i === 1 || i === 4 ? 0.5 : 2) + 0.1 * normal()),
      );
    const analysis = await analyseRows(cycles(22), groups, { reading: { scale: 'ct' } }, { names });
    expect(verdicts(analysis)).toEqual({ ACTB: 'used', Gapdh: 'differs', 'B2M-Hs00187842_m1': 'used', HPRT1: 'used' });
    const { ids, log2fc, sentence } = analysis.description;
    expect([log2fc[ids.indexOf('g0')], log2fc[ids.indexOf('g1')]]).toEqual([
      expect.closeTo(1.5, 0.6),
      expect.closeTo(0, 0.6),
    ]);
    expect(sentence).toContain('normalised to ACTB');
    const delta = await analyseRows(cycles(2), groups, { reading: { scale: 'ct' } }, { names });
    expect(delta.prepared.description.references).toBeUndefined();
  });

  test('give way to the stable assays when raw Ct values have none', async () => {
    const rows = range(40).map((i) => groups.map((group) => 22 + (i % 7) + 2 * group + 0.1 * normal()));
    const { description } = await analyseRows(rows, groups, { reading: { scale: 'ct' } });
    expect(description.sentence).toContain('normalised to stable features');
    expect(Math.abs(mean(description.log2fc))).toBeLessThan(0.05);
  });

  test('are asked for when all of a few raw Ct values move together', async () => {
    const cycles = (offset) =>
      range(8).map((i) => groups.map((group, j) => 22 + i + group * (i ? offset : 3) + 0.1 * Math.sin(7 * i + j * j)));
    const reading = { scale: 'ct' };
    await expect(analyseRows(cycles(1), groups, { reading })).rejects.toThrow(/amount of RNA, or a true change/);
    const changes = async (...given) => [...(await analyseRows(...given)).description.log2fc];
    const near = (first) => range(8).map((i) => expect.closeTo(i ? 0 : first, 0.5));
    expect(await changes(cycles(1), groups, { reading, preparation: { normalise: 'stable' } })).toEqual(near(-2));
    const named = { reading, preparation: { referenceGenes: ['g7'] } };
    expect(await changes(cycles(1), groups, named)).toEqual(near(-2).slice(0, 7));
    expect(await changes(cycles(0), groups, { reading })).toEqual(near(-3));
  });

  test('have the M of geNorm’s definition', async () => {
    const rows = [
      [0, 1, 0, 1],
      [0, 0, 0, 0],
      [0, 3, 0, 3],
      [5, 6, 8, 7],
    ];
    const { prepared } = await analyseRows(rows, groupsOf(2), {
      reading: { scale: 'log2' },
      preparation: { referenceGenes: ['g0', 'g1', 'g2'] },
    });
    // The ratios alternate between 0 and 1, 2 or 3, and so have standard deviations of that over √3.
    expect(prepared.description.references.map(({ stability }) => stability * Math.sqrt(3))).toEqual(
      [1.5, 2, 2.5].map((m) => expect.closeTo(m, 12)),
    );
  });
});

describe('lane checks', () => {
  const study = nanostring(draws(1), 50, even, () => 800);
  const row = (name) => study.names.findIndex(([, id]) => id === name);
  const withCount = (name, lane, count) => ({
    ...study,
    rows: study.rows.with(row(name), study.rows[row(name)].with(lane, count)),
  });
  const attributes = {
    'FOV Count': even.map(() => 600),
    fov_counted: even.map(() => 590),
    BindingDensity: even.map(() => 0.6),
  };
  const findings = ({ prepared }) => prepared.description.notices.filter(({ kind }) => kind === 'lanes');

  test('pass a good run', async () => {
    const analysis = await analyse(study, {}, attributes);
    expect(analysis.prepared.description.laneChecks).toHaveLength(6);
    expect(findings(analysis)).toEqual([]);
  });

  test.each([
    ['fields of view counted is 0.5', study, { fov_counted: attributes.fov_counted.with(2, 300) }],
    ['binding density is 2.6', study, { BindingDensity: attributes.BindingDensity.with(2, 2.6) }],
    ['linearity', withCount('POS_B', 2, 300), {}],
    ['limit of detection', withCount('NEG_A', 2, 400), {}],
  ])('name the lane whose %s, and offer to exclude it', async (words, lanes, changed) => {
    const sheet = { ...attributes, ...changed };
    const [finding, ...others] = findings(await analyse(lanes, {}, sheet));
    expect([finding.level, others]).toEqual(['warning', []]);
    expect(finding.text).toMatch(new RegExp(`s3 .*${words}`));
    const without = await analyse(lanes, withRemedy({}, finding.remedies[0]), sheet);
    expect([without.description.samples.length, findings(without)]).toEqual([11, []]);
  });
});
