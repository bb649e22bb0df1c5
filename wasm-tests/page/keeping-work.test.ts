import { zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { inEachBrowser } from '../support/each-browser.ts';
import { matrix, openWith, SAMPLES, sheet, tsv } from '../support/page-studies.ts';

const GROUPS = sheet({ group: (i) => (i < 4 ? 'control' : 'treated') });
const sentence = (app) => app.text('.sentence');
const topEffect = async (app) => (await app.table('Ranking'))[0]['log2 FC'];
const zipOf = (...files) => ({
  name: 'all.zip',
  content: zipSync(Object.fromEntries(files.map(({ name, content }) => [name, Buffer.from(content)]))),
});

inEachBrowser('the user’s work', (open) => {
  it('keeps its direction through moves by hand, stays for a corrected matrix, and gives way to a new sheet', async () => {
    const app = await openWith(open, matrix(), GROUPS);
    await app.click('Change comparison');
    await app.click('Assign samples by hand');
    await app.click('tumour_1');
    await app.click('Swap the groups');
    await app.click('tumour_2');
    expect(await sentence(app)).toMatch(/^control \(6\) against treated \(2\)/);

    await app.drop(matrix({ name: 'corrected.tsv', features: 300 }));
    expect(await app.text('.study-heading')).toContain('300 features');
    expect(await sentence(app)).toMatch(/^control \(6\) against treated \(2\)/);

    await app.drop(GROUPS);
    expect(await sentence(app)).toMatch(/^control \(4\) against treated \(4\)/);
    await app.click('Undo');
    expect(await sentence(app)).toMatch(/^control \(6\)/);

    const orders = Array.from({ length: 40 }, (_, i) => [
      `PO-${i}`,
      1 + ((i * 7) % 11),
      200.5 + ((i * 37) % 90),
      12.5 + (i % 3),
    ]);
    await app.drop(tsv('orders.tsv', [['Order no', 'Quantity', 'Unit price', 'Shipping'], ...orders]));
    expect(await app.text('[role=alert]')).toContain('does not look like expression data');
    expect(await sentence(app)).toMatch(/^control \(6\)/);
    await app.click('Close the study, and look');
    expect(await sentence(app)).toBe('The files need your attention');
  });

  it('corrects slips in a click, edits the sheet, and opens again from a zip or with a changed file', async () => {
    const rows = SAMPLES.map((sample, i) => [
      i === 1 ? 'nromal_2' : sample,
      i === 6 ? 'traeted' : i < 4 ? 'control' : 'treated',
    ]);
    const files = [matrix(), tsv('samples.tsv', [['sample', 'group'], ...rows])];
    const app = await openWith(open, ...files);
    await app.click('Change it to treated');
    await app.click('Match it to normal_2');
    await app.click('Sheet');
    await app.set('control (4', 'zero dose');
    expect(await sentence(app)).toMatch(/^treated \(4\) against zero dose \(4\)/);
    await app.page.$eval('[aria-label="group of normal_1"]', (field) => {
      const event = new Event('paste', { cancelable: true });
      field.dispatchEvent(
        Object.assign(event, {
          clipboardData: { getData: () => 'id\tnote\r\ntumour_4\tsmall\r\nnormal_1\tlarge\r\n' },
        }),
      );
    });
    await app.idle();
    const lines = (await app.download('Save Sample sheet as CSV')).content.toString().trim().split(/\r?\n/);
    expect([lines[0], lines[1], lines[8]]).toEqual([
      'sample,group,note',
      'normal_1,zero dose,large',
      'tumour_4,treated,small',
    ]);

    await app.click('Change comparison');
    await app.click('Swap the groups');
    await app.click('Genes');
    const before = await topEffect(app);
    await app.click('Report');
    const saved = await app.download('Save the analysis');
    const again = await openWith(open, zipOf(saved, ...files));
    expect([await topEffect(again), await again.page.$('[role=alert]')]).toEqual([before, null]);

    await again.drop(saved, matrix({ shift: 4 }));
    await again.click('Apply its settings to the new files');
    expect(await sentence(again)).toMatch(/^zero dose \(4\) against treated \(4\)/);
    expect(await topEffect(again)).toMatch(/^−4/);
  });

  it('opens an analysis of an example with no files, and a long run outlasts a change of order', async () => {
    const app = await open();
    await app.click('Golden Spike');
    await app.click('Stability');
    await app.click('Permute samT');
    await app.click('Ranking');
    await app.set('Order by', 'WAD');
    expect(Object.keys((await app.table('Ranking'))[0])).toContain('samT FDR');
    await app.click('Report');
    const again = await openWith(open, await app.download('Save the analysis'));
    expect(await again.text()).toMatch(/Golden Spike.*ranked by WAD/s);
  });
});
