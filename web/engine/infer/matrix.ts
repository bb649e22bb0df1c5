// From the files that hold values to one matrix, with features in rows.

import type { Core } from '../base/core.ts';
import type { Memo } from '../base/memo.ts';
import { ProblemError } from '../base/problem.ts';
import type { Task } from '../base/task.ts';
import { counted, listed, naturalOrder } from '../base/text.ts';
import { baseName, endingOf } from '../files/input.ts';
import { columnsWith } from '../formats/layout.ts';
import { Question } from '../plan/plan.ts';
import type { Reading, StudyReading, Use } from '../plan/reading.ts';
import { readingOf } from '../plan/settled.ts';
import type { ArrayFiles } from '../read/affy/chip.ts';
import { readArrays } from '../read/affy/read.ts';
import { readSampleFiles } from '../read/matrix/from-samples.ts';
import { readTable, tableCorrections } from '../read/matrix/from-table.ts';
import { keepMatrix, type MatrixMaker, type ReadMatrix } from '../read/matrix/read-matrix.ts';
import { overlookedSamples } from '../read/matrix/samples.ts';
import { guessOrientation, turned } from './orientation.ts';
import { type Assigned, areOneSeries, holdsOneSample } from './uses.ts';

/** What each step of reading a study works with. */
export interface Context {
  core: Core;
  parts: Assigned[];
  reading: StudyReading;
  memo: Memo;
  task: Task;
}

/** A matrix, with what went into it: the key to anything that is derived from it. */
export interface Loaded {
  matrix: ReadMatrix;
  inputs: unknown[];
  arrays?: ArrayFiles | undefined;
}

export const usedAs = ({ parts }: Context, use: Use): Assigned[] => parts.filter((part) => part.use === use);
export const keysOf = (parts: Assigned[]): string[] => parts.map(({ key }) => key);

export async function derive(
  { core, memo, task }: Context,
  inputs: unknown[],
  maker: () => MatrixMaker,
): Promise<Loaded> {
  return { inputs, matrix: await memo.get(inputs, () => keepMatrix(core, maker(), task)) };
}

const OTHER_USES = {
  samples: 'a sample sheet',
  annotation: 'an annotation',
  true: 'a list',
  false: 'a list',
  cdf: 'a chip description',
};

/** A few genes measured in many patients look just like a sheet of clinical values. */
const couldBePanel = ({ use, stated, layout }: Assigned): boolean =>
  use === 'samples' && !stated && layout?.free === true && columnsWith(layout, 'sample').length >= 3;

function noMatrix({ parts }: Context): ProblemError {
  const failed = parts.find((part) => part.problem && !part.stated);
  // An empty series matrix stays open, as the sheet for the files that are to come.
  if (failed?.problem) {
    const problem = { ...failed.problem, file: failed.name };
    return failed.kind === 'unreadable' ? new ProblemError(problem) : new Question(problem);
  }
  const others = parts.flatMap(({ name, use }) =>
    use === 'matrix' || use === 'unused' ? [] : [`${baseName(name)} as ${OTHER_USES[use]}`],
  );
  const cause = `There is no expression matrix${others.length > 0 ? `: foldrank read ${listed(others, 4)}` : ' among the files'}.`;
  if (parts.length === 1 && parts.every(couldBePanel)) {
    return new Question(
      {
        cause: `${cause} Its columns of numbers could also be features.`,
        remedy: 'Add the matrix, or say that this is one with its samples in rows.',
      },
      [{ label: 'It is the matrix, with samples in rows', set: { 'reading.samplesIn': 'rows' } }],
    );
  }
  return new Question({
    cause,
    remedy: parts.some(({ use }) => use === 'cdf')
      ? 'Add the CEL files.'
      : 'Add a table with a column of ids and a column of numbers for each sample.',
  });
}

export function chooseOne(rivals: Assigned[], what: string): Question {
  const names = rivals.map(({ name }) => name);
  return new Question(
    {
      cause: `More than one file could be the ${what}: ${listed(names, 5)}.`,
      remedy: 'Choose one, or give only the files of one study.',
    },
    rivals
      .slice(0, 12)
      .map(({ name, use }) => ({ label: `Use ${name}`, add: { 'reading.uses': { file: name, use } } })),
  );
}

