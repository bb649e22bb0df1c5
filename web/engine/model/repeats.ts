// A patient's tumour that was run three times is one tumour. The mixed model holds all of a subject's samples equally
// alike, so it would judge tumour against normal by the noise of the runs.
import type { Design } from '#core';
import { type Core, withHandles } from '../base/core.ts';
import type { Finding } from '../base/finding.ts';
import { keep } from '../base/memo.ts';
import { quoted } from '../base/text.ts';
import type { Prepared } from '../prepare/prepared.ts';
import type { Comparison } from './comparison.ts';
import { groupsByLevel } from './cross-table.ts';
import { designOf, questionOf } from './design.ts';
import { type ComparisonSettings, wantsBetween } from './settings.ts';
import { conditionsOf } from './subject-noise.ts';

/** The correlation of repeats, beyond that of the subject's other samples, from which they count as one unit. */
const ALIKE = 0.05;

/** Between the samples of one of the design's subjects. */
export const correlationUnder = (core: Core, prepared: Prepared, design: Design): Promise<number> =>
  keep(prepared, ['correlation', design], {}, () =>
    withHandles((own) => {
      const fit = own(core.fitDesign(prepared.values, design, prepared.counts?.librarySizes));
      return core.fittedDesign(fit).correlation ?? 0;
    }),
  );

function repeatsFinding(column: string, areUnits: boolean): Finding {
  const cause = `Samples that share both a value of ${quoted(column)} and a group are repeats of each other`;
  const set = { 'comparison.subjectNoise': areUnits ? 'pooled' : 'between' };
  return {
    kind: 'repeats',
    level: areUnits ? 'info' : 'warning',
    text: `${cause}, ${areUnits ? 'so each such set is one unit' : 'which this model ignores. That makes p-values too small'}.`,
    facts: { column },
    remedies: [
      { label: areUnits ? 'Hold all of a subject’s samples equally alike' : 'Make each such set one unit', set },
    ],
  };
}

/** The comparison, with a subject's samples of one group as the unit if the values show them to be repeats. */
export async function withRepeats(
  core: Core,
  prepared: Prepared,
  comparison: Comparison,
  settings: ComparisonSettings,
): Promise<Comparison> {
  const { subject, pair, survival, questions, trend, crossed, notices } = comparison;
  if (!subject || pair || survival) return comparison;
  const conditions = conditionsOf(comparison);
  const held = [...groupsByLevel(subject.values, conditions).values()];
  const spanning = held.filter((each) => new Set(each).size > 1).length;
  if (spanning === 0 || held.every((each) => new Set(each).size === each.length)) return comparison;

  const unit = {
    name: `${subject.name} within ${trend?.name ?? (crossed ? `group and ${crossed.name}` : 'group')}`,
    values: subject.values.map((value, i) => value && conditions[i] && `${value} / ${conditions[i]}`),
  };
  const paired = designOf({ ...comparison, pair: subject, subject: unit }, prepared.description.samples);
  // One subject that spans the groups cannot show how alike its samples are, and little is lost by parting them.
  const areAlike = spanning === 1 ? wantsBetween(settings) : (await correlationUnder(core, prepared, paired)) > ALIKE;
  if (!areAlike) return comparison;
  if (!wantsBetween(settings)) return { ...comparison, notices: [...notices, repeatsFinding(subject.name, false)] };

  // Pairs leave out the subjects that lack a partner, and cannot answer a question between subjects.
  const asked = questions.map((each) => questionOf(each, paired));
  const canPair = spanning > Math.max(2, held.length / 2) && core.designCapacity(paired, asked) !== undefined;
  return {
    ...comparison,
    pair: canPair ? subject : undefined,
    subject: unit,
    repeatsOf: subject,
    notices: [...notices, repeatsFinding(subject.name, true)],
  };
}
