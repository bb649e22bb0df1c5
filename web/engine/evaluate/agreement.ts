// How far rankings agree: between methods, and between preprocessings of one study.
import { group } from 'd3-array';
import type { Core } from '../base/core.ts';
import { ProblemError, requireCount } from '../base/problem.ts';
import { quoted } from '../base/text.ts';
import { everyPair } from '../model/questions.ts';
import { judgedSets, measuresOf, type Query } from './query.ts';
import { columnsOf, methodColumns, methodMatrix, placedColumns, type ResultTable } from './result-table.ts';
import { type BenchSet, MOST_TOP } from './set.ts';

const PAPER_TOPS = [20, 50, 100, 200];

export const checkedTop = (top: number): number => requireCount('The length of a top list', top, 1, MOST_TOP);

/** The mean of those items that give a value. */
function meanOver<T>(core: Core, items: readonly T[], value: (item: T, index: number) => number): number {
  return core.meanOf(Float64Array.from(items, value).filter((result) => !Number.isNaN(result)));
}

/** How many features are in the first `top` of every list; NaN if a list is lacking. */
export function inCommon(core: Core, lists: (Uint32Array | undefined)[], top: number): number {
  const heads = lists.flatMap((list) => (list ? [list.subarray(0, top)] : []));
  return heads.length === lists.length ? core.commonFeatures(heads) : Number.NaN;
}

export function overlapTable({ core, sets, methods, top }: Query): ResultTable {
  checkedTop(top);
  return methodMatrix(methods, 'average', (...both) =>
    meanOver(core, sets, (set) =>
      meanOver(core, set.pairs, (_, pair) =>
        inCommon(
          core,
          both.map((method) => set.results.get(method)?.tops[pair]),
          top,
        ),
      ),
    ),
  );
}

/** The features behind the overlaps, those in the most lists first. */
export function sharedTable({ sets, methods, top }: Query): ResultTable {
  checkedTop(top);
  const rows = sets.flatMap((set) =>
    set.pairs.flatMap(([a, b], pair) => {
      const lists = methods.map((method) => Array.from(set.results.get(method)?.tops[pair]?.subarray(0, top) ?? []));
      const placeIn = lists.map((list) => new Map(list.map((feature, at) => [feature, at + 1])));
      return Array.from(new Set(lists.flat()), (feature) => {
        const places = placeIn.map((list) => list.get(feature) ?? Number.NaN);
        return {
          set: set.name,
          pair: `${b} - ${a}`,
          id: set.ids[feature],
          places,
          lists: places.filter(Boolean).length,
        };
      }).sort((one, other) => other.lists - one.lists);
    }),
  );
  const heads = columnsOf(rows, [
    ['set', 'Data set', 'text', (row) => row.set],
    ['comparison', 'Comparison', 'text', (row) => row.pair],
    ['id', 'Feature', 'text', (row) => row.id],
    ['lists', 'Lists', 'count', (row) => row.lists],
  ]);
  return {
    columns: [
      ...heads,
      ...methodColumns(
        methods,
        'count',
        rows.map(({ places }) => places),
      ),
    ],
  };
}

/** Each study's sets by preprocessing. Two sets with the same labels would make "the same study" ambiguous. */
function studiesOf(sets: readonly BenchSet[]): Map<string, BenchSet>[] {
  const labelled = sets.filter(({ labels }) => labels.study && labels.preprocessing);
  return Array.from(group(labelled, (set) => set.labels.study).values(), (members) => {
    const study = new Map<string, BenchSet>();
    for (const set of members) {
      const twin = study.get(set.labels.preprocessing);
      if (twin) {
        throw new ProblemError({
          cause: `The sets ${quoted(twin.name)} and ${quoted(set.name)} have the same study and the same preprocessing.`,
          remedy: 'Give one of them another label.',
        });
      }
      study.set(set.labels.preprocessing, set);
    }
    return study;
  }).filter((study) => study.size > 1);
}

