// A series as one SOFT file: its platforms' tables, and then a table for each sample.
import type { Matrix } from '#core';
import { guarding, type Own, withHandles } from '../../base/core.ts';
import { inFile, ProblemError } from '../../base/problem.ts';
import { counted, listed } from '../../base/text.ts';
import type { MeteredSource } from '../../files/bytes/chunks.ts';
import { baseName } from '../../files/input.ts';
import { TextFile } from '../../files/text/text-file.ts';
import { Question } from '../../plan/question.ts';
import { symbolsFor } from '../../read/annotation.ts';
import type { Job, MatrixFile } from '../../read/join.ts';
import { Numbering } from '../../read/long.ts';
import { type Expression, notesOf, readTable } from '../../read/table.ts';
import type { Content, Format, Frame, Glance } from '../format.ts';
import { outlineOf } from '../table/columns.ts';
import { symbolColumnIn } from '../table/headings.ts';
import { frameAt } from '../table/known-header.ts';
import { type GeoSample, sheetOf, sheetTableOf } from './samples.ts';
import { type Entity, entitiesIn, findSoftHeader, valuesOf } from './soft.ts';

export const NO_VALUES = {
  cause: 'The table of this series is empty: it keeps its values in supplementary files.',
  remedy:
    "Download those from the series' page at GEO, and give them with this file, which then serves as their sample sheet.",
};

/** An entity's table as a file of its own. */
async function tableOf({ core }: Job, name: string, { table }: Entity): Promise<[MeteredSource, Frame] | []> {
  const source = {
    name,
    async *chunks() {
      yield* table.pieces;
    },
  };
  const found = table.pieces.length > 0 && findSoftHeader(await TextFile.open(core, source));
  return found && found.below.length > 0 ? [source, frameAt(found)] : [];
}

/** Gives a problem in a table the line that it has in the whole file. */
function inTable({ table }: Entity, error: unknown): never {
  if (!(error instanceof ProblemError)) throw error;
  const { line } = error.problem;
  throw new ProblemError({ ...error.problem, line: table.line + (line ?? 1) - 1 });
}

const platformOf = (sample: Entity): string => valuesOf(sample, /^Sample_platform_id$/i)[0] ?? '';

const whichPlatform = (platforms: string[], file: string): Question =>
  new Question({
    file,
    cause: `The series has samples on ${counted(platforms.length, 'platform')}, ${listed(platforms)}, which measure different features.`,
    remedy: 'Choose one.',
    remedies: platforms.map((platform) => ({ label: `Read ${platform}`, set: { 'reading.platform': platform } })),
  });

interface Sample extends GeoSample {
  values: Matrix;
  rows: Uint32Array;
}

/** Each sample's `VALUE` column, and the platforms' tables. */
async function readEntities(job: Job, file: MatrixFile, own: Own) {
  const features = new Numbering();
  const samples: Sample[] = [];
  const platforms = new Map<string, Entity>();
  const without: string[] = [];
  let chosen = job.options.platform?.toUpperCase();
  for await (const entity of entitiesIn(file.source, job.task)) {
    const { kind, accession, fields } = entity;
    if (kind === 'PLATFORM') platforms.set(accession.toUpperCase(), entity);
    const platform = platformOf(entity).toUpperCase();
    if (kind !== 'SAMPLE' || (job.options.platform && platform !== chosen)) continue;
    const [source, frame] = await tableOf(job, file.name, entity);
    if (!source || !frame) {
      without.push(accession);
      continue;
    }
    chosen ??= platform;
    if (platform !== chosen) return { rivals: [...new Set([...platforms.keys(), chosen, platform])] };
    const value = frame.headings.findIndex((heading) => /^VALUE$/i.test(heading));
    if (value < 1)
      throw new ProblemError({ cause: `The table of ${accession} has no column VALUE.`, line: entity.table.line });
    const layout = outlineOf({ ...frame, isRagged: true }, { id: 0, sample: (_, column) => column === value });
    const { ids, values } = await readTable(job.core, { ...file, source }, layout, {}).catch((error) =>
      inTable(entity, error),
    );
    own(values);
    const rows = Uint32Array.from(ids, (id) => features.of(id));
    if (new Set(rows).size < rows.length)
      throw new ProblemError({ cause: `The table of ${accession} has an ID_REF twice.`, line: entity.table.line });
    job.core.requireWithinLimit(rows.length, samples.length + 1);
    samples.push({ accession, fields, values, rows });
  }
  if (samples.length > 0) return { ids: features.names, samples, without, platform: platforms.get(chosen ?? '') };
  if (job.options.platform && !platforms.has(chosen ?? ''))
    throw new ProblemError({ cause: `The series has no platform ${chosen}.`, choose: ['reading.platform'] });
  throw new ProblemError(NO_VALUES);
}

