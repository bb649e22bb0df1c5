import { inflateSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { inEachBrowser } from '../support/each-browser.ts';
import { matrix, openWith, replicates, sheet } from '../support/page-studies.ts';

const SYMBOLS = ['ABCA9', 'ERBB2', 'TP53', 'ESR1', 'EGFR', 'MKI67', 'VEGFA', 'KRT5', 'GATA3', 'FOXA1', 'PGR', 'CA9'];
const genes = () =>
  matrix({
    features: 12,
    id: (row) => SYMBOLS[row],
    cell: (value, row, column) => (value - (row > 2 && column > 3 ? 2 : 0)).toFixed(3),
  });
const features = async (app) => (await app.table('Ranking')).map((row) => row.Feature);
const savedText = async (app, name) => (await app.download(name)).content.toString();

/** The commands that draw a figure's PDF, with each part in the place where it is drawn. */
async function savedPdf(app, title) {
  const pdf = (await app.download(`Save ${title} as PDF`)).content.toString('latin1');
  const found = (pattern) => new Map(Array.from(pdf.matchAll(pattern), ([, key, value]) => [key, value]));
  const streams = found(/(\d+) 0 obj\n<<[^<>]*>>\nstream\n(.*?)\nendstream/gs);
  const parts = found(/\/(Part\d+) (\d+) 0 R/g);
  const commands = (id) => inflateSync(Buffer.from(streams.get(id), 'latin1')).toString('latin1');
  const page = commands(/\/Contents (\d+)/.exec(pdf)[1]);
  return { drawn: page.replace(/\/(Part\d+) Do/g, (_, name) => commands(parts.get(name))), parts: parts.size };
}

inEachBrowser('the Genes view', (open) => {
  it('answers first, finds a symbol or alias first, and keeps a pasted list through undoing and going back', async () => {
    const app = await openWith(open, matrix({ shift: 0 }));
    expect(await app.text('.answer h2')).toBe('No feature differs at FDR ≤ 0.05.');
    await app.drop(genes());
    expect(await app.text('.answer h2')).toBe('3 features differ: 3 higher in tumour and 0 lower.');
    await app.set('Search', 'ca9');
    expect(await features(app)).toEqual(['CA9', 'ABCA9']);
    const [row] = await app.table('Ranking');
    expect(row.Name).toBe('carbonic anhydrase 9');
    expect(row['Mean, tumour'] - row['Mean, normal']).toBeCloseTo(Number(row['log2 FC'].replace('−', '-')), 1);

    await app.set('Search', 'CA9 HER2, NOSUCH');
    expect(await features(app)).toEqual(['ERBB2', 'CA9']);
    expect(await app.text()).toContain('Not in this study: NOSUCH.');
    await app.click('Keep as a list');
    await app.set('Name of the list', 'Mine');
    await app.click('Keep it');
    await app.click('Heat map');
    expect(await app.text('[data-title="Heat map"]')).toContain('Mine: 2 features');
    await app.page.goBack();
    await app.click('Undo');
    expect(await app.text()).toContain('Keep as a list');
    await app.click('Redo');
    expect(await app.text()).toContain('Forget this list');
  });

  it('saves a figure with the user’s title, colours and labels, as vectors at a column’s width', async () => {
    const app = await openWith(open, genes());
    await app.click('Style Volcano plot');
    await app.set('Title', 'Tumours, ΔCt ≥ 2');
    await app.set('Width', 'One column');
    await app.set('Label: how many', 'HER2, PGR');
    await app.page.$eval('[aria-label="Colour of tumour"]', (input) => {
      input.value = '#aa00aa';
      input.dispatchEvent(new Event('change'));
    });
    await app.idle();
    const svg = await savedText(app, 'Save Volcano plot as SVG');
    for (const part of ['>Tumours, ΔCt ≥ 2<', 'width="85mm"', '#aa00aa', '>ERBB2<', '>PGR<'])
      expect(svg).toContain(part);
    expect(svg).not.toContain('>TP53<');
    const pdf = await savedText(app, 'Save Volcano plot as PDF');
    expect((Number(/MediaBox \[0 0 ([\d.]+)/.exec(pdf)[1]) * 25.4) / 72).toBeCloseTo(85, 1);
    expect([pdf.includes('/FontFile2'), pdf.includes('/Subtype /Image')]).toEqual([true, false]);
    await app.click('Report');
    expect(decodeURIComponent((await savedText(app, 'Save the report')).match(/src="[^"]*"/g).join())).toContain(
      '>Tumours, ΔCt ≥ 2<',
    );
  });

  it('writes each point of a dense figure once, though its PDF is made in parts', async () => {
    const app = await openWith(open, matrix({ features: 12_000 }));
    const points = (await savedText(app, 'Save MA plot as SVG')).match(/h\.01/g).length;
    const { drawn, parts } = await savedPdf(app, 'MA plot');
    expect(parts).toBeGreaterThan(1);
    const strokes = Array.from(drawn.matchAll(/^(\S+) (\S+) m\n(\S+) \2 l$/gm), ([, from, , to]) => to - from);
    expect(strokes.filter((length) => Math.abs(length - 0.01) < 1e-3)).toHaveLength(points);
  });

  it('keeps the shades of a density in its PDF', async () => {
    const app = await openWith(open, matrix({ features: 3000 }));
    await app.click('Diagnostics');
    const { drawn } = await savedPdf(app, 'Variance against expression');
    expect(new Set(drawn.match(/^.* rg$/gm)).size).toBeGreaterThan(20);
  });

  it('shows the components and the heat map before and after adjustment, and keeps each choice', async () => {
    const cell = (value, row, column) => (value + ((row + column) % 2 ? 1.5 : -1.5)).toFixed(3);
    const app = await openWith(
      open,
      matrix({ cell }),
      sheet({ group: (i) => (i < 4 ? 'normal' : 'tumour'), batch: (i) => `run ${i % 2}` }),
    );
    const pca = () => app.text('[data-title="Principal components"] .figure');
    const share = async () => Number(/PC1 \(([\d.]+)%/.exec(await pca())[1]);
    await app.click('Quality');
    expect(await share()).toBeGreaterThan(80);
    await app.set('Colour by', 'batch');
    await app.click('After adjustment');
    await app.click('Heat map');
    expect(await app.text('.figure')).toContain('Before adjustment for batch.');
    await app.click('After adjustment');
    await app.click('Centred log2');
    const [, ...rows] = (await savedText(app, 'Save Heat map values as TSV')).trim().split('\n');
    expect(Math.max(...rows.flatMap((row) => row.split('\t').slice(1).map(Math.abs)))).toBeLessThan(2.2);
    await app.click('Quality');
    expect(await pca()).toMatch(/batch:\s*run 0.*After adjustment for batch/s);
    expect(await share()).toBeLessThan(60);
  });

  it('keeps long names distinct and names twelve groups, in the saved heat map too', async () => {
    const groups = [...'abcdefghijkl'].map((letter) => `Formalin-fixed-biopsy-arm-${letter}-of-the-second-cohort`);
    const samples = replicates(3, ...groups);
    const app = await openWith(open, matrix({ samples }), sheet({ group: (i) => groups[Math.floor(i / 3)] }, samples));
    await app.click('Heat map');
    await app.click('All samples');
    const svg = await savedText(app, 'Save Heat map as SVG');
    const labels = Array.from(svg.matchAll(/rotate\(-90\)[^>]*>([^<]*_\d)</g), ([, name]) => name);
    expect(new Set(labels).size).toBe(36);
    for (const letter of 'abcdefghijkl') expect(svg).toContain(`>…${letter}…<`);
    await app.click('Quality');
    expect(await app.text('[data-title=Distributions] .figure')).toContain('…l-of-the');
  });
});
