import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, foldrank } from '../support/cli.ts';
import { DEGENERATE_STUDIES, INTERNAL_TEXT } from '../support/degenerate.ts';
import { HOSTILE_NAMES, hostileStudy } from '../support/hostile.ts';
import { expectLimmaAgrees } from '../support/limma.ts';
import { hasR } from '../support/needs.ts';
import { readTsv } from '../support/tables.ts';

const folderOf = (files) => folderWith(Object.fromEntries(files.map(({ name, content }) => [basename(name), content])));

const COMMANDS = [['rank'], ['evaluate'], ['matrix'], ['quality'], ['stability', '--resamples', '10'], ['benchmark']];

test.each(DEGENERATE_STUDIES)('every command gives the right table or message for %s', (_, files, expected) => {
  const { refusal, failing, answer, reason, features, samples, asksScale } = expected;
  const folder = folderOf(files);
  const lengths = { rank: features, matrix: features, stability: features, quality: samples };
  for (const [name, ...options] of COMMANDS) {
    const { status, rows, stdout, stderr } = foldrank(
      [name, '.', ...options, ...(asksScale ? ['--scale', 'log2'] : [])],
      folder,
    );
    const cause = refusal ?? failing?.[name];
    expect.soft(status, `${name}: ${stderr}`).toBe(cause ? 1 : 0);
    if (cause)
      expect.soft([stdout, /^Error: .+\.$/m.exec(stderr)?.[0]], name).toEqual(['', expect.stringContaining(cause)]);
    else if (name in lengths) expect.soft(rows.length, name).toBe(lengths[name]);
    else
      expect
        .soft(
          rows.map(({ method }) => method),
          name,
        )
        .toContain('ad');
    if (name === 'rank' && !cause) for (const words of [answer, reason]) expect.soft(stderr).toContain(words);
    expect.soft(INTERNAL_TEXT.exec(stdout + stderr.replace(/^Error: /m, ''))?.[0], name).toBeUndefined();
  }
});

describe('with hostile names in the design and in an exclusion', () => {
  const files = hostileStudy();
  const inputs = files.map(({ name }) => basename(name));
  const design = ['--adjust', '__proto__,constructor', '--exclude', `constructor=${HOSTILE_NAMES[4]}`];

  test('a saved analysis replays to the same table', () => {
    const folder = folderOf(files);
    const { rows, stdout, stderr } = foldrank(['rank', ...inputs, ...design, '--save', 'saved.json'], folder);
    expect(
      rows.map(({ id }) => id),
      stderr,
    ).toEqual(expect.arrayContaining(HOSTILE_NAMES));
    expect(foldrank(['replay', 'saved.json', ...inputs], folder).stdout).toBe(stdout);
  });

  test('messages hold no control codes that a terminal would obey', () => {
    const { stderr } = foldrank(['rank', ...inputs, '--group', 'constructor', '--a', 'absent'], folderOf(files));
    expect(stderr).toContain('escape');
    expect(stderr).not.toMatch(/(?![\t\n])\p{Cc}/u);
  });

  test.skipIf(!hasR('limma'))('the R script runs, and agrees', () => {
    const folder = folderOf(files);
    foldrank(
      ['rank', ...inputs, ...design, '--methods', 'modt', '--r-script', 'r.zip', '--output', 'ours.tsv'],
      folder,
    );
    expectLimmaAgrees(readFileSync(join(folder, 'r.zip')), readTsv(join(folder, 'ours.tsv')));
  });
});
