// Makes docs/screenshot.png from the built page: `node wasm-tests/support/screenshot.ts`.
import { join } from 'node:path';
import { App, launch } from './browser.ts';
import { root } from './needs.ts';

const browser = await launch('chromium');
try {
  const app = await App.open(browser);
  await app.page.setViewport({ width: 1440, height: 1050, deviceScaleFactor: 1.5 });
  await app.click('Ovarian FFPE');
  await app.click('Exclude these 6 lanes');
  // The menu is as tall as the window, and the picture is of the whole page.
  await app.page.addStyleTag({ content: '.sidebar { height: auto }' });
  await app.page.mouse.move(0, 0);
  await app.screenshot(join(root, 'docs/screenshot.png'));
} finally {
  await browser.close();
}
