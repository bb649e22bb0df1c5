// Samples that are not what the sheet says: those that look like another group or like no sample at all, and those
// that are one specimen.

import { mean } from 'd3-array';
import type { Design, LinearFit, SampleDoubts, Stray } from '#core';
import type { Core } from '../base/core.ts';
import type { Finding, Remedy } from '../base/finding.ts';
import { keep } from '../base/memo.ts';
import { runSteps } from '../base/steps.ts';
import type { Task } from '../base/task.ts';
import { counted, listed } from '../base/text.ts';
import { soundsLikeBatch } from '../model/column-names.ts';
import type { Comparison } from '../model/comparison.ts';
import { factorOf } from '../model/design.ts';
import type { ComparisonSettings } from '../model/settings.ts';
import type { Preparation } from '../prepare/preparation.ts';
import type { Prepared } from '../prepare/prepared.ts';
import type { Dataset, Study } from '../read/study.ts';
import { excluding } from './excluding.ts';
import { checkSex } from './sex.ts';
import { shallowFindings, shallowLibraries } from './shallow.ts';

/** Past this many, the samples share one finding. */
const MOST_NAMED_APART = 4;

export interface DoubtSources {
  core: Core;
  prepared: Prepared;
  design: Design;
  fit: LinearFit;
  study: Study;
  dataset: Dataset;
  comparison: Comparison;
}

/** By prepared column. Batches that the design leaves out are allowed for all the same. */
export function doubtSamples({ core, prepared, design, fit, study }: DoubtSources, task: Task): Promise<SampleDoubts> {
  const columns = study.description.sheet.map((column) => factorOf(column, prepared.description.samples));
  const isNamed = (name: string): boolean =>
    [design.pair, design.subject, ...design.batches, ...design.covariates].some((term) => term?.name === name);
  const batches = columns.filter(({ name }) => soundsLikeBatch(name) && !isNamed(name));
  const wider = { ...design, batches: [...design.batches, ...batches], weights: undefined, correlation: undefined };
  return keep(prepared, ['doubts', wider, columns], task, (bound) =>
    runSteps(core, core.doubtSamples(fit, wider, columns), bound, 'Checking the samples'),
  );
}

interface Astray {
  sample: string;
  own: string;
  resembles: string;
  /** The group to move it to; unset where that would not make it what it resembles. */
  level: string | undefined;
}

interface Choices {
  comparison: ComparisonSettings;
  preparation: Preparation;
}

const exclusionOf = ({ sample, resembles }: Astray) => ({ sample, reason: `resembles ${resembles}` });

function mislabelledOne(astray: Astray): Finding {
  const { sample, own, resembles, level } = astray;
  return {
    level: 'warning',
    kind: 'mislabelled',
    text: `${sample} is labelled ${own}, but resembles ${resembles}. A wrong label can hide true differences: check it against your records.`,
    facts: { samples: [sample], resembles: [resembles] },
    remedies: [
      ...(level ? [{ label: `Move ${sample} to ${level}`, add: { 'comparison.moved': { sample, level } } }] : []),
      { label: `Exclude ${sample}`, add: { 'preparation.excluded': exclusionOf(astray) } },
    ],
  };
}

function mislabelledMany(all: Astray[], { comparison, preparation }: Choices): Finding {
  const moves = all.flatMap(({ sample, level }) => (level ? [{ sample, level }] : []));
  const remedies: Remedy[] = [
    { label: 'Move them', set: { 'comparison.moved': [...(comparison.moved ?? []), ...moves] } },
    { label: 'Exclude them', set: { 'preparation.excluded': [...preparation.excluded, ...all.map(exclusionOf)] } },
  ];
  const each = all.map(({ sample, own, resembles }) => `${sample} (labelled ${own}, like ${resembles})`);
  return {
    level: 'warning',
    kind: 'mislabelled',
    text: `${counted(all.length, 'sample')} resemble another group than their own: ${listed(each, 30)}. Wrong labels can hide true differences: check them against your records.`,
    facts: { samples: all.map(({ sample }) => sample), resembles: all.map(({ resembles }) => resembles) },
    remedies: remedies.slice(moves.length === all.length ? 0 : 1),
  };
}

