// What was saved in earlier formats, with the tables that it gave then.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tsvParse } from 'd3-dsv';
import { expect, it } from 'vitest';
import { foldrank } from '../support/cli.ts';
import { root } from '../support/needs.ts';

const SAME = ['log2fc', 'modt_p'];

it.each([
  [2, 'plain', 'even.tsv samples.tsv', [...SAME, 'wad_score'], []],
  [2, 'adaptive', 'even.tsv samples.tsv', SAME, [/adaptive ranking has been revised/]],
  [2, 'weights', 'even.tsv samples.tsv', [], [/weights of the samples/, /order of the rows/]],
  [2, 'depth', 'uneven.tsv samples.tsv', ['modt_p'], [/ceased to be understated/]],
  [3, 'totals', 'totals.tsv groups.tsv', ['log2fc'], [/rows of totals/]],
  [3, 'added', 'plain.tsv totals.tsv groups.tsv', [], [/second: .*rows of totals/]],
  [3, 'trend', 'plain.tsv ages.tsv', ['log2fc'], [/subjects’ means/]],
  [3, 'scales', 'scales.tsv groups.tsv', SAME, []],
  [3, 'titled', 'titled.gct groups.tsv', SAME, []],
  [3, 'merged', 'plain.tsv merged.tsv', SAME, []],
  [3, 'disagreeing', 'plain.tsv groups.tsv other-groups.tsv', SAME, []],
  [3, 'course', 'coarse.tsv hours.tsv', ['modt_p'], [/other sign/]],
  [3, 'events', 'plain.tsv events.tsv', ['cox_score'], []],
  [4, 'merged', 'zeros.tsv merged.tsv', SAME, []],
  [4, 'blanks', 'zeros.tsv blanks.tsv', SAME, []],
  [4, 'word', 'zeros.tsv word.tsv', SAME, []],
  [4, 'three', 'zeros.tsv three.tsv', SAME, []],
  [4, 'ditto', 'zeros.tsv ditto.tsv', [], [/such a sheet/]],
  [4, 'nameless', 'nameless.tsv merged.tsv', ['log2fc'], [/such as NA/]],
  [4, 'rin', 'zeros.tsv rin.tsv', [], [/off its scale/]],
])('format %i: %s opens with its numbers, or says which have changed', (format, name, inputs, unchanged, told) => {
  const folder = join(root, `wasm-tests/fixtures/saved/version-${format}`);
  const { status, stderr, rows } = foldrank(['replay', `${name}.json`, ...inputs.split(' ')], folder);
  expect(status, stderr).toBe(0);
  const changes = stderr.split('\n').filter((line) => /since this analysis was saved/i.test(line));
  expect(changes).toEqual(told.map((words) => expect.stringMatching(words)));
  for (const column of unchanged) {
    for (const old of tsvParse(readFileSync(join(folder, `${name}.out.tsv`), 'utf8'))) {
      const row = rows.find(({ id, comparison }) => id === old.id && comparison === old.comparison);
      expect(row[column] / old[column], `${old.id} ${column}`).toBeCloseTo(1, 8);
    }
  }
});
