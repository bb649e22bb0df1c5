// Makes one matrix of files that hold one sample each.
import { group } from 'd3-array';
import { type Core, guarding, withHandles } from '../../base/core.ts';
import { ProblemError } from '../../base/problem.ts';
import { stepOf, type Task } from '../../base/task.ts';
import { counted, formatCount } from '../../base/text.ts';
import { shortNames, stemOf } from '../../files/names.ts';
import type { Recognised } from '../../infer/recognise.ts';
import type { Reading } from '../../plan/reading.ts';
import { readTable } from './from-table.ts';
import type { Labels, MadeMatrix } from './read-matrix.ts';
import { distinctSamples } from './samples.ts';

/** The row that each id has in the first file. The files must have the same features, in any order. */
function rowsInFirst(ids: string[], first: Labels, file: string): Uint32Array {
  if (ids.length === first.ids.length && ids.every((id, i) => id === first.ids[i])) return Uint32Array.from(ids.keys());
  const places = group(first.ids.keys(), (i) => first.ids[i]);
  const rows = ids.flatMap((id) => places.get(id)?.shift() ?? []);
  if (rows.length === ids.length && rows.length === first.ids.length) return Uint32Array.from(rows);
  throw new ProblemError({
    file,
    cause: `The file has ${counted(ids.length, 'feature')} and ${first.name} has ${formatCount(first.ids.length)}, of which they share ${formatCount(rows.length)}.`,
    remedy: 'Give files from one assay or one gene annotation, and check that each is complete.',
  });
}

/** The file looked like one sample's, but the user's corrections to its columns can change that. */
function requireOneSample({ samples }: Labels, file: string): void {
  if (samples.length === 1) return;
  throw new ProblemError({
    file,
    cause: `The file is one of several that hold a sample each, but as it is now read it holds ${formatCount(samples.length)}.`,
    remedy: 'Set the other columns aside, or undo the corrections to how it is read.',
    choose: ['reading.annotationColumns'],
  });
}

export async function readSampleFiles(
  core: Core,
  parts: Recognised[],
  reading: Reading,
  task: Task,
): Promise<MadeMatrix> {
  const files: Pick<Labels, 'samples' | 'sheet'>[] = [];
  let joined: MadeMatrix | undefined;
  for (const [column, part] of parts.entries()) {
    const addColumn = () =>
      withHandles(async (own) => {
        const file = await readTable(core, part, reading, stepOf(task, column, parts.length));
        own(file.values);
        requireOneSample(file, part.name);
        const into = joined ?? { ...file, values: core.missingMatrix(file.ids.length, parts.length) };
        core.placeColumn(into.values, column, file.values, rowsInFirst(file.ids, into, part.name));
        files.push({ samples: file.samples, sheet: file.sheet });
        return into;
      });
    joined = await (joined ? guarding(joined.values, addColumn) : addColumn());
  }
  if (!joined) throw new Error('There are no files to join');

  const inside = files.flatMap(({ samples }) => samples);
  const areNamedInside =
    new Set(inside).size === parts.length && parts.some((part, i) => inside[i] !== stemOf(part.name));
  const { samples, notices } = distinctSamples(areNamedInside ? inside : shortNames(parts.map(({ name }) => name)));
  return {
    ...joined,
    name: `${counted(parts.length, 'file')} of one sample each`,
    samples,
    sheet: joined.sheet.map(({ name }) => ({
      name,
      values: files.map(({ sheet }) => sheet.find((column) => column.name === name)?.values[0]),
    })),
    rowNotes: undefined,
    notices: [...joined.notices, ...notices],
  };
}