function duplicates(sets: string[][], isAcrossGroups: boolean, { comparison }: Choices): Finding {
  const names = listed(
    sets.map((set) => set.join(' = ')),
    5,
  );
  const sources = isAcrossGroups
    ? `come from ${counted(sets.length, 'donor or specimen', 'donors or specimens')}`
    : `be ${counted(sets.length, 'specimen')}`;
  const harm = isAcrossGroups ? 'hide true differences' : 'make p-values too small';
  return {
    level: 'warning',
    kind: 'duplicates',
    text: `${counted(sets.flat().length, 'sample')} are so alike that they seem to ${sources}: ${names}. They count as independent, which can ${harm}.`,
    facts: { specimens: sets.length, samples: sets.flat() },
    remedies: [
      {
        label: isAcrossGroups ? 'Compare within each' : 'Treat each as one specimen',
        set: { 'comparison.specimens': [...(comparison.specimens ?? []), ...sets] },
      },
    ],
  };
}

function strayFinding(strays: Stray[], names: string[], codes: Int32Array, { preparation }: Choices): Finding {
  const samples = strays.map(({ column }) => names[column] ?? '');
  const [own, usual] = [mean(strays, ({ correlation }) => correlation), strays[0]?.usual].map((r) =>
    r?.toFixed(2).replace('-0.00', '0.00'),
  );
  const isStray = new Set(strays.map(({ column }) => column));
  const groupsLeft = new Set(codes.filter((code, column) => code >= 0 && !isStray.has(column)));
  const leavesOne = groupsLeft.size < 2 && strays.some(({ column }) => !groupsLeft.has(codes[column] ?? -1));
  const isOne = samples.length === 1;
  return {
    level: 'warning',
    kind: 'strays',
    text: `${listed(samples, 12)} ${isOne ? 'does' : 'do'} not agree with the other samples on which features are high and which low (a correlation of ${own}, against ${usual} among the others). A column may have been sorted or shifted apart from its ids, or a sample may have failed. Check the file, since either can hide differences or invent them.`,
    facts: { samples },
    remedies: leavesOne ? [] : [excluding(samples, 'is unlike the other samples', preparation)],
  };
}

export async function sampleFindings(sources: DoubtSources & { settings: Choices }, task: Task): Promise<Finding[]> {
  const { design, prepared, dataset, comparison, settings: choices } = sources;
  const doubts = await doubtSamples(sources, task);
  const names = Array.from(prepared.description.samples, (sample) => dataset.samples[sample] ?? '');
  const groups = Array.from(prepared.description.samples, (sample) => comparison.grouping.labels[sample]);
  const { levels, codes } = design.group;
  const astray = doubts.mislabelled.map(({ column, level }): Astray => {
    const other = groups[codes.indexOf(level)];
    return {
      sample: names[column] ?? '',
      own: levels[codes[column] ?? 0] ?? '',
      resembles: levels[level] ?? '',
      level: other === groups[column] ? undefined : other,
    };
  });
  const isAcrossGroups = doubts.duplicates.every((set) => set.some((column) => codes[column] !== codes[set[0] ?? 0]));
  const sets = doubts.duplicates.map((set) => Array.from(set, (column) => names[column] ?? ''));
  const sex = await checkSex(sources.core, { dataset, prepared, sheet: sources.study.description.sheet });
  return [
    ...shallowFindings(shallowLibraries(prepared.description, codes), names, choices.preparation),
    ...(doubts.strays.length > 0 ? [strayFinding(doubts.strays, names, codes, choices)] : []),
    ...(sex?.findings ?? []),
    ...(astray.length > MOST_NAMED_APART ? [mislabelledMany(astray, choices)] : astray.map(mislabelledOne)),
    ...(sets.length > 0 ? [duplicates(sets, isAcrossGroups, choices)] : []),
  ];
}
