import { expect, it } from 'vitest';
import { inEachBrowser } from '../support/each-browser.ts';
import { matrix, openWith, sheet } from '../support/page-studies.ts';

const group = (i) => (i < 4 ? 'normal' : 'tumour');
const sentence = (app) => app.text('.sentence');
const topEffect = async (app) => (await app.table('Ranking'))[0]['log2 FC'];

inEachBrowser('the comparison', (open) => {
  it('swaps its groups, and takes up the proposed pairs', async () => {
    const app = await openWith(open, matrix(), sheet({ group, patient: (i) => `p${i === 7 ? 9 : i % 4}` }));
    const effect = await topEffect(app);
    await app.click('Change comparison');
    await app.click('Swap the groups');
    expect(await sentence(app)).toBe('normal (4) against tumour (4); positive means higher in normal');
    expect(await topEffect(app)).toBe(`−${effect}`);

    await app.click('Pair by patient');
    expect(await sentence(app)).toContain('paired by patient');
    expect(await app.text()).toContain('nothing is added to the comparison by normal_4 and tumour_4');
    expect(await app.text('.ranking-plots')).toContain('lines join pairs');
  });

  it('refuses a batch that is confounded with the groups, and shows the cross-table', async () => {
    const app = await openWith(open, matrix(), sheet({ group, batch: (i) => (i < 4 ? 'first' : 'second') }));
    expect(await app.text('.advice .warning')).toContain('cannot be told from the difference between the groups');
    await app.click('Change comparison');
    await app.click('batch');
    expect(await app.text()).toContain('The groups are confounded with');
    expect(await app.page.$('[role=grid]')).toBeNull();
    expect(await app.table('Samples by batch')).toEqual([
      { batch: 'tumour', first: '0', second: '4' },
      { batch: 'normal', first: '4', second: '0' },
    ]);
    await app.click('batch');
    expect(await topEffect(app)).toMatch(/^\d/);
  });

  it('keeps a sample that lacks a covariate out of the cross-table, and says so in the report', async () => {
    const columns = { group, batch: (i) => `b${i % 2}`, RIN: (i) => (i === 7 ? '' : 2.5 + ((i * i) % 5)) };
    const app = await openWith(open, matrix(), sheet(columns));
    await app.click('Adjust for batch');
    await app.click('Change comparison');
    await app.click('RIN');
    expect((await app.table('Samples by batch'))[0]).toEqual({ batch: 'tumour', b0: '2', b1: '1' });
    await app.click('Report');
    expect(String((await app.download('Save the report')).content)).toContain('Left out, for want of');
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
