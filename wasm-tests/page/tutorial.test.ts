import { expect, test } from 'vitest';
import { inEachBrowser } from '../support/each-browser.ts';

inEachBrowser('the tutorial', (open) => {
  test('can be followed, and the reference genes edited', async () => {
    const app = await open();
    await app.click('Ovarian FFPE');
    await app.click('Controls');
    expect(await app.text()).toContain('Binding density: 3 of 258 outside');
    await app.click('Exclude these 6 lanes');
    expect(await app.text()).toContain('Binding density: all pass');

    const scaledTo = () =>
      app.page.$$eval('table label:has(:checked)', (labels) =>
        labels.map(({ textContent }) => textContent.trim()).join(),
      );
    await app.click('ACTB');
    expect(await scaledTo()).toBe('ACTB,PGK1,RPL19,SDHA');
    await app.click('Let geNorm choose');
    expect(await scaledTo()).toBe('PGK1,RPL19,SDHA');

    await app.click('Genes');
    await app.page.click('.history summary');
    await app.click('Treat every sample as independent');
    expect(await app.text()).not.toContain('with specimen as the unit');
    await app.click('Undo');
    expect(await app.text()).toContain('with specimen as the unit');
    await app.set('Search', 'POLR1B');
    expect(await app.text()).toContain('Filtered out: POLR1B. It is a control probe or a housekeeping gene.');
  });
});
