import { expect, it } from 'vitest';
import { plantedFiles } from '../support/analyses.ts';
import { inEachBrowser } from '../support/each-browser.ts';
import { matrix, replicates } from '../support/page-studies.ts';

inEachBrowser('stability', (open) => {
  it('resamples unasked, and lends its columns to the ranking until a setting changes', async () => {
    const app = await open();
    await app.drop(...plantedFiles());
    await app.click('Stability');
    await app.set('Method', 'DFC');
    await app.set('Top', 10);
    expect(await app.text()).toContain('In 100 random halves of the study, 100% of DFC’s top 10 stayed there');
    expect(await app.table('Reproducibility by method')).toHaveLength(9);
    expect(await app.table('Influence of each sample')).toHaveLength(12);
    expect(String((await app.download('Save Feature stability as TSV')).content)).toMatch(
      /^id\tdfc_rank\tin_top.*\ng1\t1\t1\t/,
    );

    await app.click('Permute samT');
    expect(await app.text()).toContain('samT: 100 permutations');
    await app.click('Ranking');
    expect(await app.text()).toMatch(/In DFC top 10.*DFC rank interval.*samT FDR/s);
    expect(String((await app.download('Save Ranking as TSV')).content)).toContain(
      '\tdfc_in_top_10\tdfc_rank_low\tdfc_rank_high\tsamt_fdr\n',
    );

    await app.click('Stability');
    expect(await app.text()).toContain('samT: 100 permutations');
    await app.click('Change comparison');
    await app.click('Swap');
    await app.click('Ranking');
    expect(await app.text()).not.toContain('samT FDR');

    await app.drop(matrix({ features: 60, samples: replicates(3, 'before', 'after') }));
    await app.click('Stability');
    expect(await app.text('.stability-answer')).toMatch(/top 6 stayed there on average; chance alone gives 10%/);
  });
});
