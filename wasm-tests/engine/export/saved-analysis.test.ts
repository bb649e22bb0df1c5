import { describe, expect, onTestFinished, test } from 'vitest';
import { Session } from '../../../web/engine/analysis/session.ts';
import { matchInputs, requireAsSaved, saveAnalysis } from '../../../web/engine/export/saved-analysis.ts';
import { core, filesOf, generated, tsv } from '../../support/reading.ts';

const MATRIX = generated((level, noise) => (4 + 10 * level + noise / 3).toFixed(2));
const [HEADER, ...BODY] = MATRIX.trim().split('\n');
const SAMPLES = HEADER.split('\t').slice(1);
const GROUPS = ['x', 'y', 'x', 'y', 'x', 'y'];
const ROWS = SAMPLES.map((sample, i) => `${sample.toUpperCase()}.CEL|${GROUPS[i]}`);
const SHEET = tsv('sample|group', ...ROWS);
const cells = [HEADER, ...BODY].map((line) => line.split('\t'));

function analyse(files, settings) {
  const session = new Session(core);
  onTestFinished(() => session.delete());
  return session.analyse(files, settings);
}

async function save(contents, settings = {}) {
  const files = filesOf(contents);
  const analysis = await analyse(files, settings);
  return { analysis, files, saved: JSON.parse(await saveAnalysis(analysis, files, ['modt'])) };
}

const reopen = async ({ saved, files }) => analyse((await matchInputs(saved, files)).files, saved.settings);

