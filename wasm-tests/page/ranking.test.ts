import { tsvParse } from 'd3-dsv';
import { expect, it } from 'vitest';
import { inEachBrowser } from '../support/each-browser.ts';
import { matrix, openWith, replicates, TRUE_IDS } from '../support/page-studies.ts';

const features = async (app) => (await app.table('Ranking')).map((row) => row.Feature);
const selectedFeature = (app) => app.text('[aria-selected=true] td');
const plottedFeature = (app) => app.text('.ranking-plots .await h2');
const savedRows = async (app) => [...tsvParse((await app.download('Save Ranking as TSV')).content.toString())];

inEachBrowser('the ranking', (open) => {
  it('appears after a drop, with the changed features on top, and saves what it shows', async () => {
    const app = await openWith(open, matrix());
    expect(await app.text('.sentence')).toBe('tumour (4) against normal (4); positive means higher in tumour');
    await app.set('Order by', 'modT');
    await app.click('Methods’ ranks');
    const shown = await app.table('Ranking');
    expect(shown.length).toBeLessThan(40);
    expect(TRUE_IDS).toEqual(expect.arrayContaining(shown.slice(0, 10).map((row) => row.Feature)));

    const saved = await savedRows(app);
    expect(saved).toHaveLength(400);
    shown.slice(0, 10).forEach((row, i) => {
      const { id, log2fc, modt_low, modt_high, rp_rank } = saved[i];
      const [effect, low, high] = [log2fc, modt_low, modt_high].map((value) => Number(value).toFixed(2));
      expect(row).toMatchObject({ Feature: id, 'log2 FC': effect, '95% interval': `${low} to ${high}` });
      expect(row).toMatchObject({ modT: String(i + 1), RP: rp_rank });
    });
  });

  it('searches, filters and sorts', async () => {
    const app = await openWith(open, matrix());
    await app.set('Search', 'G399, g250 (');
    await app.click('Feature');
    expect(await features(app)).toEqual(['g250', 'g399']);
    await app.click('Feature');
    expect(await features(app)).toEqual(['g399', 'g250']);

    await app.set('Search', '');
    // These two columns show the same values.
    for (const heading of ['Fold change', 'log2 FC']) {
      await (await app.find('th button', heading)).click();
      await app.idle();
      expect(await app.text('[aria-sort=descending]')).toBe(heading);
    }
    await app.click('Feature');
    await app.click('Ranks');
    await app.click('log2 FC');
    const all = await savedRows(app);
    const effects = all.map((row) => Number(row.log2fc));
    expect(effects).toEqual(effects.toSorted((a, b) => b - a));

    await app.click('Ranking');
    await app.set('FDR at most', 0.01);
    await app.set('Fold change at least', 4);
    await app.set('Show', 'Those that differ');
    await app.click('Ranks');
    await app.click('Selected by DFC');
    const wanted = all.filter((row) => row.modt_fdr <= 0.01 && Math.abs(row.log2fc) >= 2 && row.dfc_selected === '1');
    expect(wanted.length).toBeGreaterThan(0);
    expect(await savedRows(app)).toEqual(wanted);
    expect(await app.text('[data-title="Volcano plot"]')).toContain(`${wanted.length} higher in tumour`);
  });

  it('links the keyboard, the table and the plots, and follows only the method options that are in range', async () => {
    const app = await openWith(open, matrix());
    const order = (await savedRows(app)).map((row) => row.id);
    await app.page.focus('[role=grid]');
    for (const [key, position] of [
      ['ArrowDown', 1],
      ['PageDown', 11],
      ['End', 399],
      ['ArrowUp', 398],
    ]) {
      await app.page.keyboard.press(key);
      await app.idle();
      expect([await selectedFeature(app), await plottedFeature(app)]).toEqual([order[position], order[position]]);
    }

    const ring = await app.page.$('[data-title="MA plot"] .point-ring');
    await ring.scrollIntoView();
    const { x, y, width, height } = await ring.boundingBox();
    await app.page.keyboard.press('Home');
    await app.idle();
    await app.page.mouse.click(x + width / 2, y + height / 2);
    await app.idle();
    expect(await app.text('.point-tip')).toMatch(new RegExp(`^${await selectedFeature(app)}\\n`));
    expect(await selectedFeature(app)).not.toBe(order[0]);

    await app.click('Ranks');
    const [before] = await savedRows(app);
    await app.click('Method options');
    await app.set('TREAT’s fold change', 0.5);
    expect((await savedRows(app))[0]).toEqual(before);
    await app.set('TREAT’s fold change', 1);
    const [after] = await savedRows(app);
    expect(after.treat_score).not.toBe(before.treat_score);
    expect(Number(after.treat_score)).toBeCloseTo(Number(after.modt_score), 9);
  });

  it('says why a feature has no score, and why a method is off', async () => {
    const cell = (value, row, column) => (row === 3 && column > 3 ? 'NA' : value.toFixed(3));
    const app = await openWith(open, matrix({ features: 60, cell }));
    await app.click('Ranks');
    expect(await app.text()).toMatch(/Off: [^\n]*DFC[^\n]*\. \w+/);
    await app.set('Search', 'g3,');
    await app.page.focus('[role=grid]');
    await app.page.keyboard.press('End');
    await app.idle();
    expect((await app.table('Ranking')).at(-1)).toMatchObject({ Feature: 'g3', 'log2 FC': 'NA', WAD: 'NA' });
    expect(await app.text()).toMatch(/This feature has no score from WAD.*, and so ranks last there\. \w+/);
  });

  it('finds an id that holds a space, and gives a constant feature an axis that can be read', async () => {
    const cell = (value, row) => (row === 399 ? '7.5' : value.toFixed(3));
    const app = await openWith(open, matrix({ id: (row) => `Gene ${row}`, cell }));
    await app.set('Search', 'gene 399');
    expect(await features(app)).toEqual(['Gene 399']);
    const ticks = await app.page.$$eval('[data-title="Gene 399"] [data-mark="y-axis tick label"] text', (labels) =>
      labels.map((label) => label.textContent),
    );
    expect(ticks).toEqual(expect.arrayContaining(['7.0', '7.5', '8.0']));
  });

  it('adds the all-group statistics when there are three groups', async () => {
    const app = await openWith(open, matrix({ samples: replicates(4, 'control', 'early', 'late') }));
    expect(await app.text()).toContain('There are 3 groups');
    await app.click('Methods’ ranks');
    await app.click('F rank, all groups');
    const [first] = await app.table('Ranking');
    expect(first['F rank, all groups']).toBe('1');
    expect(TRUE_IDS).toContain(first.Feature);
    expect(Number((await savedRows(app))[0].groups_wad_rank)).toBeLessThanOrEqual(20);
  });

  it('keeps hostile names as text, and saves figures that stand alone', async () => {
    const id = (row) => `<img src=x onerror=f(${row})>`;
    const app = await openWith(open, matrix({ id, samples: replicates(4, 'constructor', 'toString') }));
    expect((await features(app))[0]).toMatch(/^<img src=x/);
    expect(await app.page.$('img')).toBeNull();

    await app.click('Use dark colours');
    const svg = (await app.download('Save Volcano plot as SVG')).content.toString();
    expect(svg).toMatch(/<text[^>]*>&lt;img src…[^<]*&gt;<\/text>/);
    for (const part of ['>Volcano plot<', 'log2 fold change', 'higher in toString', 'fill="#ffffff"']) {
      expect(svg).toContain(part);
    }
    expect(svg).not.toContain('<image');
    await app.click('Style MA plot');
    await app.set('Width', 'Two columns');
    await app.set('PNG resolution', '300');
    const png = (await app.download('Save MA plot as PNG')).content;
    expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 2126]);
    expect(png.readUInt32BE(png.indexOf('pHYs') + 4)).toBe(Math.round(300 / 0.0254));
    expect((await app.download('Save Ranking as XLSX')).content.toString('latin1', 0, 2)).toBe('PK');
  });
});
