import { range } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';
import { afterAll, describe, expect, it } from 'vitest';
import { withRemedy } from '../../../web/engine/base/finding.ts';
import { assessQuality, openFiles, openSession, qualityTable, rankingTable } from '../../../web/node/index.ts';
import { hasShared, shared } from '../../support/needs.ts';
import { asInputs } from '../../support/small-study.ts';

const session = await openSession();
afterAll(() => session.delete());

const tsv = (rows) => rows.map((row) => row.join('\t')).join('\n');

/** Columns are strings with a letter a sample. Each of `shifts` moves its own tenth of the features by its letters. */
function study(sheet, shifts, { seed = 1, features = 600, specimens = '', cell = (value, _i, _j) => value } = {}) {
  const normal = randomNormal.source(randomLcg(seed))();
  const names = range(sheet.group.length).map((j) => `S${j + 1}`);
  const byLetter = (letters, size) => {
    const drawn = new Map([...letters].map((letter) => [letter, size * normal()]));
    return [...letters].map((letter) => drawn.get(letter));
  };
  const rows = range(features).map((i) => {
    const [shift, own] = [byLetter(shifts[i % 10] ?? '', 0.9), byLetter(specimens, 0.5)];
    const values = names.map(
      (_, j) => 5 + i / 80 + (shift[j] ?? 0) + (own[j] ?? 0) + (specimens ? 0.15 : 0.3) * normal(),
    );
    return [`g${i}`, ...values.map((value, j) => cell(value.toFixed(3), i, j))];
  });
  const samples = names.map((name, j) => [name, ...Object.values(sheet).map((letters) => letters[j])]);
  return asInputs({
    'matrix.tsv': tsv([['id', ...names], ...rows]),
    'samples.tsv': tsv([['sample', ...Object.keys(sheet)], ...samples]),
  });
}

const found = async (kind, files, settings = {}) =>
  (await session.analyse(files, settings)).description.notices.filter((finding) => finding.kind === kind);
const named = async (...args) => (await found(...args)).flatMap(({ facts }) => facts.samples);
const standingOut = async () =>
  (await assessQuality(session.core, session.opened)).verdicts.flatMap(({ sample, verdict }) =>
    verdict === 'stands out' ? sample : [],
  );

describe('a column that has come apart from its ids', () => {
  const group = 'AAAABBBB';
  const level = (i) => ((i * i) % 101) / 12;
  const from = (rowOf) =>
    study({ group }, [], { cell: (value, i, j) => (value - i / 80 + level(rowOf(i, j))).toFixed(3) });

  it.each([
    ['shifted by a row', (i, j) => i + Number(j === 2), ['S3']],
    ['shifted from half way down', (i, j) => i + Number(j === 2 && i > 250), ['S3']],
    ['one of two', (i, j) => i + Number(j === 2 || j === 7), ['S3', 'S8']],
    ['of no study that is whole', (i) => i, []],
    ['of no group that is another organ', (i, j) => i + Number(j > 3 && i % 2), []],
  ])('is named, and can be excluded: %s', async (_, rowOf, samples) => {
    const findings = await found('strays', from(rowOf));
    expect(findings.flatMap(({ facts }) => facts.samples)).toEqual(samples);
    for (const { remedies } of findings)
      expect(await found('strays', from(rowOf), withRemedy({}, remedies[0]))).toEqual([]);
  });

  it('is named if it was sorted, and has that verdict', async () => {
    const order = range(600).sort((a, b) => level(a) - level(b));
    expect(
      await named(
        'strays',
        from((i, j) => (j === 5 ? order[i] : i)),
      ),
    ).toEqual(['S6']);
    const { verdicts } = await assessQuality(session.core, session.opened);
    expect(verdicts.filter(({ verdict }) => verdict !== 'passes')).toMatchObject([
      { sample: 'S6', verdict: 'stands out' },
    ]);
  });

  it('is named with its whole group, which cannot be excluded', async () => {
    const [{ facts, remedies }] = await found(
      'strays',
      from((i, j) => i + Number(j > 3)),
    );
    expect(['S1,S2,S3,S4', 'S5,S6,S7,S8']).toContain(facts.samples.join());
    expect(remedies).toEqual([]);
    expect(await standingOut()).toEqual(facts.samples);
  });

  it.each([
    ['ratios to the controls', (i, j) => (j > 3 ? level(i) - 4 : 0) - 5],
    ['markers of two kinds of cell', (i, j) => (i % 2 === Number(j > 3) ? 4 : 0)],
  ])('is not seen in %s', async (_, shift) => {
    const files = study({ group }, [], { cell: (value, i, j) => (value - i / 80 + shift(i, j)).toFixed(3) });
    expect(await found('strays', files, { reading: { scale: 'log2' } })).toEqual([]);
  });
});

