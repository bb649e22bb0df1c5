import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tsvParse } from 'd3-dsv';
import { expect, test } from 'vitest';
import { folderWith, foldrank } from '../support/cli.ts';
import { cohortFiles, madeCohort } from '../support/follow-up.ts';

const cohort = (seed) => folderWith(cohortFiles(madeCohort({ seed })));

function table(out, ...args) {
  const run = foldrank(args, out);
  expect(run.status, run.stderr).toBe(0);
  return tsvParse(run.stdout);
}

test('rank gives hazard ratios for a time to event', () => {
  const [first] = table(undefined, 'rank', cohort(1), '--time', 'os_months', '--event', 'OS_STATUS', '--adjust', 'age');
  expect(Number(first.cox_score)).toBeCloseTo(first.log_hr / first.cox_se, 9);
  expect(Number(first.cox_hr_low)).toBeGreaterThan(1);
});

test('a signature is built, reported, saved, locked and then validated in another cohort', () => {
  const [study, others, out] = [cohort(1), cohort(2), folderWith()];
  const saving = ['--save-model', 'model.json', '--save', 'saved.json', '--report', 'first.html'];
  const [summary] = table(out, 'signature', study, '--size', '5', '--table', 'summary', ...saving);
  expect(Object.keys(summary).slice(0, 4)).toEqual(['cv_c', 'low', 'high', 'size']);
  expect(summary.size).toBe('5');

  table(out, 'replay', 'saved.json', study, '--report', 'again.html');
  for (const report of ['first.html', 'again.html'])
    expect(readFileSync(join(out, report), 'utf8')).toContain(`C index is ${Number(summary.cv_c).toFixed(2)}`);

  const { stdout, stderr } = foldrank(['predict', 'model.json', others], out);
  expect(tsvParse(stdout).columns).toEqual(['sample', 'score', 'probability']);
  expect(stderr).toMatch(/In this cohort of 80 patients .* C index is 0\.[78]/);
});
