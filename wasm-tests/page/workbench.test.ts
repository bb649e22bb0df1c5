import { tsvParse } from 'd3-dsv';
import { strToU8, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { benchSet, filesOfSets, sixSets, unlogged } from '../support/bench-sets.ts';
import { inEachBrowser } from '../support/each-browser.ts';

const titlesOn = (app) => app.page.$$eval('.card', (cards) => cards.map((card) => card.dataset.title));

/** Saves every table and figure in view, and gives their titles. */
async function saveAll(app) {
  const titles = await titlesOn(app);
  for (const title of titles) {
    const isFigure = await app.page.$(`[data-title="${title}"] .figure`);
    const { content } = await app.download(`Save ${title} as ${isFigure ? 'SVG' : 'TSV'}`);
    expect(String(content), title).toMatch(isFigure ? /<svg.*<(path|image)/s : /\t.*\n.*\t/);
  }
  return titles;
}

inEachBrowser('the workbench', (open) => {
  it('takes a drop of many sets, and every table and figure can be saved', async () => {
    const app = await open();
    await app.drop(...filesOfSets({ ...sixSets(), broken: { ...benchSet(), 'true.txt': 'other\nids' } }));
    expect(await app.text()).toContain('broken is left out');
    const saved = tsvParse(String((await app.download('Save Set by set as TSV')).content));
    const shown = await app.table('Set by set');
    expect(shown.map((row) => row.WAD)).toEqual(saved.map((row) => `${(100 * row.wad).toFixed(3)} (${row.wad_rank})`));
    expect(shown.length).toBe(6);
    await app.set('Measure', 'SPA at 0.01');
    const other = await app.download('Save Set by set as TSV');
    expect([other.name, tsvParse(String(other.content))[0].measure]).toEqual([
      'set-by-set-spa-at-0-01.tsv',
      'SPA at 0.01',
    ]);
    await app.click('Sort by WAD');
    const sorted = (await app.table('Set by set')).map((row) => Number.parseFloat(row.WAD));
    expect(sorted).toEqual(sorted.toSorted((a, b) => a - b));

    const counts = [];
    for (const section of ['Accuracy', 'Means', 'Curves', 'Tests', 'Agreement', 'Floor', 'Data sets']) {
      await app.click(section);
      counts.push((await saveAll(app)).length);
    }
    expect(counts).toEqual([3, 2, 7, 2, 3, 1, 1]);
  });

  it('takes a zip, and groups the sets by labels that can be edited', async () => {
    const app = await open();
    const members = filesOfSets({ liver_rma: benchSet(), lung: benchSet({ pairs: 3 }) });
    await app.drop({
      name: 'sets.zip',
      content: zipSync(Object.fromEntries(members.map(({ name, content }) => [name, strToU8(content)]))),
    });
    await app.click('Data sets');
    expect(await app.wouldWarn()).toBe(false);
    await app.page.type('[aria-label="Preprocessing of lung"]', '<b>own</b>');
    await app.page.keyboard.press('Tab');
    await app.click('Means');
    expect((await app.table('Means by group of sets')).map((row) => row['Group of sets'])).toEqual([
      'RMA',
      '<b>own</b>',
      'all',
    ]);
    expect(await app.wouldWarn()).toBe(true);

    await app.click('Data sets');
    await app.click('Remove all');
    expect(app.questions).toEqual([expect.stringContaining('labels that you typed')]);
    expect(await app.wouldWarn()).toBe(false);
  });

  it('says why a set is left out, without the command line’s options', async () => {
    const app = await open();
    const edit = (rows) => rows.with(5, rows[5].with(2, 'failed'));
    await app.drop(...filesOfSets({ liver: benchSet(), lung: benchSet({ edit }) }));
    expect(await app.text('[role=alert]')).toMatch(/lung is left out.*as a missing value, or/);
  });

  it('takes the open study under the name of its folder', async () => {
    const app = await open();
    await app.drop(...filesOfSets({ liver_rma: benchSet() }));
    await app.click('Workbench');
    await app.click('Add the open study');
    expect((await app.table('Set by set')).map((row) => row['Data set'])).toEqual(['liver_rma']);
  });
});

inEachBrowser('diagnostics', (open) => {
  it('follows α, and every table and figure can be saved', async () => {
    const app = await open();
    await app.drop(...filesOfSets({ liver: benchSet({ edit: unlogged }) }));
    await app.click('Diagnostics');
    const selected = async () =>
      Number(/Selected at [^(]*\((\d+)\)/.exec(await app.page.$eval('main', (main) => main.textContent))[1]);
    const usual = await selected();
    await app.set('Significance α', 17);
    expect(await selected()).toBeGreaterThan(usual);

    const titles = [];
    for (const section of ['DFC thresholds', 'WAD weights', 'Overlap', 'Precision and tests', 'Floor']) {
      await app.click(section);
      titles.push(...(await saveAll(app)));
    }
    expect(titles).toEqual(
      expect.arrayContaining([
        'Null features',
        'Outliers of mean expression',
        'Overlap between methods',
        'DeLong’s test',
        'Floor sweep',
      ]),
    );
  });
});
