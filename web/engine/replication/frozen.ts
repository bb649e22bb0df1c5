// FFPE against frozen: how well each gene agrees between two measurements of the same specimens.
import { greatest, intersection } from 'd3-array';
import type { Concordance } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import type { Core } from '../base/core.ts';
import { findNamed, requireNamed } from '../base/named.ts';
import { ProblemError } from '../base/problem.ts';
import { counted, formatCount, quoted } from '../base/text.ts';
import { subjectRank } from '../model/column-names.ts';
import { levelsOf } from '../model/levels.ts';
import type { Prepared } from '../prepare/prepared.ts';
import type { SheetColumn } from '../read/study.ts';
import { align, inBoth, type Measured } from './align.ts';

const FFPE = /ffpe|formalin|paraffin/i;
const FROZEN = /frozen|fresh|cryo|rna.?later|^ff$/i;
/** The same words within a sample's name, where "FF" must stand alone. */
const KEEPING = /ffpe|(fresh.?)?frozen|(?<![a-z])ff(?![a-z])/gi;
/** With fewer, a correlation says next to nothing. */
const LEAST_SPECIMENS = 5;

export interface FrozenAgreement extends Concordance {
  /** The study or the column that tells the two apart. */
  source: string;
  /** The column by which specimens were matched; unset for the samples' names. */
  matchedBy: string | undefined;
  matched: number;
  /** For each gene that was measured both ways, its id, symbol and row in the main study's results. */
  ids: string[];
  symbols: string[];
  rows: Uint32Array;
}

interface Side extends Measured {
  sheet: SheetColumn[];
  /** For each sample of the dataset. */
  belongs(sample: number): boolean;
  groups: SheetColumn['values'] | undefined;
}

/** The columns of a sheet that tell FFPE samples from frozen ones. */
export const keepingColumns = (sheet: SheetColumn[]): SheetColumn[] =>
  sheet.filter(({ values }) => [FFPE, FROZEN].every((kind) => levelsOf(values).some(({ name }) => kind.test(name))));

/** Not from the fit, since the frozen study may have no groups. */
const meansOf = (core: Core, { values, description }: Prepared): Float64Array =>
  Float64Array.from(description.features.keys(), (row) => core.meanOfPresent(core.matrixRows(values, row, 1)));

function sidesOf(analysis: Analysis, source: string): [Side, Side] {
  const { core, dataset, prepared, study, comparison } = analysis;
  const { sheet } = study.description;
  const groups = comparison.grouping.labels;
  const here: Side = { dataset, prepared, sheet, groups, means: meansOf(core, prepared), belongs: () => true };
  const column = findNamed(analysis.others, source) ? undefined : findNamed(keepingColumns(sheet), source);
  if (column) {
    const side = (belongs: (level: string) => boolean): Side => ({
      ...here,
      groups: comparison.grouping.column === column.name ? undefined : groups,
      belongs: (sample) => belongs(column.values[sample] ?? ''),
    });
    return [side((level) => FFPE.test(level)), side((level) => FROZEN.test(level) && !FFPE.test(level))];
  }
  const choices = [...analysis.others, ...keepingColumns(sheet).map(({ name }) => ({ name, opened: undefined }))];
  const { name, opened } = requireNamed(choices, source, 'added study, or column of FFPE and frozen,');
  const other = opened?.study.description;
  if (!opened?.prepared || !other?.dataset) throw new ProblemError({ cause: `${name} has no values to compare.` });
  const means = meansOf(core, opened.prepared);
  // The two studies' names for a group may differ.
  const asHere = new Map((['a', 'b'] as const).map((side) => [opened.comparison?.[side].name, comparison[side].name]));
  const theirs = opened.comparison?.grouping.labels.map((label) => asHere.get(label) ?? label);
  const there = { dataset: other.dataset, prepared: opened.prepared, sheet: other.sheet, means, groups: theirs };
  return [
    { ...here, groups: theirs && groups },
    { ...there, belongs: () => true },
  ];
}

