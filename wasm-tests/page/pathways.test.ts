import { expect, it } from 'vitest';
import { inEachBrowser } from '../support/each-browser.ts';
import { genes, NAMES } from '../support/named-genes.ts';
import { smallStudy } from '../support/small-study.ts';

const named = (texts) => Object.entries(texts).map(([name, content]) => ({ name, content }));
const symbols = genes.map(NAMES.symbols);

inEachBrowser('pathways', (open) => {
  it('answers first, shows a set, and takes other sets and tests', async () => {
    const app = await open();
    await app.drop(...named(smallStudy({ ids: genes.map(NAMES.ensembl) })));
    await app.click('Pathways');
    expect(await app.text()).toMatch(
      /Hypoxia is higher in tumour.*400 of the 4,383.*running score.*each sample.*Heat map/s,
    );
    expect((await app.table('Hypoxia: 20 genes')).map((row) => row.Gene).sort()).toEqual(symbols.slice(0, 20).sort());

    await app.click('Paste a list');
    await app.page.type('textarea[name=genes]', symbols.slice(30, 36).join('\n'));
    await app.click('Test it');
    expect(await app.text()).toMatch(/The set does not differ.*List 1: 6 genes/s);

    await app.drop({ name: 'fly.gmt', content: 'wing\tna\tdpp\twg\thh' });
    expect(await app.text()).toContain('too poor a match');
    await app.set('Gene sets', 'GO biological process');
    expect(await app.text()).toMatch(/\+\d+ similar/);

    await app.set('Gene sets', 'Hallmark');
    await app.click('Other tests');
    await app.set('Test', 'GSEA');
    expect(await app.text()).toContain('assume that genes are independent');
    expect(String((await app.download('Save Gene sets as TSV')).content)).toMatch(
      /\tnes\t.*\nHALLMARK_HYPOXIA\t20\tup/,
    );
    await app.click('Show in Genes');
    expect(await app.text()).toContain('Keep as a list');
  });
});