async function symbolsOf(job: Job, name: string, platform: Entity | undefined, ids: string[]) {
  const [source, frame] = platform ? await tableOf(job, name, platform) : [];
  const column = frame && symbolColumnIn(frame.headings, 0);
  if (!source || !frame || column === undefined) return undefined;
  return symbolsFor(job, source, ids, { ...frame, idColumn: 0, symbolColumn: frame.headings[column] ?? '' });
}

async function read(job: Job): Promise<Expression> {
  const { core, files } = job;
  const [file] = files;
  if (!file) throw new Error('There is no file to read');
  return withHandles(async (own) => {
    const found = await inFile(file.name, () => readEntities(job, file, own));
    if (found.rivals) throw whichPlatform(found.rivals, file.name);
    const { ids, samples, without, platform } = found;
    const symbols = await inFile(file.name, () => symbolsOf(job, file.name, platform, ids));
    core.requireWithinLimit(ids.length, samples.length);
    const values = core.missingMatrix(ids.length, samples.length);
    return guarding(values, () => {
      for (const [i, sample] of samples.entries()) core.placeColumns(values, i, sample.values, sample.rows);
      return {
        ids,
        symbols,
        values,
        samples: samples.map(({ accession }) => accession),
        sheet: sheetOf(samples),
        about: [...new Set(samples.flatMap((sample) => valuesOf(sample, /^(#VALUE|Sample_data_processing)$/i)))],
        notices: notesOf(without.length > 0 && `Left out, as they have no table of values: ${listed(without)}.`),
      };
    });
  });
}

async function samplesIn({ source }: TextFile): Promise<GeoSample[]> {
  const samples: GeoSample[] = [];
  for await (const { kind, accession, fields } of entitiesIn(source, {}))
    if (kind === 'SAMPLE') samples.push({ accession, fields });
  return samples;
}

/** Undefined for SOFT of another kind. A series that has values shows it by its first sample, or before. */
async function recognise({ name, text: head }: Glance): Promise<Content | undefined> {
  const first = /^"?\^(?!DATABASE)(\w+)/im.exec(head.opening)?.[1]?.toUpperCase();
  // A platform's own family has the samples of all its series, and serves as an annotation.
  const isSeries =
    first === 'SERIES' ||
    (first === 'PLATFORM' && /^"?\^SAMPLE/im.test(head.lines().join('\n')) && !/^GPL/i.test(baseName(name)));
  if (!isSeries && first !== 'SAMPLE') return undefined;
  for (let text = head; ; ) {
    const lines = text.lines();
    const samples = lines.filter((line) => /^"?\^SAMPLE/i.test(line)).length;
    const hasTable = lines.some((line) => /^"?(!(platform|sample)_table_begin|ID_REF\W)/i.test(line));
    const content = { about: [], sheet: async () => sheetTableOf(await samplesIn(head)) };
    if (hasTable && (isSeries || samples > 1)) return { kind: 'matrix', ...content };
    if (text.complete)
      return hasTable || samples === 0 ? undefined : { kind: 'samples', ...content, problem: NO_VALUES };
    text = await text.through(lines.length * 4);
  }
}

export const geoFamily: Format = {
  name: 'GEO series (SOFT)',
  recognise,
  decide: async (_, { platform }) => ({ options: { platform } }),
  read,
};
