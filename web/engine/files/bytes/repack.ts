// A workbook as the library is given it: unpacked once, checked, and with its runs of numbers folded.
import { strFromU8, zipSync } from 'fflate';
import type { Core } from '../../base/core.ts';
import { checkpoint, type Task } from '../../base/task.ts';
import { blobOf, type Member } from './archives.ts';
import { concatenate } from './chunks.ts';
import { plainStyles } from './number-runs.ts';

const MAIN_PART = 'xl/workbook.xml';
const LINKS = 'xl/_rels/workbook.xml.rels';

const plainPath = (path: string): string => path.replaceAll('\\', '/').toLowerCase();

/** `inspect` is shown the workbook's outline, its links and each worksheet. */
export async function repacked(
  core: Core,
  members: Member[],
  task: Task,
  inspect: (path: string, xml: string) => void,
): Promise<ArrayBuffer> {
  async function textAt(wanted: string): Promise<string> {
    const member = members.find(({ path }) => plainPath(path) === wanted);
    return member ? (await blobOf(member.chunks())).text() : '';
  }
  // Some programs write paths with backslashes or in another letter case. Excel opens those, and the library does not.
  const targets = Array.from(
    (await textAt(LINKS)).matchAll(/Target\s*=\s*["'](?:\/xl\/)?([^"']*)/g),
    ([, path]) => `xl/${path}`,
  );
  const spellings = new Map([MAIN_PART, LINKS, ...targets].map((path) => [plainPath(path), path]));
  const styles = plainStyles(await textAt('xl/styles.xml'));
  const parts = new Map<string, Uint8Array>();
  for (const member of members) {
    const path = spellings.get(plainPath(member.path)) ?? member.path;
    const isWorksheet = path.startsWith('xl/worksheets/');
    const pieces: Uint8Array[] = [];
    let fraction = 0;
    // Reading a member also checks its CRC, which the library does not.
    for await (const chunk of member.chunks((reached) => {
      fraction = reached;
    })) {
      pieces.push(isWorksheet ? core.foldNumberRuns(chunk, styles) : chunk);
      await checkpoint(task, 'Opening the workbook', fraction);
    }
    const bytes = concatenate(pieces);
    if (isWorksheet || path === MAIN_PART || path === LINKS) inspect(path, strFromU8(bytes));
    parts.set(path, bytes);
  }
  return zipSync(Object.fromEntries(parts), { level: 0 }).buffer as ArrayBuffer;
}
