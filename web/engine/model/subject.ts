// The patient is the unit: which samples come from the same one, and how the model allows for that.
import type { Finding } from '../base/finding.ts';
import { requireNamed } from '../base/named.ts';
import { ProblemError } from '../base/problem.ts';
import { counted, quoted } from '../base/text.ts';
import type { SheetColumn } from '../read/study.ts';
import {
  namesAnimal,
  namesBioReplicate,
  namesBlock,
  namesGenotype,
  namesReplicate,
  soundsLikeMeasurement,
  soundsLikeSex,
  soundsTechnical,
  subjectRank,
} from './column-names.ts';
import { crossTableText, groupsByLevel, spanningCount } from './cross-table.ts';
import { type Labels, levelsOf } from './levels.ts';
import { measurement, pairsOf } from './terms.ts';

export interface Units {
  /** Each has one sample of every group, and so can have a level of its own. */
  pair?: SheetColumn | undefined;
  /** Any other pattern of repeats, which takes a mixed model. */
  subject?: SheetColumn | undefined;
}

const heldBy = (column: SheetColumn, cells: Labels): string[][] => [
  ...groupsByLevel(pairsOf(column).values, cells).values(),
];

const YES_OR_NO = /^(0,1|n,y)$/i;
const STAGE = /^y?pT([0-4][a-d]?|is|a|x)$/;

/** A column called "case" or "specimen" may as well hold "yes" and "no", or "biopsy" and "resection". */
function holdsSubjects(column: SheetColumn, cells: Labels): boolean {
  const rank = subjectRank(column.name);
  if (rank < 0 && !namesBlock(column.name) && !namesBioReplicate(column.name)) return false;
  const levels = groupsByLevel(pairsOf(column).values, cells);
  const [names, held] = [[...levels.keys()], [...levels.values()]];
  if (names.length < 2 || held.every((groups) => groups.length < 2)) return false;
  if (namesBlock(column.name)) {
    const isNested = held.every((groups) => new Set(groups).size === 1);
    return (
      names.length > 2 && (isNested ? names.length > 3 : held.every((groups) => new Set(groups).size === groups.length))
    );
  }
  if (namesBioReplicate(column.name)) return held.some((groups) => new Set(groups).size < groups.length);
  if (names.every((name) => STAGE.test(name))) return false;
  const areIds = names.every((name) => (rank === 0 ? /\d|^.$/ : /\d/).test(name)) && !YES_OR_NO.test(names.join());
  return areIds || names.length > Math.max(2, levelsOf(cells).length);
}

/** Of patients, their specimens and their blocks, the widest. */
export function findSubjectColumn(columns: SheetColumn[], cells: Labels): SheetColumn | undefined {
  const rank = ({ name }: SheetColumn): number => (namesBlock(name) || namesBioReplicate(name) ? 2 : subjectRank(name));
  return columns
    .filter((column) => holdsSubjects(column, cells))
    .sort((a, b) => rank(a) - rank(b) || heldBy(a, cells).length - heldBy(b, cells).length)[0];
}

/** No subject has two sexes, and no animal two genotypes. If every id has, the ids start afresh in each. */
export function renumberedBy(column: SheetColumn, sheet: SheetColumn[]): SheetColumn | undefined {
  return sheet.find(({ name, values }) => {
    if (!soundsLikeSex(name) && !(namesAnimal(column.name) && namesGenotype(name))) return false;
    const shared = heldBy(column, values).filter((held) => held.length > 1);
    const mixed = spanningCount(shared);
    return mixed > 1 && mixed === shared.length;
  });
}

/** The column, with its ids told apart by the other's levels. */
export const toldApart = (column: SheetColumn, by: SheetColumn): SheetColumn => ({
  name: column.name,
  values: pairsOf(column).values.map((value, i) => value && `${value} / ${by.values[i] ?? ''}`),
});

export const renumberedFinding = (column: SheetColumn, by: SheetColumn): Finding => ({
  kind: 'renumbered',
  level: 'info',
  text: `The values of ${quoted(column.name)} start afresh in each ${quoted(by.name)}, so the same value in two of them is two subjects.`,
  facts: { column: column.name },
  remedies: [{ label: 'Take them as they are', set: { 'comparison.subjectNoise': 'pooled' } }],
});

