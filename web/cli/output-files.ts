// The one way to write a file. An output never replaces an input, and is written whole or not at all.
import { createWriteStream, renameSync } from 'node:fs';
import { open, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { ProblemError } from '../engine/base/problem.ts';
import { quoted } from '../engine/base/text.ts';
import { filesAt, onDisk } from '../node/files.ts';
import { type Destination, destinationOf, identityOf } from './destination.ts';
import { withoutLitter } from './litter.ts';

/** The value of an option made by `outputOption`. */
class OutputFile {
  readonly flag: string;
  readonly path: string;
  content: Blob | undefined;

  constructor(flag: string, path: string) {
    this.flag = flag;
    this.path = path;
  }

  /** The file is written once the whole command has succeeded. */
  save(content: Blob | string): void {
    this.content = new Blob([content]);
  }
}

export type { OutputFile };

/** An option that names a file to write, such as `--save <file>`. */
export function outputOption(flags: string, help: string): Option {
  const option = new Option(flags, help);
  return option.argParser((path) => {
    if (path === '') throw new InvalidArgumentError('It must name a file.');
    return new OutputFile(option.long ?? flags, path);
  });
}

/** Every argument is an input, and so is every option that takes a `<file…>` and is not an output. Any other option's value may list some as its `inputs`. */
export function inputsOf(command: Command): string[] {
  const options = command.options.filter(({ flags }) => flags.includes('<file'));
  const values = [...command.processedArgs, ...options.map((option) => command.getOptionValue(option.attributeName()))];
  const nested = Object.values(command.opts())
    .flat()
    .flatMap((value) => value?.inputs ?? []);
  return [...values.flat(), ...nested].filter((value) => typeof value === 'string');
}

async function inputsByIdentity(command: Command): Promise<Map<string, string>> {
  const paths = new Map<string, string>();
  for (const input of inputsOf(command)) {
    // What cannot be found is for the command to report, or is the name of something built in.
    if (!(await stat(input).catch(() => undefined))) continue;
    for (const { path, status } of await filesAt(input))
      if (status.isFile()) paths.set(identityOf(await stat(path, { bigint: true })), path);
  }
  return paths;
}

type Claims = Map<OutputFile, Destination>;

async function claimOutputs(command: Command): Promise<Claims> {
  const claims: Claims = new Map();
  const outputs = Object.values(command.opts()).filter((value) => value instanceof OutputFile);
  if (outputs.length === 0) return claims;
  const inputs = await inputsByIdentity(command);
  for (const output of outputs) {
    const destination = await onDisk(output.path, () => destinationOf(output.path));
    const refusal = (cause: string): ProblemError =>
      new ProblemError({ file: output.path, cause, remedy: 'Name another file. Nothing was written.' });
    const input = inputs.get(destination.identity);
    if (input) throw refusal(`${output.flag} would replace the input ${quoted(input)}.`);
    const [rival] = [...claims].find(([, { identity }]) => identity === destination.identity) ?? [];
    // A device such as /dev/null keeps nothing that could be lost.
    if (rival && !destination.old?.isCharacterDevice())
      throw refusal(`${rival.flag} and ${output.flag} name the same file.`);
    if (destination.stream === 'stdout' && destination.old?.isFile() && !command.getOptionValue('output'))
      throw refusal(`${output.flag} names the file that the table is printed to.`);
    claims.set(output, destination);
  }
  return claims;
}

async function writeDraft(draft: string, content: Blob, { old }: Destination): Promise<void> {
  const file = await open(draft, 'wx', old ? 0o600 : 0o666);
  try {
    await writeFile(file, content.stream());
    if (old) {
      // Only root can give a file away, and some file systems keep no owner or mode.
      const keepOwner = (owner: number): Promise<void> => file.chown(owner, Number(old.gid));
      await keepOwner(Number(old.uid))
        .catch(() => keepOwner(-1))
        .catch(() => {});
      await file.chmod(Number(old.mode) & 0o777).catch(() => {});
    }
    await file.sync();
  } finally {
    await file.close();
  }
}

function writeStream(content: Blob, { path, stream }: Destination): Promise<void> {
  return stream === 'stdout' || stream === 'stderr'
    ? pipeline(content.stream(), process[stream], { end: false })
    : pipeline(content.stream(), createWriteStream(path, { flags: 'a' }));
}

function writeOutputs(claims: Claims): Promise<void> {
  return withoutLitter(async (litter) => {
    const renames: [string, string, string][] = [];
    for (const [{ path, content }, destination] of claims) {
      if (!content) continue;
      if (destination.stream) {
        await onDisk(path, () => writeStream(content, destination).catch(unlessReaderLeft));
        continue;
      }
      const draft = join(dirname(destination.path), `.foldrank-${crypto.randomUUID()}`);
      litter.add(draft);
      await onDisk(path, () => writeDraft(draft, content, destination));
      renames.push([path, draft, destination.path]);
    }
    // Synchronous, so that no signal is handled between two of them.
    for (const [given, draft, path] of renames) await onDisk(given, async () => renameSync(draft, path));
  });
}

/** A reader such as `head` that has seen enough is no fault. */
export function unlessReaderLeft(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
}

/** Checks each command's outputs before it starts, and writes them when it has finished. */
export function guardOutputs(program: Command): void {
  let claims: Claims = new Map();
  program
    .hook('preAction', async (_, command) => {
      claims = await claimOutputs(command);
    })
    .hook('postAction', () => writeOutputs(claims));
}
