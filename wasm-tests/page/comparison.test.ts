import { expect, it } from 'vitest';
import { inEachBrowser } from '../support/each-browser.ts';
import { matrix, openWith, sheet } from '../support/page-studies.ts';

const group = (i) => (i < 4 ? 'normal' : 'tumour');
const sentence = (app) => app.text('.sentence');
const topEffect = async (app) => (await app.table('Ranking'))[0]['log2 FC'];

inEachBrowser('the comparison', (open) => {
  it('swaps its groups, and uses the patients unless told not to', async () => {
    const app = await openWith(open, matrix(), sheet({ group, patient: (i) => `p${i % 4}` }));
    const effect = await topEffect(app);
    await app.click('Change comparison');
    await app.click('Swap the groups');
    expect(await sentence(app)).toBe(
      'normal (4) against tumour (4), paired by patient; positive means higher in normal',
    );
    expect(await topEffect(app)).toBe(`−${effect}`);

    expect(await app.text('.ranking-plots')).toContain('lines join pairs');

    await app.set('Patient or pair', 'Every sample stands alone');
    expect(await sentence(app)).not.toContain('patient');
    await app.click('Make patient the unit');
    expect(await sentence(app)).toContain('paired by patient');
  });

  it('stops at a batch that is confounded with the groups, with the cross-table and a way on', async () => {
    const app = await openWith(open, matrix(), sheet({ group, batch: (i) => (i < 4 ? 'first' : 'second') }));
    expect(await app.text()).toMatch(/wholly confounded with "batch".*\nbatch "first": 4 in normal, 0 in tumour/);
    expect(await app.page.$('[role=grid]')).toBeNull();
    await app.click('Go on regardless');
    expect(await topEffect(app)).toMatch(/^\d/);
    expect(await app.text('.advice .warning')).toContain('wholly confounded');
  });

  it('adjusts for technical columns, keeping a sample that lacks one, and lets each go', async () => {
    const columns = { group, batch: (i) => `b${i % 2}`, RIN: (i) => (i === 7 ? '' : 2.5 + ((i * i) % 5)) };
    const app = await openWith(open, matrix(), sheet(columns));
    expect(await sentence(app)).toMatch(/^tumour \(4\).*adjusted for.*RIN/);
    await app.click('Change comparison');
    expect((await app.table('Samples by batch'))[0]).toEqual({ batch: 'tumour', b0: '2', b1: '2' });
    await app.click('batch');
    expect(await sentence(app)).toContain('tumour (4) against normal (4), adjusted for RIN (as a number);');
  });

  it('is made by clicking samples when their names say nothing', async () => {
    const samples = ['ash', 'beech', 'cedar', 'elm', 'fir', 'oak', 'pine', 'yew'];
    const app = await openWith(open, matrix({ samples }));
    expect(await sentence(app)).toBe('No comparison yet');
    await app.click('ash');
    await app.page.keyboard.down('Shift');
    await app.click('elm');
    await app.page.keyboard.up('Shift');
    await app.set('Group name', 'well');
    await app.click('B');
    for (const sample of ['fir', 'oak', 'pine']) await app.click(sample);
    await app.set('Group name', 'ill');
    expect(await sentence(app)).toBe('ill (3) against well (4); positive means higher in ill');
    expect(Number(await topEffect(app))).toBeGreaterThan(1);
  });

  it('takes a sheet that is dropped later, and says that linear values were logged', async () => {
    const app = await openWith(open, matrix({ cell: (value) => (2 ** value).toFixed(2) }));
    expect(await app.text('.history')).toMatch(/log2/);
    await app.drop(sheet({ group: (i) => (i % 2 ? 'odd' : 'even') }));
    expect(await sentence(app)).toContain('odd (4) against even (4)');
  });

  it('adjusts the second example for a number and a category', async () => {
    const app = await open();
    await app.click('Leukaemia');
    for (const name of ['Change comparison', 'age', 'sex']) await app.click(name);
    expect(await sentence(app)).toContain('BCR/ABL (24) against NEG (24), adjusted for age (as a number) and sex');
  });
});
