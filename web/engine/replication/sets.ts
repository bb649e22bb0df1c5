// Whether the main study's gene sets hold in the others. Each is tested on its own genes, with the main one's choices.
import { index, range } from 'd3-array';
import type { Verdicts } from '#core';
import { Analysis } from '../analysis/analysis.ts';
import type { Finding } from '../base/finding.ts';
import { ProblemError } from '../base/problem.ts';
import { stepOf, subtask, type Task } from '../base/task.ts';
import { type SetResults, testSets } from '../sets/index.ts';
import { type Agreement, agreementOf, topOf } from './agreement.ts';
import { onGenes } from './align.ts';
import { boundToAll, gather } from './index.ts';

/** Where no set is significant, so many from the top are followed up. */
const TOP = 20;

/** Plain data. The sets are those tested in the main study. */
export interface SetReplication {
  collection: string;
  names: string[];
  /** The main study first. A set's `direction` is its test's signed statistic. */
  studies: (Verdicts & { name: string })[];
  found: Uint32Array;
  agreements: Agreement[];
  notices: Finding[];
}

function verdictsOn(names: string[], results: SetResults, sign: number): Verdicts {
  const placeOf = index(range(results.names.length), (set) => results.names[set]);
  const places = Int32Array.from(names, (name) => placeOf.get(name) ?? -1);
  const rank = new Float64Array(results.order.length);
  for (const [place, set] of results.order.entries()) rank[set] = place + 1;
  return {
    direction: onGenes(results.statistic, places).map((statistic) => sign * statistic),
    p: onGenes(results.p, places),
    rank: onGenes(rank, places),
  };
}

/** An added study as if it had the main one's choice of sets, and its files of them. */
function withSetsOf({ settings: { sets, display, seed }, study: { setFiles } }: Analysis, other: Analysis): Analysis {
  const parts = { ...other, study: { ...other.study, setFiles }, settings: { ...other.settings, sets, display, seed } };
  return new Analysis(parts, other.description);
}

export async function compareSets(analysis: Analysis, given: Task = {}): Promise<SetReplication> {
  const { core, settings } = analysis;
  const task = boundToAll(analysis, given);
  const { main, others } = await gather(analysis, subtask(task, 0, 0.1));
  const step = (done: number): Task => stepOf(subtask(task, 0.1, 1), done, others.length + 1);
  const results = await testSets(analysis, step(0));
  const studyOf = (name: string, tested: SetResults) => ({
    name,
    ...verdictsOn(results.names, tested, settings.replication.reversed.includes(name) ? -1 : 1),
  });
  const here = studyOf(main.name, results);
  const [there, notices]: [SetReplication['studies'], Finding[]] = [[], []];
  for (const [done, other] of others.entries()) {
    try {
      there.push(studyOf(other.name, await testSets(withSetsOf(analysis, other.analysis), step(done + 1))));
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      notices.push({ level: 'warning', text: `The sets could not be tested in ${other.name}. ${error.problem.cause}` });
    }
  }
  const { fdr } = settings.display;
  const places = Uint32Array.from(results.fdr.keys()).filter((set) => (results.fdr[set] ?? 1) <= fdr);
  const found = places.length > 0 ? { places, phrase: `found here at FDR ≤ ${fdr}` } : topOf(core, here, TOP);
  return {
    collection: results.collection.title,
    names: results.names,
    studies: [here, ...there],
    found: found.places,
    agreements: there.map((verdicts) => agreementOf(core, here, found, { name: verdicts.name, verdicts }, 'gene set')),
    notices,
  };
}
