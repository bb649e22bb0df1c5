// Finds a collection's genes among those that were measured and kept, which are the background of every test.

import type { GeneSets } from '#core';
import type { Analysis } from '../analysis/analysis.ts';
import type { Finding } from '../base/finding.ts';
import { mapped } from '../base/mapped.ts';
import { keep, keyOf } from '../base/memo.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { counted, formatCount, listed, quoted } from '../base/text.ts';
import { WHOLE_NUMBER } from '../genes/identify.ts';
import { brightestOfEach, genesOf } from '../genes/index.ts';
import { type CollectionInfo, openCollection } from './collections.ts';
import type { Collection } from './read.ts';

/** Plain data. */
export interface Matched {
  collection: CollectionInfo;
  /** Of the sets that are tested. */
  names: string[];
  accessions: string[] | undefined;
  /** Its features are rows of the analysis's results. */
  sets: GeneSets;
  notices: Finding[];
}

/** Under this share both of the study's genes and of the collection's, the two do not name genes alike. */
const POOR_MATCH = 0.1;
/** A collection of up to this many sets was picked by hand, so none is left out for its size. */
const HAND_PICKED = 100;
/** With fewer genes than this a study is a panel, on which few sets reach ten genes. */
const PANEL = 2000;
/** Fewer numbers than this cannot show that they are Entrez ids, and in a gene set they are little else. */
const FEW_LABELS = 200;

interface Keys {
  /** For each row of the results; empty for a probe of no known gene. */
  ofRows: string[];
  ofLabels: readonly string[];
  notices: Finding[];
}

/** By the ids as typed if that matches as many, since a set may name probes; otherwise by gene. */
async function keysFor({ core, dataset, prepared, description }: Analysis, collection: Collection): Promise<Keys> {
  const { labels, isBuiltIn } = collection;
  const typed: Keys = { ofRows: description.ids, ofLabels: labels, notices: [] };
  const matches = ({ ofRows, ofLabels }: Keys): number => {
    const present = new Set(ofRows);
    return ofLabels.filter((key) => present.has(key)).length;
  };
  const asTyped = isBuiltIn ? -1 : matches(typed);
  if (asTyped === labels.length) return typed;

  const genes = await genesOf(core, dataset);
  const names = dataset.symbolsBuiltIn ? dataset.ids : (dataset.symbols ?? dataset.ids);
  const ofRows = mapped(prepared.description.features, (i) =>
    names[i] || (genes.rows[i] ?? -1) >= 0 ? (genes.keys[i] ?? '') : '',
  );
  let [ofLabels, ambiguous] = [labels, genes.ambiguous];
  if (!isBuiltIn) {
    const areFewNumbers = labels.length < FEW_LABELS && labels.every((label) => WHOLE_NUMBER.test(label));
    const theirs = await genesOf(core, { ids: labels }, areFewNumbers || undefined);
    const spelledAlike = new Map(names.map((name, i) => [name, genes.keys[i]]));
    ofLabels = labels.map((label, i) => spelledAlike.get(label) ?? theirs.keys[i] ?? '');
    ambiguous = [...new Set([...theirs.ambiguous, ...ambiguous])];
  }
  const remarks = [
    genes.species === 'mouse' && 'Mouse genes were matched through their human orthologues.',
    ambiguous.length > 0 &&
      `${counted(ambiguous.length, 'name')} could stand for more than one gene, and matched only the same spelling: ${listed(ambiguous, 6)}.`,
  ];
  const notices = remarks.flatMap((text): Finding[] => (text ? [{ level: 'info', text }] : []));
  const byGene = { ofRows, ofLabels, notices };
  return isBuiltIn || matches(byGene) > asTyped ? byGene : typed;
}

function poorMatch({ description }: Analysis, title: string, theirs: string[], found: number): ProblemError {
  const some = (names: readonly string[]): string => listed(names.filter(Boolean).slice(0, 3).map(quoted));
  const hasSymbols = description.symbols?.some(Boolean);
  return new ProblemError({
    cause: `${found > 0 ? `Only ${formatCount(found)}` : 'None'} of the ${counted(theirs.length, 'gene')} of ${title} are in this study, which is too poor a match to test. The sets name genes such as ${some(theirs)}, and the study has ${some(description.symbols ?? description.ids)}.`,
    remedy: `${hasSymbols ? 'Give' : 'Add an annotation that gives the features their symbols, or give'} sets for this species. Human and mouse names are built in.`,
  });
}

/** The user's lists are made anew each time. */
const contentsOf = ({ id }: CollectionInfo, collection: Collection): unknown =>
  id === 'lists' ? collection : keyOf(collection);

/** Lists the genes of one set after another, each gene once, and notes which labels and genes it has met. */
class Members {
  readonly list: Uint32Array;
  readonly isUsed: Uint8Array;
  readonly lastSetOf: Int32Array;
  readonly #geneOfLabel: Int32Array;

