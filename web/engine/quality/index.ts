import type { LibraryContents } from '#core';
import type { Opened } from '../analysis/session.ts';
import type { Core } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { doubtSamples } from '../doubts/samples.ts';
import { checkSex } from '../doubts/sex.ts';
import type { PreparedDescription, SampleFlag } from '../prepare/prepared.ts';
import { nuisanceOf } from './adjusted.ts';
import { type Driver, driversOf } from './drivers.ts';
import { flagSamples, peerTracks } from './flags.ts';
import { libraryContents } from './libraries.ts';
import { type Survey, surveySamples } from './survey.ts';
import { type Track, tracksOf } from './tracks.ts';

/** Plain data, so it can be posted to the page. Everything about samples is by prepared column. */
export interface Quality extends Survey, Pick<PreparedDescription, 'libraries' | 'laneFactors'> {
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
  /** For sequencing counts. */
  contents?: LibraryContents | undefined;
  /** The sex that XIST and the Y genes show, where they show one. */
  sex?: (string | undefined)[] | undefined;
  drivers: Driver[];
}

async function resemblances({ analysis }: Opened, samples: number, task: Task): Promise<Quality['resembles']> {
  const resembles: Quality['resembles'] = Array.from({ length: samples });
  for (const { column, level } of analysis ? (await doubtSamples(analysis, task)).mislabelled : []) {
    resembles[column] = analysis?.design.group.levels[level];
  }
  return resembles;
}

/** Quality control of the prepared samples. It needs no comparison, but uses any groups and batches known. */
export async function assessQuality(core: Core, opened: Opened, task: Task = {}): Promise<Quality> {
  const { prepared, grouping, comparison, blocked } = opened;
  const { dataset, sheet } = opened.study.description;
  if (!prepared || !dataset) throw new ProblemError(blocked ?? { cause: 'There is no expression matrix.' });
  const survey = await surveySamples(core, prepared, task);
  const { samples, libraries, laneFactors } = prepared.description;
  const tracks = tracksOf({ sheet, grouping, comparison }, samples);
  const peers = peerTracks(tracks);
  const contents = await libraryContents(core, dataset, prepared, task);
  const sex = await checkSex(core, { dataset, sheet, prepared });
  const { fitted } = opened.analysis ?? {};
  const measured = { ...survey, libraries, laneFactors, contents, tracks };
  return {
    ...measured,
    nuisance: opened.analysis && nuisanceOf(opened.analysis.design),
    samples: Array.from(samples, (sample) => dataset.samples[sample] ?? ''),
    judgedWithin: peers.map(({ name }) => name),
    resembles: await resemblances(opened, samples.length, task),
    weights: fitted?.weighting?.kind === 'samples' ? fitted.design.weights : undefined,
    sex: sex?.shown,
    drivers: driversOf(core, measured),
    flags: [...flagSamples(core, prepared.description, survey, peers), ...(sex?.flags ?? [])].sort(
      (a, b) => a.column - b.column,
    ),
  };
}
