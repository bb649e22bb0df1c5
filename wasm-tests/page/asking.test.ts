import { expect, it } from 'vitest';
import { inEachBrowser } from '../support/each-browser.ts';
import { matrix, openWith, replicates, sheet } from '../support/page-studies.ts';

const samples = replicates(12, 's');
const cell = (value, row, column) => ((row + 5 * column) % 40 ? value.toFixed(3) : 0);
const whole = matrix({ samples, cell: (value, ...place) => cell(value + 4, ...place) });
const rows = whole.content
  .trim()
  .split('\n')
  .map((line) => line.split('\t'));
const half = (name, start) => ({
  name,
  content: rows.map((row) => [row[0], ...row.slice(start, start + 6)].join('\t')).join('\n'),
});
const typed = sheet(
  {
    group: (i) => (i < 6 ? 'PBS' : 'LPS'),
    patient: (i) => (i < 6 ? 'none given' : `P${Math.floor(i / 2)}`),
    batch: (i) => (i % 2 ? '' : 'xy'[(i / 2) % 2]),
  },
  samples,
);

inEachBrowser('questions about files', (open) => {
  it('come one at a time, and each answer holds and can be undone', async () => {
    const app = await openWith(open, half('first.tsv', 1), half('second_log2.tsv', 7), typed);
    for (const [question, answer] of [
      ['More than one file could be the matrix', 'They are one matrix'],
      ['The value 0 lies far', 'Read 0 as missing'],
      ['cells under "batch" are blank', 'A blank cell repeats the one above'],
      ['6 samples have "none given"', 'Each is from a different subject'],
      ['"PBS" may be the control', 'Make PBS the reference'],
    ]) {
      expect(await app.text()).toContain(question);
      await app.click(answer);
      expect(await app.text()).not.toContain(question);
      await app.click('Undo');
      expect(await app.text()).toContain(question);
      await app.click(answer);
    }
    expect(await app.text('.sentence')).toMatch(/LPS \(6\) against PBS \(6\).*batch/s);
    expect(await app.text('.sentence')).toContain('9 in all');
  });
});
