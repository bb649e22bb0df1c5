import { expect, it } from 'vitest';
import { inEachBrowser } from '../support/each-browser.ts';
import { madeUpValues, measuredAgain, studyFolder } from '../support/several-studies.ts';

const mine = studyFolder('mine', madeUpValues(1));

inEachBrowser('replication', (open) => {
  it('adds studies by a drop, asks what is unclear, and saves, reopens and reports them as one', async () => {
    const back = studyFolder('back', madeUpValues(2), { groups: ['tumour', 'normal'] });
    const unclear = studyFolder('unclear', madeUpValues(3), { groups: ['y', 'x'] });
    const app = await open();
    await app.drop(...mine);
    await app.click('Replication');
    await app.drop(...back, ...unclear, { name: 'bad/matrix.tsv', content: 'nothing' });
    expect(await app.text()).toMatch(/bad takes no part.*Are the groups of back reversed/s);
    await app.click('Remove bad');
    await app.click('Yes, reverse them');
    await app.click('y is normal');
    expect(await app.text()).toMatch(/4\d of 300 genes change the same way in at least two of the 3 studies/);

    await app.click('Pooled genes');
    await app.click('Sort by Gene');
    const sorted = (await app.table('Pooled genes')).map((row) => row.Gene);
    expect(sorted).toEqual(Array.from({ length: 200 }, (_, i) => `g${i + 1}`));
    await app.set('Find a gene', 'g37');
    expect(await app.table('Pooled genes')).toMatchObject([{ Gene: 'g37', Studies: '3' }]);
    expect(await app.text()).toContain('g37 in each study');
    const pooled = String((await app.download('Save Pooled genes as TSV')).content);
    await app.click('Methods');
    expect((await app.table('Which method replicates best here?')).at(-1).Method).toBe('w');

    await app.click('Report');
    expect(String((await app.download('Save the report')).content)).toContain('with its groups reversed');
    const saved = await app.download('Save the analysis');
    const again = await open();
    await again.drop(saved, ...unclear, ...back, ...mine);
    await again.click('Replication');
    await again.click('Pooled genes');
    expect(String((await again.download('Save Pooled genes as TSV')).content)).toBe(pooled);
    await again.click('Open as the main study: unclear');
    expect(await again.text()).toMatch(/The main study compares x \(6\) against y/);
  });

  it('keeps only the genes on which FFPE and frozen agree', async () => {
    const app = await open();
    await app.drop(...mine);
    await app.click('Replication');
    await app.drop(...studyFolder('frozen', measuredAgain(madeUpValues(1))));
    await app.click('FFPE and frozen');
    await app.set('Frozen specimens', 'frozen');
    await app.set('Least correlation', 0.9);
    await app.click('Keep only these 150 genes');
    await app.click('Genes');
    expect(await app.text()).toContain('150 features');
  });
});
