import { expect, onTestFinished, test } from 'vitest';
import { openSession } from '../../../web/node/index.ts';
import { asInputs, smallStudy } from '../../support/small-study.ts';

async function opened() {
  const session = await openSession();
  onTestFinished(() => session.delete());
  const files = asInputs(smallStudy());
  return { session, files, analysis: await session.analyse(files) };
}

test('a changed setting recomputes only what depends on it', async () => {
  const { session, files, analysis } = await opened();
  const [wad, dfc] = [await analysis.scores('wad'), await analysis.scores('dfc')];
  const stricter = await session.analyse(files, { options: { dfc: { alpha: 0.001 } } });
  expect(await stricter.scores('wad')).toBe(wad);
  expect(await stricter.scores('dfc')).not.toBe(dfc);

  const swapped = await session.analyse(files, { comparison: { a: 'tumour' } });
  expect(swapped.prepared).toBe(analysis.prepared);
  expect((await swapped.scores('wad')).score[0]).toBeCloseTo(-wad.score[0], 12);
  await expect(analysis.scores('t')).rejects.toThrow(/abort/i);
});

test('a bad file leaves the open analysis working', async () => {
  const { session, analysis } = await opened();
  const bad = `${smallStudy()['matrix.tsv']}\ngeneX\t1\t2\n`;
  await expect(session.open(asInputs({ 'bad.tsv': bad }))).rejects.toThrow('line 402');
  expect(session.opened.analysis).toBe(analysis);
  expect((await analysis.evaluate('modt')).auc).toBeGreaterThan(0.95);
});

test('a comparison that cannot be made keeps the study, and says why', async () => {
  const { session, files } = await opened();
  const { prepared, analysis, blocked } = await session.open(files, { comparison: { pair: 'donor' } });
  expect(prepared.description.samples).toHaveLength(12);
  expect(analysis).toBeUndefined();
  expect(blocked.cause).toContain('"donor"');
});

test('an excluded sample leaves the comparison, and its partner is named as adding nothing', async () => {
  const { session, files } = await opened();
  const { description } = await session.analyse(files, {
    comparison: { pair: 'patient' },
    preparation: { excluded: [{ sample: 'S2', reason: 'degraded' }] },
  });
  expect(description.sentence).toContain('tumour (5) against normal (6), paired by patient');
  expect(description.notices[0].text).toContain('S1');
});

test('counts of samples that the sheet leaves out have no say in the results', async () => {
  const { session } = await opened();
  const study = smallStudy({ counts: true });
  const sheet = study['samples.tsv'].split('\n').slice(0, 9).join('\n');
  const scores = async (matrix) => {
    const files = asInputs({ 'matrix.tsv': matrix, 'samples.tsv': sheet });
    return (await (await session.analyse(files, { reading: { scale: 'counts' } })).scores('modt')).score;
  };
  const cut = study['matrix.tsv'].replace(/(\t[^\t\n]+){4}$/gm, '');
  expect(await scores(study['matrix.tsv'])).toEqual(await scores(cut));
});

test('true features that a filter removed count as missed', async () => {
  const { session, files } = await opened();
  const filtered = await session.analyse(files, { preparation: { dropLowest: 0.8 } });
  const { positives, negatives, auc } = await filtered.evaluate('modt');
  expect([positives, negatives]).toEqual([20, 380]);
  expect(auc).toBeLessThan(0.9);
});

test('fifty loads and runs in a row leave memory flat', async () => {
  const { session } = await opened();
  const used = [];
  for (let run = 0; run < 50; run++) {
    const analysis = await session.analyse(asInputs(smallStudy()));
    for (const id of analysis.applicable) await analysis.evaluate(id);
    used.push(session.core.memoryUse());
  }
  expect(used[49].inUse - used[4].inUse).toBeLessThan(2000);
  expect(used[49].reserved).toBe(used[4].reserved);
});

test('two studies are open on one core, and closing one frees its memory alone', async () => {
  const { session, analysis } = await opened();
  const inUse = () => session.core.memoryUse().inUse;
  const other = session.fork();
  const openOther = async () => (await other.analyse(asInputs(smallStudy()))).scores('modt');
  await analysis.scores('modt');
  await openOther();
  other.delete();
  const before = inUse();
  await openOther();
  expect(inUse() - before).toBeGreaterThan(400 * 12 * 8);
  const closed = other.opened.analysis;
  other.delete();
  expect(inUse()).toBe(before);
  await expect(closed.scores('t')).rejects.toThrow(/abort/i);
  expect((await analysis.evaluate('t')).auc).toBeGreaterThan(0.95);
});

test('two analyses of one study share its stages, and either outlives the other', async () => {
  const { session, files, analysis } = await opened();
  const fork = session.fork();
  const swapped = await fork.analyse(files, { comparison: { a: 'tumour' } });
  expect(swapped.prepared).toBe(analysis.prepared);
  const { score } = await analysis.scores('t');
  session.delete();
  expect((await swapped.scores('t')).score[0]).toBeCloseTo(-score[0], 12);
  fork.delete();
  await expect(swapped.scores('t')).rejects.toThrow(/abort/i);
});
