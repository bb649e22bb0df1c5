// Makes one matrix of the files that hold it.
import { group } from 'd3-array';
import { type Core, guarding, withHandles } from '../base/core.ts';
import { uniqueFindings } from '../base/finding.ts';
import { ProblemError } from '../base/problem.ts';
import { stepOf, type Task } from '../base/task.ts';
import { counted, formatCount, listed, quoted } from '../base/text.ts';
import type { Part } from '../files/bytes/parts.ts';
import { baseName } from '../files/input.ts';
import { shortNames } from '../files/names.ts';
import { type Layout, type MatrixPlan, type SheetColumn, TABLE_COLUMN } from '../plan/plan.ts';
import type { Use } from '../plan/reading.ts';
import { type Expression, readTable } from './table.ts';

export type MatrixFile = Part & { layout?: Layout | undefined };

/** All that a format's reader is given. */
export interface Job {
  core: Core;
  task: Task;
  files: MatrixFile[];
  options: MatrixPlan['options'];
  /** The other files that it needs, such as a chip's description. */
  beside: (Part & { use: Use })[];
}

export function layoutOf({ name, layout }: MatrixFile): Layout {
  if (layout) return layout;
  throw new Error(`${name} has no layout, and its format no reader`);
}

/** The row that each id has in the first file. The files must have the same features, in any order. */
export function rowsInFirst(ids: string[], file: string, firstIds: string[], firstFile = ''): Uint32Array {
  if (ids.length === firstIds.length && ids.every((id, i) => id === firstIds[i]))
    return new Uint32Array(ids.length).map((_, row) => row);
  const places = group(firstIds.keys(), (i) => firstIds[i]);
  const rows = ids.flatMap((id) => places.get(id)?.shift() ?? []);
  if (rows.length === ids.length && rows.length === firstIds.length) return Uint32Array.from(rows);
  const own = ids.find((id) => !places.has(id));
  const example = own === undefined ? '' : ` Only this one has ${quoted(own)}.`;
  throw new ProblemError({
    file,
    cause: `The file has ${counted(ids.length, 'feature')} and ${firstFile} has ${formatCount(firstIds.length)}, of which they share ${formatCount(rows.length)}.${example}`,
    remedy: 'Give files from one assay or one gene annotation, and check that each is complete.',
  });
}

type Labels = Pick<Expression, 'samples' | 'sheet' | 'attributes'>;

function joinColumns(files: Labels[], columnsOf: (file: Labels) => SheetColumn[] | undefined): SheetColumn[] {
  const names = new Set(files.flatMap((file) => columnsOf(file)?.map(({ name }) => name) ?? []));
  const valuesIn = (file: Labels, name: string) =>
    columnsOf(file)?.find((column) => column.name === name)?.values ?? file.samples.map(() => undefined);
  return Array.from(names, (name) => ({ name, values: files.flatMap((file) => valuesIn(file, name)) }));
}

export function requireWidth(file: Part, samples: string[], width: number, leader = ''): void {
  if (samples.length === width) return;
  throw new ProblemError({
    file: file.name,
    cause: `As it is now read, the file holds ${counted(samples.length, 'sample')}, and ${leader} holds ${width}.`,
    remedy: 'Set the other columns aside, or undo the corrections to how it is read.',
    choose: ['reading.annotationColumns'],
  });
}

/** The samples' own names, unless only their files tell them apart. */
export function samplesOfFiles(files: Part[], labels: Labels[]): string[] {
  const inside = labels.flatMap(({ samples }) => samples);
  if (new Set(inside).size === inside.length) return inside;
  return shortNames(files.map(({ name }) => name)).flatMap((file, i) => {
    const samples = labels[i]?.samples ?? [];
    return samples.map((name) => (samples.length > 1 ? `${file} ${name}` : file));
  });
}

/** Tables of any widths, which are all held until they are joined. */
function joinTables(core: Core, files: MatrixFile[], read: (file: MatrixFile, place: number) => Promise<Expression>) {
  return withHandles(async (own): Promise<Expression> => {
    const tables: Expression[] = [];
    for (const [i, file] of files.entries()) {
      const table = await read(file, i);
      own(table.values);
      tables.push(table);
    }
    const [first] = tables as [Expression];
    const rows = tables.map(({ ids }, i) => rowsInFirst(ids, files[i]?.name ?? '', first.ids, files[0]?.name));
    const samples = samplesOfFiles(files, tables);
    const values = core.missingMatrix(first.ids.length, samples.length);
    let start = 0;
    for (const [i, table] of tables.entries()) {
      core.placeColumns(values, start, table.values, rows[i] ?? new Uint32Array());
      start += table.samples.length;
    }
    const names = shortNames(files.map(({ name }) => name));
    const origins = tables.flatMap((table, i) => table.samples.map(() => names[i]));
    const parts = tables.map(
      (table, i) => `${baseName(files[i]?.name ?? '')} (${counted(table.samples.length, 'sample')})`,
    );
    const text = `These tables were joined by their ids: ${listed(parts)}. If they were measured or normalised apart, that will show as a difference between their samples.`;
    return {
      ...first,
      values,
      samples,
      sheet: [...joinColumns(tables, ({ sheet }) => sheet), { name: TABLE_COLUMN, values: origins }],
      attributes: first.attributes && joinColumns(tables, ({ attributes }) => attributes),
      notices: [{ level: 'info', text }, ...uniqueFindings(tables.flatMap(({ notices }) => notices))],
      unclear: tables.find(({ unclear }) => unclear)?.unclear,
    };
  });
}

/** Reads each file by `readOne`, and sets their samples side by side. Only one file is held at a time. */
export async function readFiles(
  { core, files, task, options }: Job,
  readOne = (file: MatrixFile, step: Task): Promise<Expression> => readTable(core, file, layoutOf(file), step),
): Promise<Expression> {
  const [leader] = files;
  if (!leader) throw new Error('There are no files to read');
  if (options.join && files.length > 1)
    return joinTables(core, files, (file, i) => readOne(file, stepOf(task, i, files.length)));
  const first = await readOne(leader, stepOf(task, 0, files.length));
  if (files.length === 1) return first;
  const width = first.samples.length;
  const values = await guarding(first.values, () => core.missingMatrix(first.ids.length, width * files.length));
  const labels: Labels[] = [];
  for (const [i, file] of files.entries()) {
    await guarding(values, () =>
      withHandles(async (own) => {
        const { ids, samples, sheet, attributes, ...rest } =
          i === 0 ? first : await readOne(file, stepOf(task, i, files.length));
        own(rest.values);
        requireWidth(file, samples, width, leader.name);
        core.placeColumns(values, i * width, rest.values, rowsInFirst(ids, file.name, first.ids, leader.name));
        labels.push({ samples, sheet, attributes });
        first.unclear ??= rest.unclear;
      }),
    );
  }
  return {
    ...first,
    values,
    samples: samplesOfFiles(files, labels),
    sheet: joinColumns(labels, ({ sheet }) => sheet),
    attributes: first.attributes && joinColumns(labels, ({ attributes }) => attributes),
  };
}
