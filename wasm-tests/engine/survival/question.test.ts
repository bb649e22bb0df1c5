import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { Session } from '../../../web/engine/analysis/session.ts';
import { withRemedy } from '../../../web/engine/base/finding.ts';
import { settledSettings } from '../../../web/engine/export/decisions.ts';
import { methodsText } from '../../../web/engine/export/methods-text.ts';
import { rScriptArchive } from '../../../web/engine/export/r-script.ts';
import { rankingTable } from '../../../web/engine/export/tables.ts';
import { inputFile } from '../../../web/engine/files/input.ts';
import { endpointsOf } from '../../../web/engine/model/follow-up/endpoints.ts';
import { eventValuesOf } from '../../../web/engine/model/follow-up/events.ts';
import { columnSurvival, featureSurvival } from '../../../web/engine/survival/curves.ts';
import { folderWith } from '../../support/cli.ts';
import { cohortFiles, madeCohort } from '../../support/follow-up.ts';
import { core } from '../../support/models.ts';
import { hasR } from '../../support/needs.ts';
import { expectClose, numbers, readTsv } from '../../support/tables.ts';

const inputs = (files) => Object.entries(files).map(([name, text]) => inputFile(name, new Blob([text])));
const open = (cohort, columns, comparison) =>
  new Session(core).open(inputs(cohortFiles(cohort, columns)), { comparison });
const edited = (edit, cohort = madeCohort()) => ({
  ...cohort,
  samples: cohort.samples.map((one, i) => ({ ...one, ...edit(one, i) })),
});

describe('the event', () => {
  test.each([
    ['OS_STATUS', '1:DECEASED', '0:LIVING'],
    ['DFS_STATUS', '1:Recurred/Progressed', '0:DiseaseFree'],
    ['vital status', 'Dead', 'Alive'],
    ['relapse', 'YES', 'no'],
    ['event', '1.0', '0.0'],
    ['died', 'TRUE', 'FALSE'],
    ['recurrence_status', 'recurrence', 'norecurrence'],
    ['outcome', 'Relapse', 'No relapse'],
    ['status', 'DOD', 'NED'],
  ])('is told in %s: %s, not %s', (name, yes, no) => {
    expect(eventValuesOf({ name, values: [no, yes, '[Not Available]', undefined] })).toEqual([yes]);
  });

  test.each([
    ['status', '1', '2'],
    ['censored', '0', '1'],
    ['alive', 'yes', 'no'],
    ['status', 'D', 'A'],
    ['status', 'dead', 'alive with recurrence'],
  ])('is asked for in %s: %s or %s', (name, ...values) => {
    expect(() => eventValuesOf({ name, values })).toThrow('not clear which value');
  });
});

test('times and events are paired by their names, and a time course is no follow-up', () => {
  const [times, flags] = [
    ['3', '14.5', '7', '22'],
    ['0', '1', '1', '0'],
  ];
  const pairs = (timeNames, eventNames, values = times) =>
    endpointsOf([
      ...timeNames.map((name) => ({ name, values })),
      ...eventNames.map((name) => ({ name, values: flags })),
    ]).map(({ time, event }) => `${time.name} ${event.name}`);
  expect(pairs(['OS_MONTHS', 'DFS_MONTHS', 'age'], ['DFS_STATUS', 'OS_STATUS', 'er_status'])).toEqual([
    'OS_MONTHS OS_STATUS',
    'DFS_MONTHS DFS_STATUS',
  ]);
  expect(pairs(['OS.time', 'PFI.time'], ['OS', 'PFI'])).toEqual(['OS.time OS', 'PFI.time PFI']);
  expect(pairs(['Follow-up (years)', 'age in years'], ['Vital status'])).toEqual(['Follow-up (years) Vital status']);
  expect(pairs(['futime'], ['fustat'])).toEqual(['futime fustat']);
  expect(pairs(['time'], ['status'], ['0', '0', '24', '24'])).toEqual([]);
});

test('follow-up is taken up unasked, with those who lack it named, and is written down when saved', async () => {
  const cohort = edited((_, i) => [{ OS_MONTHS: '[Not Available]' }, { OS_STATUS: '' }][i]);
  const { analysis } = await open(cohort);
  const { sentence, notices, order, methods } = analysis.description;
  expect(sentence).toMatch(/^78 patients by time to event \(OS_MONTHS\), with \d+ events \(OS_STATUS is 1:DECEASED\)/);
  expect(notices.find(({ kind }) => kind === 'no-follow-up').facts.samples).toEqual(['S0', 'S1']);
  expect([order, methods.length]).toEqual(['cox', 1]);
  expect([...(await analysis.scores('cox')).rank.slice(0, 2)].sort()).toEqual([1, 2]);
  expect(settledSettings(analysis).comparison).toMatchObject({ time: 'OS_MONTHS', eventValue: ['1:DECEASED'] });
  expect(methodsText(analysis).paragraph).toContain('Efron');
  await expect(analysis.scores('modt')).rejects.toThrow('does not answer a question of time to event');
});

