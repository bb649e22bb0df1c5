import type { Covariate, Design, LibraryContents } from '#core';
import type { Opened } from '../analysis/session.ts';
import type { Core } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { listed } from '../base/text.ts';
import { doubtSamples } from '../doubts/samples.ts';
import { checkSex } from '../doubts/sex.ts';
import { shallowLibraries } from '../doubts/shallow.ts';
import type { PreparedDescription, SampleFlag } from '../prepare/prepared.ts';
import { nuisanceOf } from './adjusted.ts';
import { type Driver, driversOf } from './drivers.ts';
import { flagSamples, peerTracks, strayFlag } from './flags.ts';
import { libraryContents } from './libraries.ts';
import { type Survey, surveySamples } from './survey.ts';
import { type Track, tracksOf } from './tracks.ts';
import { type Verdict, verdictsOf } from './verdicts.ts';

/** Plain data, so it can be posted to the page. Everything about samples is by prepared column. */
export interface Quality extends Survey, Pick<PreparedDescription, 'libraries' | 'laneFactors' | 'laneChecks'> {
  samples: string[];
  tracks: Track[];
  /** The names of the tracks within whose levels samples were judged. */
  judgedWithin: string[];
  /** The pairs, batches and covariates of the design, in words. The survey is of values that still hold them. */
  nuisance?: string | undefined;
  flags: SampleFlag[];
  /** The group that each sample looks like, where that is not its own. */
  resembles: (string | undefined)[];
  /** Set when the samples have quality weights. */
  weights?: Float64Array | undefined;
  /** The hidden factors that the model allows for. */
  hidden: Covariate[];
  /** For sequencing counts. */
  contents?: LibraryContents | undefined;
  /** The sex that XIST and the Y genes show, where they show one. */
  sex?: (string | undefined)[] | undefined;
  drivers: Driver[];
  /** One for each sample of the dataset, and a sentence that says what they rest on. */
  verdicts: Verdict[];
  checked: string;
}

const resemblanceFlags = (resembles: Quality['resembles']): SampleFlag[] =>
  resembles.flatMap((other, column) =>
    other ? { column, summary: `resembles ${other}`, reason: `It resembles ${other}, which is not its group.` } : [],
  );

function checksSentence(
  { laneChecks, libraries }: PreparedDescription,
  within: string[],
  design: Design | undefined,
  sexColumn: string | undefined,
): string {
  const measures = ['correlation', 'level', 'spread', 'missing values', ...(libraries ? ['library size'] : [])];
  const further = [
    ...(laneChecks.length > 0 ? ['against NanoString’s limits for a lane'] : []),
    ...(design && design.group.levels.length > 1 ? ['for likeness to another group'] : []),
    ...(sexColumn ? ['for the sex that its genes show'] : []),
  ];
  const peers = within.length > 0 ? `its peers (those of the same ${listed(within)})` : 'the others';
  return `Each sample was compared with ${peers} in ${listed(measures)}.${further.length > 0 ? ` It was also checked ${listed(further)}.` : ''}`;
}

/** Quality control of the prepared samples. It needs no comparison, but uses any groups and batches known. */
export async function assessQuality(core: Core, opened: Opened, task: Task = {}): Promise<Quality> {
  const { prepared, grouping, comparison, analysis, blocked } = opened;
  const { dataset, sheet } = opened.study.description;
  if (!prepared || !dataset) throw new ProblemError(blocked ?? { cause: 'There is no expression matrix.' });
  const survey = await surveySamples(core, prepared, task);
  const { samples, libraries, laneFactors, laneChecks, flags } = prepared.description;
  const tracks = tracksOf({ sheet, grouping, comparison }, samples);
  const peers = peerTracks(tracks);
  const contents = await libraryContents(core, dataset, prepared, task);
  const sex = await checkSex(core, { dataset, sheet, prepared });
  const { fitted } = analysis ?? {};
  const measured = { ...survey, libraries, laneFactors, laneChecks, contents, tracks };
  const { mislabelled = [], duplicates = [], strays = [] } = analysis ? await doubtSamples(analysis, task) : {};
  const resembles: Quality['resembles'] = Array.from({ length: samples.length });
  for (const { column, level } of mislabelled) resembles[column] = analysis?.design.group.levels[level];
  const shallow = analysis ? shallowLibraries(prepared.description, analysis.design.group.codes) : [];
  const outlying = [...flagSamples(core, prepared.description, survey, peers, shallow), ...strays.map(strayFlag)];
  const judgedWithin = peers.map(({ name }) => name);
  return {
    ...measured,
    nuisance: analysis && nuisanceOf(analysis.design),
    samples: Array.from(samples, (sample) => dataset.samples[sample] ?? ''),
    judgedWithin,
    resembles,
    weights: fitted?.weighting?.kind === 'samples' ? fitted.design.weights : undefined,
    hidden: fitted?.hidden?.factors ?? [],
    sex: sex?.shown,
    drivers: driversOf(core, measured),
    flags: [...flags, ...outlying, ...(sex?.flags ?? [])].sort((a, b) => a.column - b.column),
    checked: checksSentence(prepared.description, judgedWithin, analysis?.design, sex?.stated),
    verdicts: verdictsOf({
      samples: dataset.samples,
      groups: grouping?.source === 'none' ? undefined : grouping?.labels,
      prepared: samples,
      excluded: opened.settings.preparation.excluded,
      peers,
      duplicates,
      doubts: {
        'identity in doubt': [...resemblanceFlags(resembles), ...(sex?.flags ?? [])],
        'fails lane checks': flags,
        'stands out': outlying,
      },
    }),
  };
}
