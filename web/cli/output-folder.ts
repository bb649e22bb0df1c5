import { renameSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ProblemError } from '../engine/base/problem.ts';
import { onDisk } from '../node/files.ts';
import { withoutLitter } from './litter.ts';

/** Fills a new or empty folder with all of the files, or leaves it as it was. */
export function fillFolder(folder: string, files: AsyncIterable<{ name: string; blob: Blob }>): Promise<void> {
  return onDisk(folder, () =>
    withoutLitter(async (litter) => {
      const made = await mkdir(folder, { recursive: true });
      // The files have everyday names, so a folder that is in use may hold a real study's.
      if ((await readdir(folder)).length > 0)
        throw new ProblemError({ file: folder, cause: 'The folder is not empty.', remedy: 'Name a new or empty one.' });
      const draft = await mkdtemp(join(folder, '.foldrank-'));
      litter.add(draft);
      if (made) litter.add(folder);
      for await (const { name, blob } of files) {
        await mkdir(dirname(join(draft, name)), { recursive: true });
        await writeFile(join(draft, name), blob.stream());
      }
      for (const name of await readdir(draft)) renameSync(join(draft, name), join(folder, name));
      litter.delete(folder);
    }),
  );
}
