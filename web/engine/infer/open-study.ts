import { type Core, guarding } from '../base/core.ts';
import { Memo } from '../base/memo.ts';
import type { Task } from '../base/task.ts';
import type { InputFile } from '../files/input.ts';
import { FORMATS } from '../formats/index.ts';
import type { StudyReading } from '../plan/reading.ts';
import { read } from '../read/index.ts';
import type { Study } from '../read/study.ts';
import { infer } from './index.ts';
import { recogniseFiles } from './recognise.ts';
import { assignUses, describesMatrix } from './uses.ts';

/**
 * Infers a plan and reads the files by it, sharing with `previous` all that it read from the same ones. A bad
 * file throws, and leaves `previous` whole. A question for the user is in the description's `pending`.
 */
export function readStudy(
  core: Core,
  files: InputFile[],
  reading: StudyReading,
  task: Task,
  previous?: Study,
): Promise<Study> {
  const memo = new Memo(previous?.memo);
  return guarding(memo, async () => {
    const identities = files.map(({ key, role, replaced }) => [key, role, replaced]);
    const choices = [
      reading.uses,
      reading.worksheet,
      reading.join,
      reading.hidden,
      reading.settled,
      describesMatrix(reading),
    ];
    const parts = await memo.get(['uses', identities, choices], async () =>
      assignUses(await recogniseFiles(core, files, task, reading.hidden === 'drop'), reading),
    );
    const context = { core, parts, formats: FORMATS, reading, memo, task };
    // A fault in a new file must not cost the user the results that there are.
    const hasResults = previous?.description.dataset && !previous.description.pending;
    return read(context, await infer(context, !hasResults));
  });
}
