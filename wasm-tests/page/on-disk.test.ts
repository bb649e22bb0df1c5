import { join } from 'node:path';
import { expect, it } from 'vitest';
import { folderWith } from '../support/cli.ts';
import { inEachBrowser } from '../support/each-browser.ts';
import { matrix, replicates, TRUE_IDS } from '../support/page-studies.ts';

inEachBrowser('a file on disk', (open, browser) => {
  it('is read to its last row, however often garbage is collected meanwhile', async () => {
    const { content } = matrix({ samples: replicates(100, 'before', 'after'), features: 12_000 });
    const [header, ...rows] = content.trimEnd().split('\n');
    const folder = folderWith({ 'matrix.tsv': [header, ...rows.reverse()].join('\n') });
    const app = await open();
    await app.idle();

    await (await app.page.$('input[type=file][multiple]')).uploadFile(join(folder, 'matrix.tsv'));
    while (!(await app.page.$('[role=grid], [role=alert]'))) {
      if (browser === 'chromium') await app.page.workers()[0]?.client.send('HeapProfiler.collectGarbage');
    }

    expect(await app.text('.study-bar')).toContain('12,000 features');
    const top = (await app.table('Ranking')).slice(0, 10).map(({ Feature }) => Feature);
    expect(top.filter((id) => TRUE_IDS.includes(id))).toHaveLength(10);
  });
});
