// Finds a saved analysis among dropped files, and its inputs. This runs in the worker.
import type { Finding } from '../../../engine/base/finding.ts';
import { type Problem, ProblemError } from '../../../engine/base/problem.ts';
import type { Task } from '../../../engine/base/task.ts';
import { looksLikeArchive } from '../../../engine/evaluate/folders.ts';
import { matchInputs, readSavedAnalysis, type SavedAnalysis } from '../../../engine/export/saved-analysis.ts';
import { blobOf, zipMembers } from '../../../engine/files/bytes/archives.ts';
import { partsOf, unpackArchives } from '../../../engine/files/bytes/parts.ts';
import { baseName, endingOf, type InputFile, inputFile, loneFiles } from '../../../engine/files/input.ts';

/** An archive's members, and any archive among them as well, since that may itself have been an input. */
async function membersOf(archive: InputFile, task: Task): Promise<InputFile[]> {
  const members = await unpackArchives([archive], task);
  for (const { path, chunks } of endingOf(archive.name) === 'zip' ? await zipMembers(archive.blob) : []) {
    if (looksLikeArchive(path)) members.push(inputFile(`${archive.name}/${path}`, await blobOf(chunks())));
  }
  return members;
}

/** A broken archive's problem is met again, and reported, when it is read as a study. */
const holdsJson = (archive: InputFile, task: Task): Promise<boolean> =>
  partsOf(archive, task).then(
    (parts) => parts.some(({ name }) => endingOf(name) === 'json'),
    () => false,
  );

/** `others` are the files that came with it. */
export async function savedAmong(
  dropped: InputFile[],
  task: Task,
): Promise<{ saved: SavedAnalysis; others: InputFile[] } | undefined> {
  async function among(files: InputFile[]) {
    for (const file of loneFiles(files)) {
      const saved = await readSavedAnalysis(file);
      if (saved) return { saved, others: files.filter((other) => other !== file) };
    }
    return undefined;
  }
  const loose = await among(dropped);
  if (loose) return loose;
  for (const archive of dropped.filter(({ name }) => looksLikeArchive(name))) {
    if (!(await holdsJson(archive, task))) continue;
    const packed = await among([...(await membersOf(archive, task)), ...dropped.filter((other) => other !== archive)]);
    if (packed) return packed;
  }
  return undefined;
}

export interface FoundInputs {
  /** Unset when an input is missing, and no file could stand in for it. */
  files?: InputFile[] | undefined;
  notices?: Finding[];
  /** Set unless every input was found as it was saved, with the saved names of those that were not. */
  differing?: { problem: Problem; names: string[] } | undefined;
}

/** A changed input is known by its name, or by being the only new file. `known` are files that were not just dropped. */
export async function inputsOf(
  saved: SavedAnalysis,
  dropped: InputFile[],
  known: InputFile[],
  task: Task,
): Promise<FoundInputs> {
  // The files of several studies often differ only in their folder.
  const hasSeveral = saved.inputs.some(({ study }) => study);
  const isNamesake = (name: string, file: InputFile): boolean =>
    hasSeveral ? name === file.name : baseName(name) === baseName(file.name);
  // A file that was just dropped is the one that is meant, even if its forerunner is still open.
  const earlier = known.filter((file) => !dropped.some(({ name }) => isNamesake(name, file)));
  const match = (inputs: SavedAnalysis['inputs']) =>
    matchInputs({ ...saved, inputs }, [...earlier, ...dropped], task).catch((error) =>
      error instanceof ProblemError ? error.problem : Promise.reject(error),
    );
  const all = await match(saved.inputs);
  if ('files' in all) return all;
  const same: InputFile[] = [];
  const lacking: SavedAnalysis['inputs'] = [];
  for (const input of saved.inputs) {
    const found = await match([input]);
    if ('files' in found) same.push(...found.files);
    else lacking.push(input);
  }
  const spare = dropped.filter(({ blob }) => !same.some((file) => file.blob === blob));
  const standIns = lacking.flatMap(({ name, role, study }) => {
    const namesake = [...spare, ...earlier].find((file) => isNamesake(name, file));
    const file = namesake ?? (lacking.length === 1 && spare.length === 1 ? spare[0] : undefined);
    return file ? [{ ...file, role, study }] : [];
  });
  return {
    files: standIns.length === lacking.length ? [...same, ...standIns] : undefined,
    differing: { problem: all, names: lacking.map(({ name }) => name) },
  };
}