describe('a saved analysis', () => {
  test.each([
    ['a sheet that spells the names otherwise', { m: MATRIX, s: SHEET }],
    ['a sheet with no header', { m: MATRIX, s: tsv(...ROWS) }],
    ['a title and a row of groups', { m: tsv('Study 4', '', HEADER, ['group', ...GROUPS].join('|'), ...BODY) }],
    ['decimal commas', { m: MATRIX.replaceAll('\t', ';').replaceAll('.', ',') }],
    ['samples in rows', { m: tsv(...cells[0].map((_, i) => cells.map((row) => row[i]).join('|'))), s: SHEET }],
    ['an annotation and a list', { m: MATRIX, a: tsv('id|symbol', 'g1|TP53', 'g2|MYC'), 'true.txt': 'MYC\n' }],
    [
      'a file for each sample',
      Object.fromEntries(
        SAMPLES.map((name, i) => [name, tsv(...cells.slice(1).map((row) => `${row[0]}|${row[i + 1]}`))]),
      ),
    ],
  ])('with %s reopens the same, and saves the same again', async (_, contents) => {
    const first = await save(contents);
    const again = await reopen(first);
    expect(again.description.log2fc).toEqual(first.analysis.description.log2fc);
    expect(again.study.description.notices).toEqual(first.analysis.study.description.notices);
    expect(JSON.parse(await saveAnalysis(again, first.files, ['modt']))).toEqual(first.saved);
  });

  // Decisions that the rules would not make stand for those of other rules.
  test('keeps its decisions where the rules would now decide otherwise', async () => {
    const contents = { m: MATRIX, s: SHEET, other: tsv('sample|group', 'a1|p', 'a2|q') };
    const reading = { scale: 'linear', annotationColumns: ['b3'], uses: [{ file: 'other', use: 'unused' }] };
    const first = await save(contents, { reading });
    first.saved.settings.reading = { settled: first.saved.settings.reading.settled };
    const again = await reopen(first);
    expect([again.dataset.scale, again.dataset.samples.length]).toEqual(['linear', 5]);
    expect(again.study.description.files.map(({ use }) => use)).toEqual(['matrix', 'samples', 'unused']);
    expect(again.description.log2fc).toEqual(first.analysis.description.log2fc);
  });

  test('gives way to later corrections, and an excluded sample can return to its group', async () => {
    const first = await save({ m: MATRIX }, { preparation: { excluded: [{ sample: 'a1', reason: '' }] } });
    const { settings } = first.saved;
    Object.assign(settings.reading, { scale: 'relative', annotationColumns: ['b3'] });
    settings.preparation.excluded = [];
    const { dataset, comparison } = await reopen(first);
    expect([dataset.scale, comparison.a.count, comparison.b.count]).toEqual(['relative', 3, 2]);
  });

  test('of format 1 keeps its reading of a CLS file, and says so if a mended reader changes it', async () => {
    const first = await save(
      { m: `${MATRIX}* a1 was run again${'\t'.repeat(6)}\n`, c: '6 2 1\n# x y\n1 1 1 0 0 0\n' },
      { reading: { classOrder: 'number' } },
    );
    const { reading } = first.saved.settings;
    for (const choices of [reading, ...reading.settled.map((file) => file.reading)]) delete choices.classOrder;
    const again = await reopen(first);
    expect(again.description.log2fc).toEqual(first.analysis.description.log2fc);
    const old = { ...first.saved, version: 1 };
    expect(requireAsSaved(old, again)).toEqual([]);
    // The footnote was then a feature.
    const [finding] = requireAsSaved({ ...old, outcome: { ...old.outcome, features: '' } }, again);
    expect(finding.text).toContain('faults in reading');
  });

  test('of format 2 opens, and says what was mended in counts', async () => {
    const counts = generated((level) => Math.round(20 + 500 * level)).replace(
      /\t(\d+)/g,
      (_, count, at) => `\t${Number(count) + (at % 17)}`,
    );
    const uneven = counts.replace(/\t(\d+)\t(\d+)/g, (_, x, y) => `\t${20 * x}\t${y}`);
    const first = await save(
      { m: uneven, s: SHEET },
      { reading: { scale: 'counts' }, comparison: { weights: 'samples' } },
    );
    const old = { ...first.saved, version: 2, methods: ['qlf'], outcome: { ...first.saved.outcome, totalChange: 0 } };
    const told = requireAsSaved(old, await reopen(first)).map(({ text }) => text);
    expect(told).toEqual(
      [/understated/, /weights of the samples/, /order of the rows/].map((words) => expect.stringMatching(words)),
    );
  });

  const withTotal = (saved, factor, version) => ({
    ...saved,
    version,
    outcome: { ...saved.outcome, totalChange: factor * saved.outcome.totalChange },
  });

  test('opens if its fold changes differ only as the end of a search does', async () => {
    const { saved, analysis } = await save({ m: MATRIX, s: SHEET });
    expect(requireAsSaved(withTotal(saved, 1 + 1e-7, saved.version), analysis)).toEqual([]);
    expect(() => requireAsSaved(withTotal(saved, 1 + 1e-5, saved.version), analysis)).toThrow(/fold changes differ/);
  });

  test('of format 3 opens if a barely determined hazard ratio has come or gone', async () => {
    const s = tsv(
      'sample|time|event|rin',
      ...SAMPLES.map((sample, i) => `${sample}|${i + 1}|1|${5.5 + ((2 * i) % 5)}`),
    );
    const comparison = { time: 'time', event: 'event', adjust: ['rin'] };
    const { saved, analysis } = await save({ m: MATRIX, s }, { comparison });
    expect(requireAsSaved(withTotal(saved, 1, 3), analysis)).toEqual([]);
    expect(requireAsSaved(withTotal(saved, 1.01, 3), analysis)[0].text).toContain('Cox model');
    expect(() => requireAsSaved(withTotal(saved, 1.01, 4), analysis)).toThrow(/fold changes differ/);
  });

  test('of format 3 says that fry may differ', async () => {
    const { saved, analysis } = await save({ m: MATRIX, s: SHEET }, { sets: { test: 'fry' } });
    expect(requireAsSaved(saved, analysis)).toEqual([]);
    expect(requireAsSaved({ ...saved, version: 3 }, analysis)[0].text).toContain('fry');
  });

  test('says what differs if it leads to another study', async () => {
    const first = await save({ m: MATRIX });
    requireAsSaved(first.saved, await reopen(first));
    first.saved.settings.preparation.dropLowest = 0.1;
    const other = await reopen(first);
    expect(() => requireAsSaved(first.saved, other)).toThrow('The features and fold changes differ');
  });
});