/** For each prepared sample, what names its specimen. A patient's tumour and normal tissue are two specimens. */
function specimensOf({ dataset, prepared, sheet, groups, belongs }: Side, column: string | undefined) {
  const cells = column === undefined ? undefined : (findNamed(sheet, column)?.values ?? []);
  return Array.from(prepared.description.samples, (sample) => {
    if (!belongs(sample)) return undefined;
    if (cells) return cells[sample] && JSON.stringify([cells[sample].toLowerCase(), groups?.[sample]]);
    return dataset.samples[sample]
      ?.replace(KEEPING, '')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join(' ');
  });
}

function pairUp(sides: [Side, Side], column: string | undefined) {
  const [here = [], there = []] = sides.map((side) => specimensOf(side, column));
  const shared = [...intersection(here, there)].filter(Boolean);
  const placeOf = new Map(shared.map((key, place) => [key, place]));
  const [first, second] = [here, there].map((keys) => Int32Array.from(keys, (key) => placeOf.get(key) ?? -1));
  return { column, matched: shared.length, first: first ?? new Int32Array(), second: second ?? new Int32Array() };
}

/** Uses the settings `replication.frozen` and `replication.specimen`. */
export async function frozenAgreement(analysis: Analysis): Promise<FrozenAgreement> {
  const { core, settings, description } = analysis;
  const { frozen: source, specimen } = settings.replication;
  if (source === undefined) {
    throw new ProblemError({ cause: 'Nothing says which samples are frozen.', choose: ['replication.frozen'] });
  }
  const sides = sidesOf(analysis, source);
  const [here, there] = sides;
  // An age or a batch would pair samples too, so a column is taken unasked only if its name says what it is.
  const columns =
    specimen === undefined
      ? [
          undefined,
          ...here.sheet.flatMap(({ name }) => (subjectRank(name) >= 0 || /specimen|biopsy/i.test(name) ? name : [])),
        ]
      : [requireNamed(here.sheet, specimen, 'sample sheet column').name];
  const pairs = greatest(
    columns.map((column) => pairUp(sides, column)),
    ({ matched }) => matched,
  );
  if (!pairs || pairs.matched < LEAST_SPECIMENS) {
    throw new ProblemError({
      cause: `${counted(pairs?.matched ?? 0, 'specimen')} could be found on both sides of ${quoted(source)}, and ${LEAST_SPECIMENS} are needed.`,
      remedy: 'Give the two samples of a specimen the same name, or the same value in a column of the sheet.',
      choose: ['replication.specimen'],
    });
  }
  const [ours = new Int32Array(), theirs = new Int32Array()] = (await align(core, sides)).rows;
  const genes = inBoth(ours, theirs);
  return {
    ...core.concordanceOf(here.prepared.values, there.prepared.values, genes, pairs.first, pairs.second),
    source,
    matchedBy: pairs.column,
    matched: pairs.matched,
    ids: Array.from(genes.first, (row) => description.ids[row] ?? ''),
    symbols: Array.from(genes.first, (row) => description.symbols?.[row] ?? ''),
    rows: genes.first,
  };
}

/** The ids of the genes whose correlation is at least `least`. */
export const agreeing = ({ ids, correlation }: FrozenAgreement, least: number): string[] =>
  ids.filter((_, gene) => (correlation[gene] ?? 0) >= least);

export function describeFrozen(agreement: FrozenAgreement, least: number): string {
  const { matched, matchedBy, ids } = agreement;
  const by = matchedBy === undefined ? 'their names' : quoted(matchedBy);
  return `${counted(matched, 'specimen')}, matched by ${by}, were measured both as FFPE and frozen. Across them, ${formatCount(agreeing(agreement, least).length)} of ${counted(ids.length, 'gene')} have a correlation of ${least} or more.`;
}