  constructor({ members }: Collection, geneOfLabel: Int32Array, genes: number) {
    this.list = new Uint32Array(members.reduce((total, own) => total + own.length, 0));
    this.isUsed = new Uint8Array(geneOfLabel.length);
    this.lastSetOf = new Int32Array(genes).fill(-1);
    this.#geneOfLabel = geneOfLabel;
  }

  /** Writes from `start`, and gives the end. */
  add(set: number, labels: ArrayLike<number>, start: number): number {
    const { list, isUsed, lastSetOf } = this;
    const geneOfLabel = this.#geneOfLabel;
    let end = start;
    for (let i = 0; i < labels.length; i++) {
      const label = labels[i] ?? 0;
      const gene = geneOfLabel[label] ?? -1;
      isUsed[label] = 1;
      if (gene < 0 || lastSetOf[gene] === set) continue;
      lastSetOf[gene] = set;
      list[end++] = gene;
    }
    return end;
  }
}

async function match(
  analysis: Analysis,
  info: CollectionInfo,
  collection: Collection,
  untested: number[],
): Promise<Matched> {
  const { core, model, settings } = analysis;
  const { ofRows, ofLabels, notices } = await keep(
    analysis.fit,
    ['keys of genes', contentsOf(info, collection)],
    {},
    () => keysFor(analysis, collection),
  );
  const keys = ofRows.slice();
  for (const row of untested) keys[row] = '';
  const chosen = brightestOfEach(keys, core.modelEffect(model).average);
  chosen.delete('');
  // Rows mostly come in order, which a typed array's own sort makes no use of.
  const features = new Uint32Array([...chosen.values()].sort((a, b) => a - b));
  const geneOfRow = new Int32Array(keys.length);
  for (let gene = 0; gene < features.length; gene++) geneOfRow[features[gene] ?? 0] = gene;
  const geneOfLabel = new Int32Array(ofLabels.length).fill(-1);
  for (let label = 0; label < ofLabels.length; label++) {
    const row = chosen.get(ofLabels[label] ?? '');
    if (row !== undefined) geneOfLabel[label] = geneOfRow[row] ?? -1;
  }

  const isHandPicked = !collection.isBuiltIn && collection.names.length <= HAND_PICKED;
  const {
    minSize: min = isHandPicked ? 2 : features.length < PANEL ? 5 : 10,
    maxSize: max = isHandPicked ? undefined : 500,
  } = settings.sets;
  const members = new Members(collection, geneOfLabel, features.length);
  const [tested, starts]: [number[], number[]] = [[], [0]];
  for (const [set, own] of collection.members.entries()) {
    const start = starts.at(-1) ?? 0;
    const end = members.add(set, own, start);
    if (end - start < min || end - start > Math.min(max ?? Infinity, features.length - 2)) continue;
    tested.push(set);
    starts.push(end);
  }

  const ofTested = (all: string[]): string[] => tested.map((set) => all[set] ?? '');
  const names = ofTested(collection.names);
  const theirs = collection.labels.filter((_, label) => members.isUsed[label]);
  const found = members.lastSetOf.reduce((count, set) => count + Number(set >= 0), 0);
  if (found === 0 || found < POOR_MATCH * Math.min(theirs.length, features.length))
    throw poorMatch(analysis, info.title, theirs, found);
  const range = max === undefined ? `at least ${min}` : `${min} to ${formatCount(max)}`;
  const share = `${formatCount(found)} of the ${counted(theirs.length, 'gene')} of ${info.title} are among the ${formatCount(features.length)} that were measured and kept`;
  if (names.length === 0) {
    throw new ProblemError({
      cause: `${share}, but no set has ${range} of them and leaves others to compare with.`,
      remedy: 'Choose other sets, or other limits to their size.',
      choose: ['sets.minSize', 'sets.maxSize'],
    });
  }
  const merged = keys.filter(Boolean).length - features.length;
  const sentences = [
    `${share}, which are the background.`,
    names.length < collection.names.length &&
      `${formatCount(names.length)} of ${counted(collection.names.length, 'set')} have ${range} of them, and were tested.`,
    merged > 0 && 'Of several features of one gene, the one with the highest mean stands for it.',
  ];
  return {
    collection: info,
    names,
    accessions: collection.accessions && ofTested(collection.accessions),
    sets: { features, starts: Uint32Array.from(starts), members: members.list.slice(0, starts.at(-1)) },
    notices: [{ level: 'info', text: sentences.filter(Boolean).join(' ') }, ...notices],
  };
}

/** Shared: copy its arrays, never transfer or change them. */
export async function matchSets(analysis: Analysis, task: Task): Promise<Matched> {
  const { info, collection } = await openCollection(analysis, task);
  const { minSize, maxSize } = analysis.settings.sets;
  const untested: number[] = [];
  analysis.description.log2fc.forEach((change, row) => {
    if (!Number.isFinite(change)) untested.push(row);
  });
  // Comparisons that test the same features share their sets.
  return keep(
    analysis.fit,
    [`sets without ${untested}`, contentsOf(info, collection), minSize, maxSize],
    analysis.bound(task),
    () => match(analysis, info, collection, untested),
  );
}
