import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { pageUrl } from '../support/browser.ts';
import { inEachBrowser } from '../support/each-browser.ts';
import { saveSome, tour } from '../support/tour.ts';

const builtPage = () => readFileSync(new URL(pageUrl), 'utf8');

/** Serves `html` on the loopback address, and notes every other path that is asked for. */
async function serve(html) {
  const others = [];
  const server = createServer(({ url }, response) => {
    if (url !== '/') others.push(url);
    response.writeHead(200, { 'Content-Type': 'text/html' }).end(url === '/' ? html : '');
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, others };
}

/** Runs in the page. */
async function storedItems() {
  const served = location.protocol !== 'file:';
  return [
    ...Object.keys(localStorage),
    ...Object.keys(sessionStorage),
    ...document.cookie.split(';').filter(Boolean),
    ...(await indexedDB.databases()),
    ...(served ? await caches.keys() : []),
    ...(served ? await navigator.serviceWorker.getRegistrations() : []),
    ...(served ? await Array.fromAsync((await navigator.storage.getDirectory()).keys()) : []),
  ];
}

/** Runs in the page: asks the test's own server for something, in three ways. */
async function tryRequests(url) {
  await fetch(`${url}fetch`).catch(() => undefined);
  await Object.assign(new Image(), { src: `${url}image` })
    .decode()
    .catch(() => undefined);
  const script = `fetch("${url}worker").catch(() => {}).then(() => postMessage(0))`;
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
  await new Promise((resolve) => worker.addEventListener('message', resolve));
}

function requestsOf(app) {
  const urls = [];
  app.page.on('request', (request) => /^(blob|data):/.test(request.url()) || urls.push(request.url()));
  return urls;
}

it('builds a page of at most 8 MB', () => {
  expect(statSync(new URL(pageUrl)).size).toBeLessThanOrEqual(8e6);
});

inEachBrowser('privacy', (open) => {
  it.for(['a file', 'a server'])(
    'makes no request and stores nothing, opened from %s',
    { timeout: 600_000 },
    async (source) => {
      const server = await serve(builtPage());
      const app = await open(source === 'a server' ? { url: server.url } : {});
      const requests = requestsOf(app);
      await app.click('Golden Spike');
      await app.click('Close the study');
      const saved = [];
      await tour(app, async () => saved.push(...(await saveSome(app))));
      expect(saved).toEqual(
        expect.arrayContaining(['report.html', 'analysis.json', 'limma-check.zip', 'rna-degradation.png']),
      );
      expect([...requests, ...server.others]).toEqual([]);
      expect(await app.page.evaluate(storedItems)).toEqual([]);
    },
  );

  it('is held to that by its policy', async () => {
    const server = await serve(builtPage());
    const app = await open({ url: server.url });
    await app.page.evaluate(tryRequests, server.url);
    expect(server.others).toEqual([]);
    // The browser logs each refusal as an error.
    app.page.removeAllListeners('console').removeAllListeners('pageerror');
    app.errors = [];
  });

  it('would be caught out without the policy', async () => {
    const server = await serve(builtPage().replace(/<meta http-equiv="Content-Security-Policy"[^>]*>/, ''));
    const app = await open({ url: server.url });
    const requests = requestsOf(app);
    await app.page.evaluate(tryRequests, server.url);
    await app.page.evaluate(() => sessionStorage.setItem('left', 'behind'));
    expect(server.others).toEqual(['/fetch', '/image', '/worker']);
    expect(requests).toContain(`${server.url}fetch`);
    expect(await app.page.evaluate(storedItems)).toEqual(['left']);
  });
});
