import { join } from 'node:path';
import { tsvParse } from 'd3-dsv';
import { describe, expect, it } from 'vitest';
import { tracedCurve } from '../../web/page/plot/roc.ts';
import { inEachBrowser } from '../support/each-browser.ts';
import { hasShared, root, shared } from '../support/needs.ts';
import { matrix, openWith, TRUE_IDS } from '../support/page-studies.ts';

const aucOf = async (app, method) => (await app.table('Accuracy')).find((row) => row.Method === method)['AUC (%)'];
const curveCount = (app) => app.page.$$eval('[data-mark=line] path', (paths) => paths.length);

describe('a traced ROC curve', () => {
  it('follows the diagonal of a tie on a log axis', () => {
    const points = tracedCurve({ fpr: [0, 0, 0.5, 1], tpr: [0, 0.2, 1, 1] }, 0.001);
    expect([points[0][0], points.at(-1)]).toEqual([0.001, [1, 1]]);
    expect(points.length).toBeGreaterThan(100);
    for (const [x, y] of points) expect(y).toBeCloseTo(Math.min(1, 0.2 + 1.6 * x), 12);
  });
});

inEachBrowser('ROC curves', (open, browser) => {
  // Only Chromium lets a test drag from the real file system.
  it.runIf(browser === 'chromium')('come from a folder that is dragged in', async () => {
    const app = await open();
    const session = await app.page.createCDPSession();
    const data = { items: [], files: [join(root, 'public/golden-spike')], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
    }
    await app.idle();
    await app.click('ROC curves');
    expect(await app.text()).toMatch(/golden-spike\/matrix.*1,331 true features/s);
  });

  it.skipIf(!hasShared())('give WAD an AUC of 99.973% on the U95A spike-ins', async () => {
    const app = await openWith(open, shared('benchmark/u95a_rma_12v12'));
    await app.click('Judge it by the truth list');
    expect(app.page.url()).toMatch(/^file:/);
    expect(await aucOf(app, 'WAD')).toBe('99.973');
  });

  it('come from the first example in one click', async () => {
    const app = await open();
    await app.click('Golden Spike');
    expect(await app.text()).toContain('1,331 true features against 10,144 false');
    const rows = await app.table('Accuracy');
    expect(rows.map((row) => row.Method)).toEqual(expect.arrayContaining(['WAD', 'DFC', 'RP', 'modT']));
    expect(await curveCount(app)).toBe(rows.length + 1);

    await app.click('WAD');
    await app.click('Log axis');
    expect(await curveCount(app)).toBe(rows.length);
    expect(await app.text('.drawing')).toMatch(/0\.0001.*log scale/s);
    const saved = tsvParse((await app.download('Save Accuracy as TSV')).content.toString());
    expect((100 * saved.find((row) => row.method === 'wad').auc).toFixed(3)).toBe(await aucOf(app, 'WAD'));
  });

  it('grow on a projector, with the threshold still under the pointer', async () => {
    const app = await open();
    await app.click('Golden Spike');
    await app.click('Drag a threshold');
    const boxOf = async (selector) => (await app.page.$(selector)).boundingBox();
    const before = await boxOf('[data-mark="x-axis label"]');
    await app.page.setViewport({ width: 1920, height: 1080 });
    await app.page.waitForFunction(() => {
      const holder = document.querySelector('.drawing');
      return Math.abs(holder.clientWidth - holder.firstChild.getBoundingClientRect().width) < 3;
    });
    await app.idle();
    expect((await boxOf('[data-mark="x-axis label"]')).width / before.width).toBeGreaterThan(1.08);

    const [frame, chance] = [await boxOf('.threshold-frame'), await boxOf('[data-mark=line] path')];
    for (const side of ['x', 'y', 'width', 'height']) expect(Math.abs(frame[side] - chance[side])).toBeLessThan(5);
    // A point that is on the curve, whichever method gives it: where the keyboard takes the handle.
    await app.page.focus('.threshold-handle');
    for (const key of ['End', 'PageDown', 'PageDown']) {
      await app.page.keyboard.press(key);
      await app.idle();
    }
    const aim = await boxOf('.threshold-handle');
    const [x, y] = [aim.x + aim.width / 2, aim.y + aim.height / 2];
    expect(x - frame.x).toBeGreaterThan(0.4 * frame.width);
    await app.page.keyboard.press('Home');
    await app.idle();
    await app.page.mouse.click(x, y);
    await app.idle();
    const handle = await boxOf('.threshold-handle');
    expect(Math.hypot(handle.x + handle.width / 2 - x, handle.y + handle.height / 2 - y)).toBeLessThan(5);
  });

  it('take a pasted truth, and keep it when its replacement matches nothing', async () => {
    const app = await openWith(open, matrix());
    await app.click('ROC curves');
    await app.set('True features', TRUE_IDS.join('\n'));
    await app.click('Use as true features');
    expect(await aucOf(app, 'AD')).toBe('100.000');

    await app.click('Change the truth list');
    await app.set('False features', 'g100\ng101\ng102');
    await app.click('Use as false features');
    expect(await app.text()).toContain('20 true features against 3 false');

    await app.set('True features', 'nothing\nnowhere');
    await app.click('Use as true features');
    expect(await app.text('[role=alert]')).toContain('pasted-true.txt');
    expect(await app.text()).toContain('20 true features against 3 false');
  });
});
