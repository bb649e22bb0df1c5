// The main study against one other, in numbers and in words.
import type { Confirmation, EffectLine, OverlapCurve, Verdicts } from '#core';
import { differing } from '../analysis/answer.ts';
import type { Core } from '../base/core.ts';
import type { Problem } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { counted, formatCount, listed, rounded } from '../base/text.ts';
import type { Answers } from './align.ts';

const LONGEST_LIST = 1000;
/** Where nothing is significant, so many from the top are followed up, or a tenth of a panel. */
const TOP = 100;

/** The findings of the main study that are looked for in the others. */
export interface Found {
  /** Places in the list that the studies share. */
  places: Uint32Array;
  /** "found here at FDR < 0.05" */
  phrase: string;
}

export interface Agreement {
  study: string;
  confirmation: Confirmation;
  overlap: OverlapCurve;
  sentence: string;
}

export type GeneAgreement = Agreement & { line: EffectLine };

export function topOf(core: Core, { rank }: Verdicts, most = TOP): Found {
  const known = rank.filter(Number.isFinite).length;
  const places = core.topFeatures(rank, Math.min(most, Math.ceil(known / 10)));
  return { places, phrase: 'at the top of the list here (where none is significant)' };
}

export async function foundGenes({ analysis, rows, verdicts }: Answers, task: Task): Promise<Found> {
  const { core, description, comparison, settings } = analysis;
  const test = await analysis.scores(description.test, task);
  const rule = differing({ analysis: description, comparison, test }, settings.display);
  const places = Uint32Array.from(rows.keys()).filter((gene) => rule?.includes(rows[gene] ?? -1));
  return places.length > 0 ? { places, phrase: `found here at ${rule?.rule}` } : topOf(core, verdicts);
}

const withShare = (count: number, of: number): string => `${formatCount(count)} (${Math.round((100 * count) / of)}%)`;
const about = (count: number): string =>
  count < 10 ? rounded(Number(count.toFixed(1))) : formatCount(Math.round(count));

function sentenceOf(study: string, noun: string, phrase: string, counts: Confirmation): string {
  const { found, sameDirection, confirmed, contradicted, sameDirectionByChance, confirmedByChance } = counts;
  if (found === 0) return `${study} has none of the ${noun}s ${phrase}.`;
  const [go, are] = [sameDirection === 1 ? 'goes' : 'go', confirmed === 1 ? 'is' : 'are'];
  return (
    `Of the ${counted(found, noun)} ${phrase} that ${study} also has, ${withShare(sameDirection, found)} ${go} the same way there, ` +
    `and ${withShare(confirmed, found)} ${are} confirmed at p < 0.05. Chance would give about ${about(sameDirectionByChance)} and ${about(confirmedByChance)}.` +
    (contradicted > 0 ? ` For ${formatCount(contradicted)}, the change there is significant and opposite.` : '')
  );
}

/** `noun` is what the verdicts are on: "gene" or "gene set". */
export function agreementOf(
  core: Core,
  here: Verdicts,
  found: Found,
  there: Pick<Answers, 'name' | 'verdicts'>,
  noun: string,
): Agreement {
  const confirmation = core.confirmationOf(here, there.verdicts, found.places);
  return {
    study: there.name,
    confirmation,
    overlap: core.overlapCurve(here, there.verdicts, LONGEST_LIST),
    sentence: sentenceOf(there.name, noun, found.phrase, confirmation),
  };
}

function askIfReversed(study: string, against: string[], opposed: number, clear: number): Problem {
  return {
    cause: `Are the groups of ${study} reversed? Of ${counted(clear, 'clear change')} that it has in common with ${listed(against)}, ${formatCount(opposed)} go the other way.`,
    remedies: [
      { label: 'Yes, reverse them', add: { 'replication.reversed': study } },
      { label: 'No, they are as given', add: { 'replication.asGiven': study } },
    ],
  };
}

/** A question for each study that mostly goes against the main one, or for the main one if it goes against them all. */
export function reversalQuestions(
  core: Core,
  main: Answers,
  others: Answers[],
  settled: string[],
): Map<string, Problem> {
  const opposed = others
    .map((other) => ({ name: other.name, ...core.oppositionOf(main.verdicts, other.verdicts) }))
    .filter(({ name, looksReversed }) => looksReversed && !settled.includes(name));
  if (opposed.length < 2 || opposed.length < others.length) {
    return new Map(opposed.map((each) => [each.name, askIfReversed(each.name, [main.name], each.opposed, each.clear)]));
  }
  const total = (key: 'opposed' | 'clear'): number => opposed.reduce((sum, each) => sum + each[key], 0);
  const question = askIfReversed(
    main.name,
    opposed.map(({ name }) => name),
    total('opposed'),
    total('clear'),
  );
  return new Map(settled.includes(main.name) ? [] : [[main.name, question]]);
}
