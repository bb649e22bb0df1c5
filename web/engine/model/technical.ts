// Which of the sheet's other columns the design allows for unasked, and which it only offers.
import type { Capacity } from '#core';
import type { Finding, Remedy } from '../base/finding.ts';
import { ProblemError } from '../base/problem.ts';
import { listed, quoted } from '../base/text.ts';
import { TABLE_COLUMN } from '../plan/plan.ts';
import type { SheetColumn } from '../read/study.ts';
import { namesCartridge, namesLane, soundsBiological, soundsTechnical } from './column-names.ts';
import { crossTableText, groupsByLevel } from './cross-table.ts';
import { type Labels, levelsOf } from './levels.ts';
import type { ComparisonSettings } from './settings.ts';
import { type Term, termOf } from './terms.ts';

/** Past this share of the question's information, beyond what chance gives, a column is plainly unbalanced. */
const UNBALANCED = 0.1;

export interface Candidates {
  /** The columns that have no other use. */
  columns: SheetColumn[];
  /** Unset for each sample that takes no part. */
  cells: Labels;
  settings: ComparisonSettings;
  /** What the design can do with these terms added; nothing if it could then not answer every question. */
  capacityWith(terms: Term[]): Capacity | undefined;
}

export interface Adjustment {
  terms: Term[];
  findings: Finding[];
}

interface Judged {
  term: Term;
  /** How much of what the question asks this term alone could explain, beyond chance: 1 when it is confounded. */
  overlap: number;
  /** Whether most of its values are known, and as categories are shared. */
  isUsable: boolean;
}

const names = (terms: Term[]): string[] => terms.map(({ name }) => name);
const inQuotes = (terms: Term[]): string => listed(names(terms).map(quoted), 20);

/** The likeliest to mislead first. Columns that add nothing to the design are left out. */
function judge(columns: SheetColumn[], { cells, settings, capacityWith }: Candidates, base: Capacity): Judged[] {
  const used = (values: Labels): Labels => values.filter((_, i) => cells[i] !== undefined);
  const samples = used(cells).length;
  return columns
    .map((column) => termOf(column, settings, true))
    .flatMap((term): Judged[] => {
      const levels = levelsOf(used(term.values));
      const known = used(term.values).filter((value) => value !== undefined).length;
      // An accession or a barcode names each sample, and is no batch.
      if (levels.length < 2 || (term.kind === 'categorical' && levels.length === known)) return [];
      const isUsable = 2 * known >= samples && (term.kind === 'numeric' || 3 * levels.length <= 2 * samples);
      const alone = capacityWith([term]);
      if (!alone) return [{ term, overlap: 1, isUsable }];
      const spent = base.residualDf - alone.residualDf;
      const overlap = 1 - base.unscaledVariance / alone.unscaledVariance - spent / (base.residualDf + 1);
      return spent > 0 ? [{ term, overlap, isUsable }] : [];
    })
    .sort((a, b) => Math.round(1e9 * (b.overlap - a.overlap)));
}

function technicalColumns({ columns, cells }: Candidates): SheetColumn[] {
  // A NanoString lane is only a place in its cartridge.
  const hasCartridges = columns.some(({ name }) => namesCartridge(name));
  const copiesGroups = ({ values }: SheetColumn): boolean => cells.every((cell, i) => !cell || cell === values[i]);
  const isTechnical = (name: string): boolean => name === TABLE_COLUMN || soundsTechnical(name);
  return columns.filter(
    (column) => isTechnical(column.name) && !(hasCartridges && namesLane(column.name)) && !copiesGroups(column),
  );
}

/** A list that is given leaves out the samples with no value for it, unless they are kept. */
function adjusting(label: string, terms: Term[], cells: Labels): Remedy {
  const hasGaps = terms.some(({ values }) => cells.some((cell, i) => cell !== undefined && values[i] === undefined));
  return { label, set: { 'comparison.adjust': names(terms), ...(hasGaps && { 'comparison.keepIncomplete': true }) } };
}

const confoundedText = (terms: Term[]): string =>
  `The comparison is wholly confounded with ${inQuotes(terms)}, so any difference could be due to either.`;

function unused({ term, overlap }: Judged, why: string, used: Term[], { cells, capacityWith }: Candidates): Finding {
  const facts = { column: term.name };
  if (overlap === 1) return { kind: 'confounded', level: 'warning', text: confoundedText([term]), facts };
  const isUnbalanced = overlap > UNBALANCED;
  const risk = isUnbalanced ? ' It differs between the groups, so some of what is found may be due to it.' : '';
  const can = Boolean(capacityWith([...used, term])?.residualDf);
  return {
    kind: 'not-adjusted',
    level: isUnbalanced ? 'warning' : 'info',
    text: `The model does not allow for ${quoted(term.name)}${why}.${risk}`,
    facts,
    remedies: can ? [adjusting(`Adjust for ${term.name}`, [...used, term], cells)] : [],
  };
}

