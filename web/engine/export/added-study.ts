// Makes files into a study that can stand beside the main one.
import { ownSettings, parseSettings, type Settings, type StudySettings } from '../analysis/settings.ts';
import type { Task } from '../base/task.ts';
import { type InputFile, loneFiles } from '../files/input.ts';
import { matchInputs, readSavedAnalysis } from './saved-analysis.ts';

export interface StudyToAdd {
  files: InputFile[];
  settings: StudySettings;
  /** Whether the settings are those of a saved analysis among the files. */
  wasSaved: boolean;
  /** Its groups were then chosen with no thought of the main study's, and stand only for their own names. */
  against?: [string, string] | undefined;
}

/** `settings` apply unless the files bring a saved analysis, of which only the main study is taken. */
export async function studyFrom(given: InputFile[], task: Task = {}, settings = parseSettings()): Promise<StudyToAdd> {
  const saved = (await Promise.all(loneFiles(given).map(readSavedAnalysis))).find(Boolean);
  if (!saved) return { files: given, settings: ownSettings(settings), wasSaved: false };
  const { files } = await matchInputs({ ...saved, inputs: saved.inputs.filter(({ study }) => !study) }, given, task);
  const { a, b } = saved.settings.comparison;
  return { files, settings: ownSettings(saved.settings), wasSaved: true, against: a && b ? [a, b] : undefined };
}

/** `name`, with a number after it if a study has it already. */
export function unusedName(name: string, { replication }: Settings): string {
  const taken = new Set([replication, ...replication.studies].map((study) => study.name.toLowerCase()));
  let unused = name;
  for (let number = 2; taken.has(unused.toLowerCase()); number++) unused = `${name} ${number}`;
  return unused;
}