/** Whether a trend is along something that no subject's samples differ in, such as age. Pairs would absorb it. */
export function isOfSubjects(trend: SheetColumn, column: SheetColumn, cells: Labels): boolean {
  const numbers = cells.map((cell, i) => cell && `${measurement(trend.values[i])}`);
  return spanningCount(heldBy(column, numbers)) === 0;
}

/** `cells` is unset for each sample that takes no part. A column in which nothing repeats gives no units. */
export function unitsOf(column: SheetColumn, cells: Labels, trend?: SheetColumn): Units {
  const held = heldBy(column, cells);
  if (held.every((groups) => groups.length < 2)) return {};
  const count = levelsOf(cells).length;
  const samples = cells.filter((cell) => cell !== undefined).length;
  const areComplete = held.every((groups) => groups.length === count && new Set(groups).size === count);
  const canPair = !trend || !isOfSubjects(trend, column, cells);
  if (areComplete && canPair && held.length * count === samples) return { pair: pairsOf(column) };
  const isOneEach = held.flat().length === samples && held.every((groups) => new Set(groups).size === 1);
  if (!isOneEach || held.length > count || count < 2) return { subject: pairsOf(column) };
  throw new ProblemError({
    cause: `Each group is a single ${quoted(column.name)}, measured more than once. A difference between the groups cannot be told from one between any two of them.${crossTableText(column, cells)}`,
    remedies: [{ label: 'Go on regardless, as if every sample stood alone', set: { 'comparison.subject': null } }],
  });
}

/** The column, with the samples of each list, and any that it already joins to them, made one subject. */
export function withSpecimens(column: SheetColumn | undefined, specimens: string[][], samples: string[]): SheetColumn {
  const named = new Map(samples.map((name, at) => [name, { name, at }]));
  let values = samples.map((sample, i) => (column && pairsOf(column).values[i]) ?? `sample ${sample}`);
  for (const list of specimens) {
    const labels = list.map(
      (name) => values[(named.get(name) ?? requireNamed([...named.values()], name, 'sample')).at],
    );
    values = values.map((value) => (labels.includes(value) ? (labels[0] ?? value) : value));
  }
  return { name: column?.name ?? 'specimen', values };
}

/** A sample with no subject is one of its own. */
export function subjectCount({ values }: SheetColumn, cells: Labels): number {
  return new Set(values.flatMap((value, i) => (cells[i] === undefined ? [] : [value ?? i]))).size;
}

export function foundUnits({ pair, subject }: Units, cells: Labels): Finding[] {
  const column = pair ?? subject;
  if (!column) return [];
  const count = subjectCount(column, cells);
  const text = pair
    ? `The column ${quoted(column.name)} pairs the samples, so the groups are compared within each of its ${count} values.`
    : `The column ${quoted(column.name)} shows that the samples come from ${counted(count, 'subject')}, so a mixed model allows for the likeness of each one’s samples.`;
  const remedies = [{ label: 'Treat every sample as independent', set: { 'comparison.subject': null } }];
  return [{ kind: 'subject', level: 'info', text, facts: { column: column.name, subjects: count }, remedies }];
}

/** Columns that the model does not use, though their names say that they hold subjects or their pattern is that of pairs. */
export function unusedUnits(columns: SheetColumn[], cells: Labels): Finding[] {
  const named = findSubjectColumn(columns, cells);
  if (named) {
    const text = `Some samples share a value of ${quoted(named.name)}, but the model treats them as independent.`;
    const remedies = [
      {
        label: `Make ${named.name} the unit`,
        set: { 'comparison.subject': named.name, 'comparison.subjectNoise': 'between' },
      },
    ];
    return [{ kind: 'unused-subject', level: 'warning', text, facts: { column: named.name }, remedies }];
  }
  const samples = cells.filter((cell) => cell !== undefined).length;
  return columns.flatMap(({ name, values }): Finding[] => {
    if (soundsLikeMeasurement(name) || soundsTechnical(name) || namesReplicate(name)) return [];
    const pairs = heldBy({ name, values }, cells).filter(
      (groups) => groups.length === 2 && groups[0] !== groups[1],
    ).length;
    if (pairs < Math.max(3, samples * 0.4)) return [];
    const text = `The column ${quoted(name)} looks like pairs: ${pairs} of its values have one sample in each of two groups. The model does not allow for it.`;
    const remedies = [{ label: `Pair by ${name}`, set: { 'comparison.subject': name } }];
    return [{ kind: 'pair', level: 'warning', text, facts: { column: name }, remedies }];
  });
}