it.each([
  ['one library', [1, 0.01, 1, 1, 1, 0.3], ['S2']],
  ['a whole group', [1, 1, 1, 0.02, 0.02, 0.02], []],
])('a library has failed if it is far smaller than its group’s: %s', async (_, depths, samples) => {
  const files = study({ group: 'AAABBB' }, [], { cell: (value, _i, j) => Math.round(2 ** value * depths[j]) });
  expect(await named('shallow', files, { reading: { scale: 'counts' } })).toEqual(samples);
});

it('a failed library stands out even in a group of two', async () => {
  const cell = (value, _i, j) => Math.round(2 ** value * (j === 1 ? 0.01 : 1));
  const files = study({ group: 'AABBB' }, [], { cell });
  expect(await named('shallow', files, { reading: { scale: 'counts' } })).toEqual(['S2']);
  expect(await standingOut()).toEqual(['S2']);
});

describe('mislabelled samples', () => {
  const swapped = study({ group: 'AABAAABBBABB' }, ['AAAAAABBBBBB']);

  it('are named, in the findings and in the quality table, and either remedy settles them', async () => {
    const findings = await found('mislabelled', swapped);
    expect(findings.map(({ facts }) => facts)).toEqual([
      { samples: ['S3'], resembles: ['A'] },
      { samples: ['S10'], resembles: ['B'] },
    ]);
    const { columns } = qualityTable(await assessQuality(session.core, session.opened));
    expect(Array.from(columns.find(({ name }) => name === 'resembles').values, (group) => group ?? '.').join('')).toBe(
      '..A......B..',
    );
    for (const way of [0, 1]) {
      const settings = findings.reduce((so, { remedies }) => withRemedy(so, remedies[way]), {});
      expect(await named('mislabelled', swapped, settings)).toEqual([]);
    }
  });

  it.each([
    ['four against four', { group: 'AAABBBBA' }, ['AAAABBBB'], {}, ['S4', 'S8']],
    ['three groups', { group: 'AAAAABBBBACCCCC' }, ['AAAAABBBBBCCCCC'], { a: 'A', b: 'C' }, ['S10']],
    [
      'a swapped pair',
      { group: 'ABABABABBAAB', patient: 'aabbccddeeff' },
      ['ABABABABABAB', 'aabbccddeeff'],
      { pair: 'patient' },
      ['S9', 'S10'],
    ],
    [
      'larger batches',
      { group: 'AAAAABBBBBBB', batch: 'xyxyxyxyxyxy' },
      ['AAAAAABBBBBB', ...Array(5).fill('xyxyxyxyxyxy')],
      {},
      ['S6'],
    ],
  ])('are found among %s', async (_, sheet, shifts, comparison, expected) => {
    expect(await named('mislabelled', study(sheet, shifts), { comparison })).toEqual(expected);
  });

  const triplicates = (groups) => range(3 * groups).map((j) => `g${j % groups}`);
  const amongMany = { comparison: { a: 'g0', b: 'g1' } };

  it.each([20, 50, 200])('are not found by chance among %i groups of three', async (groups) => {
    for (const seed of range(1, 1 + 400 / groups)) {
      const files = study({ group: triplicates(groups) }, [], { seed, features: 100 });
      expect(await named('mislabelled', files, amongMany)).toEqual([]);
    }
  });

  it.each([5, 50, 200])('are found among %i groups of three, each with the group it came from', async (groups) => {
    const truth = triplicates(groups);
    const files = study({ group: truth.with(2, 'g4').with(4, 'g2') }, Array(10).fill(truth), { features: 200 });
    expect((await found('mislabelled', files, amongMany)).map(({ facts }) => facts)).toEqual([
      { samples: ['S3'], resembles: ['g2'] },
      { samples: ['S5'], resembles: ['g4'] },
    ]);
  });

  it('are found between two groups of three, however widely a third group scatters', async () => {
    const group = ['g1', 'g0', 'g0', 'g0', 'g1', 'g1', 'g2', 'g2', 'g2'];
    const along = [0, -0.03, 0.03, 1, 0.97, 1.03, -0.3, 0, 0.3];
    const cell = (value, i, j) =>
      (Number(value) + 2 * Math.sin(i) * along[j] + (j < 6 ? 0 : Math.cos(3 * i))).toFixed(3);
    expect(await named('mislabelled', study({ group }, [], { features: 200, cell }), amongMany)).toEqual(['S1', 'S4']);
  });

  it('do not hide each other in a series of doses, whose groups lie on one line', async () => {
    const truth = range(24).map((j) => j % 6);
    const group = [1, 0, 3, 2, ...truth.slice(4)].map((dose) => `g${dose}`);
    const cell = (value, i, j) => (Number(value) + 0.7 * Math.sin(i) * truth[j]).toFixed(3);
    const files = study({ group }, [], { features: 200, cell });
    expect(await named('mislabelled', files, amongMany)).toEqual(['S1', 'S2', 'S3', 'S4']);
  });

  it('are not found where the groups do not differ, nor where the sheet has the cause', async () => {
    for (const seed of range(1, 31)) {
      const half = 3 + (seed % 6);
      const files = study({ group: 'A'.repeat(half) + 'B'.repeat(half) }, [], { seed, features: 200 });
      expect([...(await named('mislabelled', files)), ...(await named('duplicates', files))]).toEqual([]);
    }
    const diet = 'xxxxxyyyyyyx';
    expect(await named('mislabelled', study({ group: 'AAAAAABBBBBB', diet }, [diet]))).toEqual([]);
    const patient = 'aabbccddeeff';
    const pairs = study({ group: 'ABABABABABAB', patient }, Array(10).fill(patient));
    expect(await named('mislabelled', pairs, { comparison: { pair: 'patient' } })).toEqual([]);
  });
});