function tooFewStudies(needed: string): ProblemError {
  return new ProblemError({
    cause: `This needs ${needed}.`,
    remedy: 'Give the sets that hold the same samples one study label, and each its preprocessing.',
  });
}

/** Numbers the features of a study's sets alike, whatever their order. The nth use of an id matches the nth. */
function featureCodes(sets: readonly BenchSet[]): Uint32Array[] {
  const codes = new Map<string, number>();
  return sets.map(({ ids }) => {
    const uses = new Map<string, number>();
    return Uint32Array.from(ids, (id) => {
      uses.set(id, (uses.get(id) ?? 0) + 1);
      const key = `${uses.get(id)}:${id}`;
      if (!codes.has(key)) codes.set(key, codes.size);
      return codes.get(key) ?? 0;
    });
  });
}

/** Finds a pair of groups in another set of the study. A set with one pair may name its groups as it likes. */
function matchingPair({ pairs }: BenchSet, model: BenchSet, pair: [string, string]): number {
  return pairs.length === 1 && model.pairs.length === 1
    ? 0
    : pairs.findIndex((other) => other.every((name) => pair.includes(name)));
}

/** For one study, a function from a method and a length to the features common to all its preprocessings. */
function commonAcross(core: Core, sets: BenchSet[]): (method: string, top: number) => number {
  const codes = featureCodes(sets);
  const [model] = sets;
  return (method, top) => {
    if (!model) return Number.NaN;
    return meanOver(core, model.pairs, (pair) => {
      const lists = sets.map((set, i) =>
        set.results
          .get(method)
          ?.tops[matchingPair(set, model, pair)]?.subarray(0, top)
          .map((row) => codes[i]?.[row] ?? 0),
      );
      return inCommon(core, lists, top);
    });
  };
}

export function consistencyTable({ core, sets, methods, top }: Query): ResultTable {
  const studies = studiesOf(sets).map((study) => commonAcross(core, [...study.values()]));
  if (studies.length === 0) throw tooFewStudies('a study that has been preprocessed in two or more ways');
  const tops = [...new Set([...PAPER_TOPS, checkedTop(top)])].sort((a, b) => a - b);
  const values = tops.map((length) =>
    Float64Array.from(methods, (method) => core.meanOf(Float64Array.from(studies, (common) => common(method, length)))),
  );
  const heads = columnsOf(tops, [
    ['top', 'Top', 'count', (length) => length],
    ['studies', 'Studies', 'count', () => studies.length],
  ]);
  return { columns: [...heads, ...placedColumns(core, methods, 'average', values)] };
}

export function correlationTable(query: Query): ResultTable {
  const studies = studiesOf(judgedSets(query));
  const preprocessings = [...new Set(studies.flatMap((study) => [...study.keys()]))].sort();
  const rows = everyPair(preprocessings).flatMap(([first, second]) => {
    const having = studies.filter((study) => study.has(first) && study.has(second));
    const under = (name: string, method: string) =>
      measuresOf(
        query,
        method,
        having.flatMap((study) => study.get(name) ?? []),
      );
    if (having.length < 3) return [];
    return query.methods.map((method) => ({
      first,
      second,
      method,
      ...query.core.logitCorrelation(under(first, method), under(second, method)),
    }));
  });
  if (rows.length === 0)
    throw tooFewStudies('three or more studies that have each been preprocessed in the same two ways');
  return {
    columns: columnsOf(rows, [
      ['method', 'Method', 'method', (row) => row.method],
      ['first', 'Between', 'text', (row) => row.first],
      ['second', 'and', 'text', (row) => row.second],
      ['studies', 'Studies', 'count', (row) => row.pairs],
      ['r', 'Correlation', 'statistic', (row) => row.r],
      ['r_low', 'Lower limit', 'statistic', (row) => row.low],
      ['r_high', 'Upper limit', 'statistic', (row) => row.high],
    ]),
  };
}
