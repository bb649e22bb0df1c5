// Which of the dropped files make one data set.
import { group } from 'd3-array';
import { naturalOrder } from '../base/text.ts';
import type { InputFile } from '../files/input.ts';
import { isPreprocessing } from './labels.ts';

export interface SetFiles {
  name: string;
  files: InputFile[];
}

const TRUTH_FILE = /(^|[/_. -])(true|truth)([_. -][^/]*)?$/i;
const SHEET_FILE = /(^|\/)(samples|sample[_ -]?sheet|targets|pdata)\.[^/]*$/i;
const ARCHIVE_ENDING = /\.(zip|tar|tgz|tar\.gz)$/i;

export const looksLikeArchive = (path: string): boolean => ARCHIVE_ENDING.test(path);

export const folderOf = (path: string): string => path.replace(/\/*[^/]*$/, '');

const isWithin = (folder: string, parent: string): boolean => parent === '' || `${folder}/`.startsWith(`${parent}/`);

const foldersOf = (paths: readonly string[]): string[] => [...new Set(paths.map(folderOf))];

export const truthFolders = (paths: readonly string[]): string[] =>
  foldersOf(paths.filter((path) => TRUTH_FILE.test(path)));

/** One study may have sub-folders too, so it takes a truth list in each of two folders to make many sets. */
export const holdsManySets = (paths: readonly string[]): boolean => truthFolders(paths).length > 1;

/**
 * A folder with a truth list is a set, sub-folders and all. Of the folders left, so is one with a sample sheet,
 * and then any other; but not if sets lie beneath it, for then its own files are notes about them.
 */
function setFolders(paths: readonly string[]): string[] {
  const sets = truthFolders(paths);
  for (const candidates of [foldersOf(paths.filter((path) => SHEET_FILE.test(path))), foldersOf(paths)]) {
    for (const folder of candidates.sort((a, b) => b.length - a.length)) {
      if (!sets.some((set) => isWithin(folder, set) || isWithin(set, folder))) sets.push(folder);
    }
  }
  return sets.sort(naturalOrder);
}

/** The shortest ending of the path that no other set has, and that says more than "rma". */
function nameOf(folder: string, folders: readonly string[]): string {
  const parts = folder.split('/');
  const endings = parts.map((_, i) => parts.slice(-1 - i).join('/'));
  const isTelling = (ending: string): boolean =>
    !isPreprocessing(ending) && !folders.some((other) => other !== folder && `/${other}`.endsWith(`/${ending}`));
  return (endings.find(isTelling) ?? folder).replace(ARCHIVE_ENDING, '') || 'data';
}

export function splitIntoSets(files: readonly InputFile[]): SetFiles[] {
  const folders = setFolders(files.map((file) => file.name));
  // A folder sorts after its parents, so the last that holds a file is the nearest.
  const homes = group(files, (file) => folders.findLast((folder) => isWithin(folderOf(file.name), folder)));
  return folders.map((folder) => ({ name: nameOf(folder, folders), files: homes.get(folder) ?? [] }));
}