describe('duplicates', () => {
  it('are found by their values, wherever they stand and across batches', async () => {
    const batch = 'xxxyyyxxxyyy';
    const files = study({ group: 'AAAAAABBBBBB', batch }, [batch, batch], { specimens: 'abccabdefgdh' });
    expect(await named('duplicates', files)).toEqual(['S1', 'S5', 'S2', 'S6', 'S3', 'S4', 'S7', 'S11']);
    const [{ remedies }] = await found('duplicates', files);
    expect(await named('duplicates', files, withRemedy({}, remedies[0]))).toEqual([]);
    expect(session.opened.analysis.design.correlation).toBeGreaterThan(0.8);
  });

  it('are not the near neighbours that many samples have by chance, when they vary in few ways', async () => {
    const normal = randomNormal.source(randomLcg(1))();
    const ways = range(5).map(() => range(400).map(() => normal()));
    const cell = (_, i, j) => (8 + ways[i % 5][j === 7 ? 1 : j] + 0.01 * normal()).toFixed(3);
    const files = study({ group: 'AB'.repeat(200) }, [], { features: 40, cell });
    expect(await named('duplicates', files, { preparation: { normalise: 'none' } })).toEqual(['S2', 'S8']);
  });

  it('are not the replicates of a group, or of a cell of the design, or the pairs that were declared', async () => {
    expect(await named('duplicates', study({ group: 'AAABBB' }, [], { specimens: 'aaabbb' }))).toEqual([]);
    const cells = study({ group: 'AAAAAABBBBBB', dose: 'xxyyzzxxyyzz' }, [], { specimens: 'aabbccddeeff' });
    expect(await named('duplicates', cells)).toEqual([]);
    const pairs = study({ group: 'ABABABAB', patient: 'aabbccdd' }, [], { specimens: 'aabbccdd' });
    expect(await named('duplicates', pairs, { comparison: { pair: 'patient' } })).toEqual([]);
  });
});

it('a feature that only one group has is a finding and comes first, unless it is as dim as those often missed', async () => {
  const isMissing = (i, j) => (i === 500 ? j < 5 : i === 400 || i === 3 ? j >= 5 : i < 150 && (i + 3 * j) % 5 < 2);
  const files = study({ group: 'AAAAABBBBB' }, [], { cell: (value, i, j) => (isMissing(i, j) ? 'NA' : value) });
  expect((await found('on-off', files)).map(({ facts }) => facts)).toEqual([
    { direction: 'up', features: ['g500'] },
    { direction: 'down', features: ['g400'] },
  ]);
  expect((await found('on-off by chance', files))[0].facts.features).toEqual(['g3']);
  const { columns, order } = await rankingTable(session.opened.analysis, ['modt']);
  const first = Object.fromEntries(columns.map(({ name, values }) => [name, values[order[0]]]));
  expect(first).toMatchObject({ id: 'g500', on_off: 'up', on_off_n_a: 0, on_off_n_b: 5 });
  expect(first.on_off_p).toBeCloseTo(2 / 252, 12);
  expect(new Set(order).size).toBe(600);
});

describe.skipIf(!hasShared())('the reference data', () => {
  const files = (folder) => openFiles(['matrix.tsv.gz', 'samples.tsv'].map((name) => shared(folder, name)));

  it('has three mislabelled kidneys, and ovarian tumours that were run twice', async () => {
    expect(await named('mislabelled', await files('cohorts/GSE781'))).toEqual(['GSM12283', 'GSM12300', 'GSM12444']);
    const [{ facts }] = await found('duplicates', await files('cohorts/ovarian_nanostring'));
    expect(facts.specimens).toBeGreaterThan(115);
  });

  it.each(['kidney_ffpe_16v16', 'leukaemia_replication_10v10', 'maqc_illumina_5v5', 'u95a_rma_3v3'])(
    'raises no doubt in %s',
    async (name) => {
      const set = await files(`benchmark/${name}`);
      expect([...(await named('mislabelled', set)), ...(await named('duplicates', set))]).toEqual([]);
    },
  );
});