async function loadArrays(context: Context, cels: Assigned[]): Promise<Loaded> {
  const { core, memo, reading } = context;
  const cdfs = usedAs(context, 'cdf');
  if (cdfs.length > 1) throw chooseOne(cdfs, 'chip description');
  const inputs = ['arrays', keysOf(cels), keysOf(cdfs)];
  const arrays = await memo.get(
    inputs,
    (): ArrayFiles => ({ cels: cels.map(({ source }) => source), cdf: cdfs[0]?.source }),
  );
  const { preprocess } = reading;
  // MAS5 treats each array alone, so an exclusion need not make it run again.
  const excluded = preprocess === 'mas5' ? [] : (reading.excluded?.toSorted() ?? []);
  const make: MatrixMaker = async (task) => ({
    ...(await readArrays(core, { ...arrays, preprocess, excluded }, task)),
    name: counted(cels.length, 'CEL file'),
    format: 'Affymetrix CEL',
    sheet: [],
  });
  try {
    return { ...(await derive(context, [...inputs, preprocess, excluded], () => make)), arrays };
  } catch (error) {
    // The problem names the chip, and the CEL files stay open until its description is added.
    throw error instanceof ProblemError && !arrays.cdf ? new Question(error.problem) : error;
  }
}

function loadSampleFiles(context: Context, parts: Assigned[]): Promise<Loaded> {
  const { core, reading } = context;
  // A failed copy of one sample's file must not just make the study smaller.
  const endings = new Set(parts.map(({ name }) => endingOf(name)));
  const lost = usedAs(context, 'unused').find(
    ({ kind, stated, name }) => kind === 'unreadable' && !stated && endings.has(endingOf(name)),
  );
  if (lost?.problem) throw new ProblemError({ ...lost.problem, file: lost.name });
  return derive(
    context,
    ['samples', keysOf(parts), tableCorrections(reading)],
    () => (task) => readSampleFiles(core, parts, reading, task),
  );
}

async function loadTable(context: Context, part: Assigned): Promise<Loaded> {
  const { core, memo } = context;
  const reading = readingOf(part, context.reading);
  const readAs = (how: Reading) =>
    derive(context, ['table', part.key, tableCorrections(how)], () => (task) => readTable(core, part, how, task));
  const first = await readAs(reading);
  const sheets = usedAs(context, 'samples');
  const samplesIn =
    reading.samplesIn ??
    (await memo.get(['orientation', first.inputs, keysOf(sheets)], () => guessOrientation(first.matrix, sheets)));
  if (samplesIn === 'columns') {
    const { annotationColumns = [], sampleColumns = [] } = reading;
    const overlooked = reading.columnRoles
      ? []
      : overlookedSamples(first.matrix, sheets).filter((name) => !annotationColumns.includes(name));
    return overlooked.length > 0 ? readAs({ ...reading, sampleColumns: [...sampleColumns, ...overlooked] }) : first;
  }
  // Columns that were set aside for their headings may be genes after all.
  const hasOthers = first.matrix.table?.columns.some(({ role }) => role === 'annotation');
  const { matrix, inputs } = hasOthers ? await readAs({ ...reading, samplesIn }) : first;
  return derive(context, ['turned', inputs], () => turned(core, matrix));
}

export async function loadMatrix(context: Context): Promise<Loaded> {
  const parts = usedAs(context, 'matrix').sort((a, b) => naturalOrder(a.name, b.name));
  const leaders = parts.filter(
    (part) => !holdsOneSample(part) || part === parts.find((other) => areOneSeries(other, part)),
  );
  const [first] = leaders;
  if (!first) throw noMatrix(context);
  if (leaders.length > 1) throw chooseOne(leaders, 'matrix');
  if (first.kind === 'cel') return loadArrays(context, parts);

  return parts.length > 1 ? loadSampleFiles(context, parts) : loadTable(context, first);
}
