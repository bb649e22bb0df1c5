// What a file is, judged from its own first lines.
import type { Core } from '../base/core.ts';
import { keep, keyOf } from '../base/memo.ts';
import { inFile, ProblemError } from '../base/problem.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { blobSource, isLitter, type Part, partsOf, withWorksheets } from '../files/bytes/parts.ts';
import { baseName, type InputFile } from '../files/input.ts';
import { stemOf } from '../files/names.ts';
import { TextFile } from '../files/text/text-file.ts';
import type { Content, Format, Frame, Glance } from '../formats/format.ts';
import { FORMATS } from '../formats/index.ts';
import { notes, refused } from '../formats/not-read.ts';
import { frameOf } from '../formats/table/frame.ts';
import { columnsWith } from '../plan/plan.ts';

export type Recognised = Part & Content & { format: Format; label: string; text?: TextFile | undefined };

/** The text of a file that is to be used as `what`, such as "a list". */
export function textOf({ text, problem, label }: Recognised, what: string): TextFile {
  if (text) return text;
  throw new ProblemError(problem ?? { cause: `The file is not ${what} (${label}).` });
}

function glanceAt(name: string, text: TextFile, reading: Glance['reading']): Glance {
  let found: [Frame?] | undefined;
  const frame = () => {
    try {
      found ??= [frameOf(text, reading) as Frame];
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      found = [];
    }
    return found[0];
  };
  return { name, text, reading, frame };
}

export async function recognise(part: Part, text: TextFile, reading: Glance['reading'] = {}): Promise<Recognised> {
  const { name, file, key, source, stored, worksheet } = part;
  const glance = glanceAt(name, text, reading);
  const own = { name, file, key, source, stored, worksheet };
  const stated = file.name === name ? file.role : undefined;
  for (const format of FORMATS) {
    if (format === notes && stated) continue;
    // A pasted list need not be a table at all.
    if (format === FORMATS.at(-1) && (stated === 'true' || stated === 'false' || stated === 'sets'))
      return { ...own, kind: 'list', label: 'List', format, text };
    const content = await format.recognise(glance);
    if (!content) continue;
    const { layout, label = format.name, isPiece = layout && columnsWith(layout, 'sample').length === 1 } = content;
    const isBinary = format === refused || text.bytes.subarray(0, 4096).includes(0);
    return { ...own, ...content, format, label, isPiece, text: isBinary ? undefined : text };
  }
  throw new Error('The last format must take any file');
}

async function recogniseAll(core: Core, file: InputFile, task: Task, dropsHidden: boolean): Promise<Recognised[]> {
  const parts: Recognised[] = [];
  const unwrapped = await withWorksheets(core, await partsOf(file, task), task);
  for (const [i, whole] of unwrapped.entries()) {
    const shown = dropsHidden && whole.worksheet?.hidden?.without;
    const part = shown ? { ...whole, key: `${whole.key} shown`, source: blobSource(whole.name, shown) } : whole;
    const { name, source } = part;
    await checkpoint(task, `Looking at ${baseName(name)}`, i / unwrapped.length);
    const label = isLitter(name)
      ? 'System file'
      : FORMATS.some(({ byProducts }) => byProducts?.test(name)) && 'By-product';
    if (label) parts.push({ ...part, kind: 'notes', label, format: notes });
    else parts.push(await inFile(name, async () => recognise(part, await TextFile.open(core, source))));
  }
  return parts;
}

/** A drop is looked at once to merge it and again to read it, and an archive is slow to open. */
export async function recogniseFiles(
  core: Core,
  files: InputFile[],
  task: Task,
  dropsHidden = false,
): Promise<Recognised[]> {
  const all: Recognised[][] = [];
  for (const file of files) {
    const inputs = [file.key, file.role, keyOf(core), dropsHidden];
    const parts = await keep(file.blob, ['parts', inputs], task, () => recogniseAll(core, file, task, dropsHidden));
    all.push(parts.map((part) => ({ ...part, file })));
  }
  return all.flat();
}

/** The names that a matrix's samples are likely to have, before it is read. */
export function samplesOf({ name, isPiece, layout }: Recognised): string[] {
  if (isPiece) return [stemOf(name), ...name.split('/').slice(-2, -1)];
  return layout?.columns.flatMap(({ heading, role, name }) => (role === 'sample' ? [name ?? heading] : [])) ?? [];
}
