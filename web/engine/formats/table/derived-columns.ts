// Columns of numbers that were computed from the samples, or that give the same samples in another unit.
import { group } from 'd3-array';
import { namesChange, namesComparison, namesStatistic, namesSummary, namesTestResult } from './headings.ts';
import { type Look, seriesOf } from './look.ts';

/** Whether the table holds the results of a test: it has both a fold change and a p-value. */
export const holdsResults = (headings: string[]): boolean =>
  headings.some(namesChange) && headings.some(namesTestResult);

/** `headings` are those of the whole table. Beside a test's results, "t" and "B" are no samples, unless "A" is one. */
export function withoutStatistics(values: Look[], headings: string[]): Look[] {
  if (!holdsResults(headings)) return values;
  const rest = values.filter(({ heading }) => !namesStatistic(heading));
  const areLettered = rest.some(({ heading }) => /^\p{L}$/u.test(heading));
  const stems = new Set(rest.flatMap(({ heading }) => /^(.*\p{L})[ ._-]?\d+$/u.exec(heading)?.[1] ?? []));
  // "WT" beside "WT_1" and "WT_2" is then their mean.
  return values.filter(
    ({ heading }) => !stems.has(heading) && (!namesStatistic(heading) || (areLettered && heading.length === 1)),
  );
}

/** If every column is a mean, as of technical replicates, those are the samples. */
export function withoutSummaries(values: Look[]): Look[] {
  const series = group(values, seriesOf);
  // Ratios are the samples of a two-colour study, and are then numbered.
  const isNumbered = (look: Look): boolean => seriesOf(look) !== undefined && series.get(seriesOf(look))?.length !== 1;
  const rest = values.filter(
    (look) => !namesSummary(look.heading) && (!namesComparison(look.heading) || isNumbered(look)),
  );
  return rest.length >= 2 ? rest : values;
}

const affix = (unit: string): RegExp => new RegExp(`^(${unit})[ ._:-]+|[ ._:(-]{1,3}(${unit})\\)?$`, 'i');

/** Best first. The second is a heading with no unit, as "P1_norm" is, since it may be normal tissue. */
const UNITS = [
  affix('(raw|read|expected)?[ ._]?counts?'),
  undefined,
  affix('tpm'),
  affix('[fr]pkm'),
  affix('cpm'),
  affix('normali[sz]ed([ ._]?counts?)?|norm[ ._]?counts?|norm(?=\\.\\D)'),
];

function splitUnit(heading: string): { sample: string; unit: number } {
  const pattern = UNITS.findLast((unit) => unit?.test(heading));
  return { sample: pattern ? heading.replace(pattern, '') : heading, unit: UNITS.indexOf(pattern) };
}

/** The rank of a heading that names only a unit. Less is better, and any other heading has −1. */
export const rankOfUnit = (heading = ''): number =>
  UNITS.findIndex((unit) => unit !== undefined && `${heading} x`.replace(unit, '') === 'x');

/** Of a table that gives each sample in several units, the columns in the best one. */
export function inOneUnit(values: Look[]): Look[] {
  const split = values.map((look) => ({ look, ...splitUnit(look.heading) }));
  const units = group(split, ({ unit }) => unit);
  const samples = group(split, ({ sample }) => sample);
  const isRepeated = [...samples.values()].filter((same) => new Set(same.map(({ unit }) => unit)).size > 1).length >= 2;
  // Proteome Discoverer, for one, words the two quite differently.
  const raw = values.filter(({ heading }) => !/normali[sz]ed/i.test(heading));
  if (!isRepeated) return raw.length > 1 && 2 * raw.length === values.length ? raw : values;
  const complete = [...units].filter(([, columns]) => 2 * columns.length > samples.size).map(([unit]) => unit);
  return units.get(Math.min(...complete))?.map(({ look }) => look) ?? values;
}
