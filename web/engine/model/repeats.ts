// A patient's tumour that was run three times is one tumour. The mixed model holds all of a subject's samples equally
// alike, so it would judge tumour against normal by the noise of the runs.
import type { Design } from '#core';
import type { Core } from '../base/core.ts';
import type { Finding } from '../base/finding.ts';
import { quoted } from '../base/text.ts';
import type { SheetColumn } from '../read/study.ts';
import type { Comparison } from './comparison.ts';
import { groupsByLevel, spanningCount } from './cross-table.ts';
import { designOf, questionOf } from './design.ts';
import type { Fitter } from './fitter.ts';
import type { Labels } from './levels.ts';
import { type ComparisonSettings, wantsBetween } from './settings.ts';
import type { Units } from './subject.ts';
import { areSubjectsWhole } from './subject-noise.ts';

/** The correlation of repeats, beyond that of the subject's other samples, from which they count as one unit. */
const ALIKE = { repeats: 0.05, followed: 0.2 };

/** `held` has each subject's groups. */
/** Between the samples of one of the design's subjects. */
export const correlationUnder = async ({ core, fit }: Fitter, design: Design): Promise<number> =>
  core.fittedDesign(await fit(design)).correlation ?? 0;

/** Pairs leave out the subjects that lack a partner, and cannot answer a question between subjects. */
export function pairsCanAnswer(core: Core, { questions }: Comparison, paired: Design, held: unknown[][]): boolean {
  const asked = questions.map((each) => questionOf(each, paired));
  return spanningCount(held) > Math.max(2, held.length / 2) && core.designCapacity(paired, asked) !== undefined;
}

function repeatsFinding(column: string, by: string, areUnits: boolean): Finding {
  const cause = `Within one value of ${quoted(column)}, samples of the same ${by} are more alike than the others`;
  const set = { 'comparison.subjectNoise': areUnits ? 'pooled' : 'between' };
  return {
    kind: 'repeats',
    level: areUnits ? 'info' : 'warning',
    text: `${cause}, ${areUnits ? 'so each such set is one unit' : 'which this model ignores. That can make p-values too small'}.`,
    facts: { column },
    remedies: [
      { label: areUnits ? 'Hold all of a subject’s samples equally alike' : 'Make each such set one unit', set },
    ],
  };
}

/** What parts a subject's samples into sets that may be units of their own. */
interface Parting {
  by: string;
  labels: Labels;
  /** The second column's levels, for sets that span them. */
  across?: Labels;
}

function partingsOf(comparison: Comparison): Parting[] {
  const { trend, crossed, cells, grouping } = comparison;
  const by = trend?.name ?? (crossed ? `group and ${crossed.name}` : 'group');
  const repeats = { by, labels: cells.map((cell, i) => (cell && trend ? `${cell} ${trend.values[i]}` : cell)) };
  if (!crossed) return [repeats];
  // "Mouse 1" of each group, followed over time, is as many mice as there are groups.
  const among = (labels: Labels): Labels => cells.map((cell, i) => cell && labels[i]);
  const [groups, levels] = [among(grouping.labels), among(crossed.values)];
  return [
    repeats,
    { by: 'group', labels: groups, across: levels },
    { by: crossed.name, labels: levels, across: groups },
  ];
}

const parted = ({ name, values }: SheetColumn, by: string, labels: Labels): SheetColumn => ({
  name: `${name} within ${by}`,
  values: values.map((value, i) => value && labels[i] && `${value} / ${labels[i]}`),
});

/** The comparison, with a subject's samples of one group as the unit if the values show them to belong together. */
export async function withRepeats(
  fitter: Fitter,
  comparison: Comparison,
  settings: ComparisonSettings,
): Promise<Comparison> {
  const { core, prepared } = fitter;
  const { survival, notices } = comparison;
  const subject = comparison.subject ?? comparison.pair;
  if (!subject || settings.pair !== undefined || survival || areSubjectsWhole(comparison)) return comparison;
  const designWith = (units: Units): Design => designOf({ ...comparison, ...units }, prepared.description.samples);
  for (const { by, labels, across } of partingsOf(comparison)) {
    const held = [...groupsByLevel(subject.values, labels).values()];
    const spanning = spanningCount(held);
    if (spanning === 0 || held.every((each) => new Set(each).size === each.length)) continue;

    const unit = parted(subject, by, labels);
    const paired = designWith({ pair: subject, subject: unit });
    const least = across ? ALIKE.followed : ALIKE.repeats;
    // One subject that spans the groups cannot show how alike its samples are, and little is lost by parting them.
    const areAlike =
      spanning === 1 ? wantsBetween(settings) && !across : (await correlationUnder(fitter, paired)) > least;
    if (!areAlike) continue;
    const told = [...notices, repeatsFinding(subject.name, by, wantsBetween(settings))];
    if (!wantsBetween(settings)) return { ...comparison, notices: told };

    const canPair = pairsCanAnswer(core, comparison, paired, held);
    // Ids that start afresh share nothing from one set to the next.
    const crosswise = canPair && across && designWith({ pair: undefined, subject: parted(subject, by, across) });
    const arePairs = crosswise ? (await correlationUnder(fitter, crosswise)) > least : canPair;
    return { ...comparison, pair: arePairs ? subject : undefined, subject: unit, repeatsOf: subject, notices: told };
  }
  return comparison;
}
