// Takes an input file out of its wrappings: gzip, zip, tar and workbook, in any nesting.
import type { Core } from '../../base/core.ts';
import { keep } from '../../base/memo.ts';
import { inFile, ProblemError } from '../../base/problem.ts';
import { checkpoint, type Task } from '../../base/task.ts';
import { baseName, type InputFile, inputFile, type RangeReader } from '../input.ts';
import { blobOf, type Member, tarMembers, zipMembers } from './archives.ts';
import { blobChunks, firstBytes, hasSignature, type MeteredSource, readerOnce } from './chunks.ts';
import { isWide, narrowed } from './unicode.ts';

const MOST_LAYERS = 6;
const MOST_PARTS = 20_000;
const TAR_SIGNATURE_AT = 257;

/** One file's worth of content: a plain file, a member of an archive, or a worksheet as text. */
export interface Part {
  /** The path through any containers. */
  name: string;
  key: string;
  file: InputFile;
  source: MeteredSource;
  /** The file or member as it was stored, before any gzip or workbook was opened. */
  stored: MeteredSource;
  /** Set for a workbook, whose worksheets are parts once it is opened. */
  workbook?: Member[] | undefined;
  worksheet?: Worksheet | undefined;
}

/** A cell that is merged with those below it, by the lines of the worksheet's text. Columns count from 0. */
export interface MergedCell {
  column: number;
  line: number;
  lastLine: number;
}

interface Worksheet {
  workbook: string;
  name: string;
  isHidden: boolean;
  /** The first cell of each hidden row, the hidden columns, and the text with both blanked. */
  hidden?: { rows: string[]; columns: number[]; without: Blob } | undefined;
  merged: MergedCell[];
}

/** Files that an operating system or an office program leaves beside the user's own. */
export function isLitter(path: string): boolean {
  return /(^|\/)(__MACOSX|\.git)\//.test(path) || /^(\.|~\$|thumbs\.db$|desktop\.ini$)/i.test(baseName(path));
}

export const blobSource = (name: string, blob: Blob, readRange?: RangeReader): MeteredSource => ({
  name,
  chunks: (onFraction, isFleeting) => blobChunks(blob, onFraction, { readRange, isFleeting }),
});

type Unwrapped = Pick<Part, 'source' | 'stored' | 'workbook'>;

interface Layer {
  source: MeteredSource;
  stored: MeteredSource;
  /** The same bytes as `source`, if they are at hand. */
  blob?: Blob;
  depth: number;
}

async function* unwrapMembers(members: Member[], { source, depth }: Layer, task: Task): AsyncGenerator<Unwrapped> {
  for (const [i, { path, chunks }] of members.entries()) {
    await checkpoint(task, `Opening ${baseName(source.name)}`, i / members.length);
    const member = { name: `${source.name}/${path.replaceAll('\\', '/').replace(/^\.?\//, '')}`, chunks };
    yield* unwrap({ source: member, stored: member, depth: depth + 1 }, task);
  }
}

async function* unwrapZip(layer: Layer, task: Task): AsyncGenerator<Unwrapped> {
  const { source, stored } = layer;
  const zip = layer.blob ?? (await inFile(source.name, () => blobOf(source.chunks())));
  const members = await inFile(source.name, () => zipMembers(zip));
  if (members.some(({ path }) => /^xl[/\\]workbook\.xml$/i.test(path))) {
    yield { source, stored, workbook: members };
  } else if (members.some(({ path }) => path === '[Content_Types].xml' || path === 'mimetype')) {
    // Other office documents are zips too, and hold nothing to read.
    yield { source, stored };
  } else {
    yield* unwrapMembers(members, layer, task);
  }
}

async function* unwrap(layer: Layer, task: Task): AsyncGenerator<Unwrapped> {
  const { source, stored, depth } = layer;
  const { name } = source;
  if (depth > MOST_LAYERS) {
    throw new ProblemError({ file: name, cause: 'The archives are nested too deeply.', remedy: 'Unpack them first.' });
  }
  const head = isLitter(name) ? new Uint8Array() : await inFile(name, () => firstBytes(source, 512));
  if (hasSignature(head, '\x1f\x8b')) {
    const { gunzip } = await import('./gzip.ts');
    const unpacked: MeteredSource = { name, chunks: (onFraction) => gunzip(source.chunks(onFraction)) };
    yield* unwrap({ source: unpacked, stored, depth: depth + 1 }, task);
  } else if (hasSignature(head, 'PK\x03\x04')) {
    yield* unwrapZip(layer, task);
  } else if (hasSignature(head, 'ustar', TAR_SIGNATURE_AT)) {
    yield* unwrapMembers(await inFile(name, () => tarMembers(source, task)), layer, task);
  } else if (isWide(head)) {
    yield { source: blobSource(name, await inFile(name, () => narrowed(source))), stored };
  } else {
    yield { source, stored };
  }
}

async function unwrapAll(file: InputFile, task: Task): Promise<Part[]> {
  const source = blobSource(file.name, file.blob, file.readRange ?? readerOnce(file.blob));
  const parts: Part[] = [];
  for await (const part of unwrap({ source, stored: source, blob: file.blob, depth: 0 }, task)) {
    parts.push({ ...part, name: part.source.name, key: `${file.key}#${parts.length}`, file });
    if (parts.length > MOST_PARTS) {
      throw new ProblemError({ file: file.name, cause: 'The archive holds more than 20,000 files.' });
    }
  }
  return parts;
}

/** Kept, since a drop is looked into several times, and a tar is slow to open. */
export async function partsOf(file: InputFile, task: Task): Promise<Part[]> {
  const parts = await keep(file.blob, ['unwrapped', file.key, file.name], task, (bound) => unwrapAll(file, bound));
  // The same file may since have been given a role.
  return parts.map((part) => ({ ...part, file }));
}

/** The parts, with each workbook replaced by its worksheets. */
export async function withWorksheets(core: Core, parts: Part[], task: Task): Promise<Part[]> {
  const opened: Part[][] = [];
  for (const { workbook, ...part } of parts) {
    const sheets =
      workbook &&
      (await inFile(part.name, async () => (await import('./workbook.ts')).worksheets(core, workbook, task)));
    opened.push(
      sheets?.map(({ text, ...sheet }, i) => {
        const source = blobSource(`${part.name}/${sheet.name}`, text);
        return {
          ...part,
          name: source.name,
          key: `${part.key}.${i}`,
          source,
          worksheet: { workbook: part.name, ...sheet },
        };
      }) ?? [part],
    );
  }
  return opened.flat();
}

/** The same files, with each zip or tar replaced by its members. Their names keep their paths. */
export async function unpackArchives(files: InputFile[], task: Task): Promise<InputFile[]> {
  const unpacked: InputFile[] = [];
  for (const file of files) {
    for (const stored of new Set((await partsOf(file, task)).map((part) => part.stored))) {
      if (isLitter(stored.name)) continue;
      const isMember = stored.name !== file.name;
      unpacked.push(
        isMember ? inputFile(stored.name, await inFile(stored.name, () => blobOf(stored.chunks())), file.role) : file,
      );
    }
  }
  return unpacked;
}