/** Where each group has several batches of its own, the groups can still be judged by how their batches differ. */
function asUnit([term, ...others]: Term[], { cells }: Candidates): Remedy[] {
  if (!term || others.length > 0) return [];
  const batches = [...groupsByLevel(cells, term.values).values()];
  if (batches.some((held) => new Set(held).size < 2)) return [];
  const set = { 'comparison.subject': term.name, 'comparison.subjectNoise': 'between' };
  return [{ label: `If each ${term.name} is one patient or culture, make it the unit`, set }];
}

/** The terms may take up to half of the degrees of freedom that there were to estimate the noise with. */
function chooseTechnical(judged: Judged[], candidates: Candidates, base: Capacity): Adjustment {
  const { cells, capacityWith } = candidates;
  const terms: Term[] = [];
  const left: [Judged, string][] = [];
  let df = base.residualDf;
  for (const each of judged) {
    const capacity = each.isUsable && capacityWith([...terms, each.term]);
    if (!each.isUsable) left.push([each, ', since too few samples share or have a value of it']);
    else if (!capacity)
      left.push([each, `, since together with ${inQuotes(terms)} it is confounded with the comparison`]);
    else if (capacity.residualDf < base.residualDf / 2)
      left.push([each, ', since too few samples would be left to estimate the noise']);
    else if (capacity.residualDf < df) {
      terms.push(each.term);
      df = capacity.residualDf;
    }
  }

  const confounded = judged.filter(({ overlap, isUsable }) => overlap === 1 && isUsable).map(({ term }) => term);
  if (confounded[0]) {
    throw new ProblemError({
      cause: confoundedText(confounded) + crossTableText(confounded[0], cells),
      remedy: 'Check the sample sheet. If it is right, no analysis can separate the two.',
      remedies: [
        adjusting(`Go on regardless, without ${listed(names(confounded))}`, terms, cells),
        ...asUnit(confounded, candidates),
      ],
    });
  }
  const done: Finding = {
    kind: 'adjusted',
    level: 'info',
    text: `The model allows for ${inQuotes(terms)}, which ${terms.length > 1 ? 'tell' : 'tells'} how the samples were kept or measured.`,
    facts: { columns: names(terms) },
    remedies: terms.map((term) =>
      adjusting(
        `Do not adjust for ${term.name}`,
        terms.filter((other) => other !== term),
        cells,
      ),
    ),
  };
  return {
    terms,
    findings: [...(terms.length > 0 ? [done] : []), ...left.map(([each, why]) => unused(each, why, terms, candidates))],
  };
}

function offered(used: Term[], candidates: Candidates, base: Capacity): Finding[] {
  const { columns, cells, capacityWith } = candidates;
  const terms = judge(
    columns.filter(({ name }) => soundsBiological(name)),
    candidates,
    base,
  )
    .filter(({ term, isUsable }) => isUsable && capacityWith([...used, term])?.residualDf)
    .map(({ term }) => term);
  if (terms.length === 0) return [];
  const remedies = terms.map((term) => adjusting(`Adjust for ${term.name}`, [...used, term], cells));
  const text = `The model could also allow for ${inQuotes(terms)}.`;
  return [{ kind: 'offered', level: 'info', text, facts: { columns: names(terms) }, remedies }];
}

/** The terms that were `given` or, with none given, the technical ones that the design can bear. */
export function chooseAdjustment(given: Term[] | undefined, candidates: Candidates): Adjustment {
  const base = candidates.capacityWith([]);
  if (!base?.residualDf) return { terms: given ?? [], findings: [] };
  // Joined tables are batches, unless they only divide the groups.
  const judged = judge(technicalColumns(candidates), candidates, base).filter(
    ({ term, overlap }) => term.name !== TABLE_COLUMN || overlap < 1,
  );
  const df = given && judged.length > 0 ? candidates.capacityWith(given)?.residualDf : undefined;
  const addsTo =
    (terms: Term[]) =>
    ({ term }: Judged) =>
      candidates.capacityWith([...terms, term])?.residualDf !== df;
  const { terms, findings } = given
    ? { terms: given, findings: judged.filter(addsTo(given)).map((each) => unused(each, '', given, candidates)) }
    : chooseTechnical(judged, candidates, base);
  return { terms, findings: [...findings, ...offered(terms, candidates, base)] };
}