test('a column of groups comes first, and Cox then cannot apply', async () => {
  const { analysis } = await open(
    edited(({ response }) => ({ group: response })),
    ['group', 'OS_MONTHS', 'OS_STATUS'],
  );
  expect(analysis.comparison.survival).toBeUndefined();
  await expect(analysis.scores('cox')).rejects.toThrow('needs a time to event');
});

test('an unclear event is asked about, and each answer gives an analysis', async () => {
  const cohort = edited(({ OS_STATUS }) => ({ OS_STATUS: OS_STATUS === '0:LIVING' ? 1 : 2 }));
  const { blocked, settings } = await open(cohort);
  const { analysis } = await open(cohort, undefined, withRemedy(settings, blocked.remedies[1]).comparison);
  expect(analysis.description.log2fc).toEqual((await open(madeCohort())).analysis.description.log2fc);
});

test.each([
  [(_, i) => i === 3 && { OS_MONTHS: '2019-03-04' }, 'has "2019-03-04" for S3'],
  [(_, i) => i === 3 && { OS_MONTHS: '-1' }, 'has "-1" for S3'],
  [({ OS_STATUS }) => OS_STATUS === '0:LIVING' && { OS_MONTHS: '' }, 'no time for any of the'],
  [({ OS_STATUS }) => OS_STATUS === '0:LIVING' && { OS_STATUS: '' }, 'marks only events, and is blank for'],
  [() => ({ OS_STATUS: '0:LIVING' }), 'No patient with follow-up had the event'],
])('a sheet that cannot be used says why: %#', async (edit, cause) => {
  const { blocked } = await open(edited(edit), undefined, { time: 'OS_MONTHS', event: 'OS_STATUS' });
  expect(blocked.cause).toContain(cause);
});

test('curves count patients, not samples', async () => {
  const { analysis } = await open(madeCohort({ copies: 2 }), ['patient', 'OS_MONTHS', 'OS_STATUS', 'response']);
  const atRisk = ({ curves }) => curves.map((curve) => curve.atRisk[0]);
  expect(atRisk(columnSurvival(analysis))).toEqual([80]);
  expect(atRisk(featureSurvival(analysis, 0, 3))).toEqual([27, 26, 27]);
  expect(columnSurvival(analysis, 'response')).toMatchObject({ names: ['no', 'yes'], logRank: { df: 1 } });
});

test.skipIf(!hasR('survival'))('the R script gives the same with coxph, under terms, strata and subjects', async () => {
  const cohort = madeCohort({ copies: 2, features: 12, cell: (x, g, j) => (g === 5 && j % 9 === 0 ? Number.NaN : x) });
  const columns = ['patient', 'OS_MONTHS', 'OS_STATUS', 'age', 'response', 'batch'];
  const { analysis } = await open(
    edited((_, i) => ({ batch: `b${i % 3}` }), cohort),
    columns,
    { adjust: ['age', 'batch'], strata: 'response' },
  );
  const folder = folderWith(unzipSync(new Uint8Array(await (await rScriptArchive(analysis)).arrayBuffer())));
  const run = spawnSync('Rscript', ['analysis.R'], { cwd: folder, encoding: 'utf8' });
  expect(run.status, run.stderr).toBe(0);
  const theirs = readTsv(join(folder, 'survival.tsv'));
  const { score, fdr } = await analysis.scores('cox');
  const ours = (values) => theirs.map(({ id }) => values[analysis.description.ids.indexOf(id)]);
  expect(theirs).toHaveLength(12);
  expectClose(ours(score), numbers(theirs, 'cox_score'), 1e-6);
  expectClose(ours(fdr), numbers(theirs, 'cox_fdr'), 1e-6);
});

test('the hazard ratio is in log2 on the page, and in natural logarithms in the table', async () => {
  const { analysis } = await open(madeCohort());
  const { columns } = await rankingTable(analysis, ['cox']);
  const column = (name) => columns.find((one) => one.name === name).values;
  expectClose(column('log_hr'), column('cox_hr').map(Math.log), 1e-12);
  expectClose(analysis.description.log2fc, column('cox_hr').map(Math.log2), 1e-12);
});
