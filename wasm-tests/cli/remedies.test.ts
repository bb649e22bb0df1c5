import { Command } from 'commander';
import { expect, test } from 'vitest';
import { optionsOf } from '../../web/cli/remedies.ts';
import { addStudyOptions, settingsFromOptions } from '../../web/cli/study-options.ts';
import { parseSettings } from '../../web/engine/analysis/settings.ts';
import { withRemedy } from '../../web/engine/base/finding.ts';

test.each([
  { set: { 'comparison.pair': 'patient' } },
  { set: { 'comparison.adjust': ['batch', 'rin'] } },
  { set: { 'preparation.normalise': 'quantile', 'preparation.countFilter': false } },
  { set: { 'reading.sheetIdColumn': '2' } },
  { add: { 'preparation.excluded': { sample: 's1', reason: 'degraded' } } },
  { add: { 'comparison.moved': { sample: 's1', level: 'tumour' } } },
  { add: { 'sheet.cells': { sample: 's1', column: 'group', value: 'treated' } } },
  { add: { 'reading.uses': { file: 'a.tsv', use: 'matrix' } } },
])('the options printed for %j give the settings that its button gives', (remedy) => {
  const words = optionsOf(remedy).flatMap((option) => option.split(' '));
  const command = addStudyOptions(new Command().exitOverride()).parse(['matrix.tsv', ...words], { from: 'user' });
  const unchanged = addStudyOptions(new Command()).parse(['matrix.tsv'], { from: 'user' }).opts();
  expect(parseSettings(settingsFromOptions(command.opts()))).toEqual(
    parseSettings(withRemedy(settingsFromOptions(unchanged), remedy)),
  );
});

test('a name is quoted so that a shell takes it as it is', () => {
  expect(optionsOf({ set: { 'comparison.pair': 'patient id' } })).toEqual(['--pair "patient id"']);
  expect(optionsOf({ set: { 'comparison.pair': "$(it's)" } })).toEqual([`--pair '$(it'\\''s)'`]);
});
