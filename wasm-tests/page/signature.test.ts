import { expect, it } from 'vitest';
import { inEachBrowser } from '../support/each-browser.ts';
import { cohortFiles, madeCohort } from '../support/follow-up.ts';

const filesOf = (cohort) =>
  Object.entries(cohortFiles(cohort, ['OS_MONTHS', 'OS_STATUS', 'age', 'response'])).map(([name, content]) => ({
    name,
    content,
  }));

inEachBrowser('survival and signatures', (open) => {
  it('goes from follow-up to a locked signature, and tests that in another cohort', async () => {
    const app = await open();
    await app.drop(...filesOf(madeCohort()));
    expect(await app.text()).toMatch(
      /are linked to the time to event.*Hazard ratio.*Survival by g[01].*Log-rank p.*At risk/s,
    );
    await app.click('Survival');
    await app.set('Column', 'response');
    expect(await app.text()).toMatch(/Survival by response.*yes: \d+ events, median/s);

    await app.click('Signature');
    await app.click('Build a signature');
    await app.click('Change how it is built');
    await app.set('Size', '2');
    expect(await app.text()).toMatch(/C index is 0\.[78].*It adds to age.*Out-of-fold risk groups.*Calibration/s);
    const { content } = await app.download('Lock and save the signature');

    const other = await open();
    await other.drop({ name: 'signature.json', content: String(content) }, ...filesOf(madeCohort({ seed: 2 })));
    expect(await other.text()).toMatch(/In this cohort of 80 patients.*C index is 0\.[78]/);
    expect(await other.table('Scores')).toHaveLength(80);
  });
});
