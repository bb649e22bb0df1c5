// What a reader of the results should know about how the sheet's columns entered the design.
import { groups } from 'd3-array';
import { findNamed } from '../base/named.ts';
import type { Notice } from '../base/problem.ts';
import { counted, listed, quoted } from '../base/text.ts';
import type { SheetColumn } from '../read/study.ts';
import type { Comparison } from './comparison.ts';
import { levelsOf } from './levels.ts';
import type { ComparisonSettings } from './settings.ts';
import { measurement, type Proposal, soundsLikeNuisance, type Term } from './terms.ts';

const levelNames = ({ values }: SheetColumn): string[] => levelsOf(values).map((level) => level.name);

/** "1" and "01" may be two patients, or one whose zero a spreadsheet dropped. */
function sameNumbers(column: SheetColumn): Notice[] {
  const alike = groups(levelNames(column), measurement)
    .filter(([number, names]) => !Number.isNaN(number) && names.length > 1)
    .map(([, names]) => listed(names.map(quoted)));
  if (alike.length === 0) return [];
  const text = `In the column ${quoted(column.name)}, ${alike[0]} were kept apart${alike.length > 1 ? ', as were others like them' : ''}. If they are the same, spell them alike.`;
  return [{ level: 'warning', text }];
}

function lackingValues({ name, values }: Term, { grouping }: Comparison, samples: string[]): Notice[] {
  const lacking = samples.filter((_, i) => grouping.labels[i] !== undefined && values[i] === undefined);
  if (lacking.length === 0) return [];
  const text = `Having no value for ${quoted(name)} leaves ${counted(lacking.length, 'sample')} out of the comparison: ${listed(lacking, 30)}.`;
  return [{ level: 'warning', text }];
}

/** With two levels, categories and a slope are the same model. */
function guessedCodes(term: Term, settings: ComparisonSettings): Notice[] {
  const names = levelNames(term);
  const isSettled = soundsLikeNuisance(term.name) || settings.categorical.some((name) => findNamed([term], name));
  if (isSettled || names.length < 3 || names.map(measurement).some(Number.isNaN)) return [];
  const text = `The numbers in the column ${quoted(term.name)} were read as ${names.length} categories.`;
  const remedy = {
    label: 'Read them as numbers, for a straight-line effect',
    add: { 'comparison.numeric': term.name },
  };
  return [{ kind: 'codes', level: 'info', text, facts: { column: term.name }, remedies: [remedy] }];
}

function proposed({ column, use, reason }: Proposal, settings: ComparisonSettings): Notice {
  const facts = { column };
  if (!use) return { kind: 'confounded', level: 'warning', text: reason, facts };
  const remedy =
    use === 'pair'
      ? { label: `Pair by ${column}`, set: { 'comparison.pair': column } }
      : { label: `Adjust for ${column}`, set: { 'comparison.adjust': [...settings.adjust, column] } };
  return { kind: use, level: 'warning', text: `${reason} The model does not allow for it.`, facts, remedies: [remedy] };
}

const FROM_NAMES: Notice = {
  kind: 'groups-from-names',
  level: 'warning',
  text: 'The groups were read from the sample names.',
};

/** `samples` are the dataset's. */
export function termNotices(comparison: Comparison, samples: string[], settings: ComparisonSettings): Notice[] {
  const { pair, adjust } = comparison;
  const batches = adjust.filter((term) => term.kind === 'categorical');
  return [
    ...(comparison.grouping.source === 'names' ? [FROM_NAMES] : []),
    ...comparison.proposals.map((proposal) => proposed(proposal, settings)),
    ...adjust.flatMap((term) => lackingValues(term, comparison, samples)),
    ...[...(pair ? [pair] : []), ...batches].flatMap(sameNumbers),
    ...batches.flatMap((term) => guessedCodes(term, settings)),
  ];
}
