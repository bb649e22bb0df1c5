// Lines several studies up gene by gene. Their values are never mixed: only each one's answer is.
import { mean } from 'd3-array';
import type { Estimates, Matches, Scores, Verdicts } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import type { Core } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { brightestOfEach, genesOf } from '../genes/index.ts';
import { detail, term } from '../methods/scores.ts';
import type { Prepared } from '../prepare/prepared.ts';
import type { Dataset } from '../read/study.ts';

export interface Measured {
  dataset: Dataset;
  prepared: Prepared;
  /** Each prepared feature's mean. */
  means: Float64Array;
}

export interface Alignment {
  /** Whether the studies have the same features, so that none had to be named as a gene or collapsed. */
  isOnePlatform: boolean;
  /** Every gene that any study has, the first study's first. */
  ids: string[];
  symbols: string[];
  /** For each study, each gene's row among its prepared features, or −1. */
  rows: Int32Array[];
}

/** Row numbers are ids too, so symbols must agree where both have them. */
function isSamePlatform(first: Dataset, other: Dataset): boolean {
  const rowOf = new Map(first.ids.map((id, row) => [id, row]));
  const isKnown = (id: string, row: number): number => {
    const at = rowOf.get(id);
    const [ours, theirs] = [first.symbols?.[at ?? -1], other.symbols?.[row]];
    return Number(at !== undefined && (!ours || !theirs || ours === theirs));
  };
  return (mean(other.ids, isKnown) ?? 0) >= 0.99;
}

export async function align(core: Core, studies: Measured[]): Promise<Alignment> {
  const isOnePlatform = studies.every(({ dataset }) => studies[0] && isSamePlatform(studies[0].dataset, dataset));
  const genes = new Map<string, { id: string; symbol: string; studies: number; isAgreed: boolean }>();
  const chosen: Map<string, number>[] = [];
  for (const { dataset, prepared, means } of studies) {
    const { features } = prepared.description;
    const all = isOnePlatform ? dataset.ids : (await genesOf(core, dataset)).keys;
    const keys = Array.from(features, (feature) => all[feature] ?? '');
    const rowOf = brightestOfEach(keys, means);
    for (const [key, row] of rowOf) {
      const id = dataset.ids[features[row] ?? -1] ?? '';
      const gene = genes.get(key) ?? { id, symbol: '', studies: 0, isAgreed: true };
      gene.symbol ||= (isOnePlatform && dataset.symbols?.[features[row] ?? -1]) || '';
      gene.isAgreed &&= gene.id === id;
      gene.studies++;
      genes.set(key, gene);
    }
    chosen.push(rowOf);
  }
  // A gene keeps the user's spelling of its name, and an id that its studies share.
  const named = Array.from(genes, ([key, { id, symbol, studies: count, isAgreed }]) => {
    const isName = id.toUpperCase() === key.toUpperCase();
    if (isOnePlatform || isName) return { id, symbol };
    return isAgreed && count > 1 ? { id, symbol: key } : { id: key, symbol };
  });
  return {
    isOnePlatform,
    ids: named.map(({ id }) => id),
    symbols: named.map(({ symbol }) => symbol),
    rows: chosen.map((rowOf) => Int32Array.from(genes.keys(), (key) => rowOf.get(key) ?? -1)),
  };
}

/** A column of one study's results, gene by gene. */
export const onGenes = (values: ArrayLike<number>, rows: Int32Array): Float64Array =>
  Float64Array.from(rows, (row) => values[row] ?? Number.NaN);

/** The rows of the genes that two studies both have, and which genes those are. */
export function inBoth(first: Int32Array, second: Int32Array): Matches & { genes: Uint32Array } {
  const genes = Uint32Array.from(first.keys()).filter((gene) => (first[gene] ?? -1) >= 0 && (second[gene] ?? -1) >= 0);
  return { genes, first: genes.map((gene) => first[gene] ?? 0), second: genes.map((gene) => second[gene] ?? 0) };
}

/** One study's answers, gene by gene. */
export interface Answers {
  name: string;
  analysis: Analysis;
  rows: Int32Array;
  estimates: Estimates;
  /** Ranked by its own order. */
  verdicts: Verdicts;
}

/** Why a study's results cannot be set beside another's, if they cannot. */
export function obstacleOf({ description, comparison }: Analysis): string | undefined {
  if (comparison.asked.contrasts.length > 1)
    return 'A test of several differences at once has no one effect to compare.';
  return description.methods.find(({ id }) => id === description.test)?.obstacle;
}

/** A Cox model's ratio is for each unit of a gene, so its standardised form is for each of the gene's deviations. */
function hazardEstimates({ core, model }: Analysis, test: Scores): Estimates {
  const spread = core.modelEffect(model).variance.map(Math.sqrt);
  const inLog2 = (name: string): Float64Array => (detail(test, name) ?? spread).map((value) => value / Math.LN2);
  return {
    effect: inLog2('log_hr').map((value, row) => (test.reason[row] ? Number.NaN : value)),
    unscaledSe: inLog2('se').map((se, row) => se * (spread[row] ?? Number.NaN)),
    sd: spread.map((value) => 1 / value),
    df: spread.map(() => Number.POSITIVE_INFINITY),
  };
}

function moderatedEstimates(test: Scores): Estimates {
  return {
    effect: term(test, 'effect'),
    unscaledSe: term(test, 'unscaledSe'),
    sd: term(test, 'posteriorVariance').map(Math.sqrt),
    df: term(test, 'df'),
  };
}

/** `sign` is −1 for a study whose groups are reversed. */
export async function answersOf(
  name: string,
  analysis: Analysis,
  rows: Int32Array,
  sign: number,
  task: Task,
): Promise<Answers> {
  const obstacle = obstacleOf(analysis);
  if (obstacle) throw new ProblemError({ cause: obstacle });
  const test = await analysis.scores(analysis.description.test, task);
  const { rank } = await analysis.scores(analysis.description.order, task);
  const own = analysis.comparison.survival ? hazardEstimates(analysis, test) : moderatedEstimates(test);
  const effect = onGenes(own.effect, rows).map((value) => sign * value);
  return {
    name,
    analysis,
    rows,
    estimates: {
      effect,
      unscaledSe: onGenes(own.unscaledSe, rows),
      sd: onGenes(own.sd, rows),
      df: onGenes(own.df, rows),
    },
    verdicts: { direction: effect, p: onGenes(test.p ?? [], rows), rank: onGenes(rank, rows) },
  };
}
