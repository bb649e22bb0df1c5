// Reads a GMT file, or a plain list of genes as one set.
import type { Core } from '../base/core.ts';
import { ProblemError } from '../base/problem.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { formatCount } from '../base/text.ts';
import type { MeteredSource } from '../files/bytes/chunks.ts';
import { endingOf } from '../files/input.ts';
import { stemOf } from '../files/names.ts';
import { TextFile } from '../files/text/text-file.ts';

export interface Collection {
  names: string[];
  accessions?: string[];
  /** The genes as the collection names them. */
  labels: string[];
  /** For each set, indices into `labels`. */
  members: ArrayLike<number>[];
  /** The labels are then today's human symbols, and not all are in a set. */
  isBuiltIn?: boolean;
}

const MOST_SETS = 100_000;

export async function collectionOf(sets: Iterable<{ name: string; genes: string[] }>, task: Task, count = 1) {
  const places = new Map<string, number>();
  const placeOf = (gene: string): number => places.get(gene) ?? places.set(gene, places.size).size - 1;
  const [names, members]: [string[], Uint32Array[]] = [[], []];
  for (const { name, genes } of sets) {
    names.push(name);
    members.push(new Uint32Array(genes.map(placeOf)));
    if (names.length % 256 === 0) await checkpoint(task, 'Reading the gene sets', Math.min(1, names.length / count));
  }
  return { names, labels: [...places.keys()], members } satisfies Collection;
}

const unquoted = (cell: string): string =>
  /^\s*"/.test(cell)
    ? cell
        .trim()
        .replace(/^"(.*)"$/s, '$1')
        .replaceAll('""', '"')
    : cell.trim();

/** A spreadsheet may have saved the file with commas or semicolons, and put quotes around the cells that hold one. */
function splitterFor(lines: string[]): (line: string) => string[] {
  const head = lines.slice(0, 50);
  if (head.some((line) => line.includes('\t'))) return (line) => line.split('\t');
  const count = (mark: string): number => head.join('').split(mark).length;
  const mark = count(';') > count(',') ? ';' : ',';
  if (count(mark) === 1) return (line) => line.trim().split(/ +/);
  const cell = new RegExp(`(?:^|${mark})("(?:[^"]|"")*"|[^${mark}]*)`, 'g');
  return (line) => Array.from(line.matchAll(cell), ([, text = '']) => text);
}

const GMT = 'A GMT file has a line for each set: its name, a description, and then its genes, with tabs between.';
const DESCRIPTION = /^(na)?$|[\s:]/i;

/** Or else it is one list. Any other table would be misread as either, and is refused. */
function hasSetALine(name: string, head: string[][], lines: number): boolean {
  if (endingOf(name) === 'gmt') return true;
  if (lines < 2 || 2 * head.filter((cells) => cells.filter(Boolean).length > 1).length <= head.length) return false;
  const isDescribed = head.every(([, description = '', gene]) => gene && DESCRIPTION.test(description));
  if (isDescribed) return true;
  throw new ProblemError({
    cause: 'The file is a table, and neither a list of genes nor plainly a GMT.',
    remedy: `Give one gene to a line, or a file whose name ends in ".gmt". ${GMT}`,
  });
}

export async function readSets(core: Core, source: MeteredSource, task: Task): Promise<Collection> {
  const text = await (await TextFile.open(core, source)).whole();
  const lines = text.lines().filter((line) => /[^\s,;]/.test(line) && !line.startsWith('#'));
  const split = splitterFor(lines);
  const cellsOf = (line: string): string[] => split(line).map(unquoted);
  if (!hasSetALine(source.name, lines.slice(0, 50).map(cellsOf), lines.length)) {
    const genes = lines.flatMap((line) => line.split(/[\s,;]+/)).map(unquoted);
    return collectionOf([{ name: stemOf(source.name), genes: genes.filter(Boolean) }], task);
  }
  if (lines.length > MOST_SETS) {
    throw new ProblemError({
      cause: `The file has ${formatCount(lines.length)} gene sets, and foldrank tests at most ${formatCount(MOST_SETS)}.`,
      remedy: 'Split it into smaller collections.',
    });
  }
  function* sets(): Generator<{ name: string; genes: string[] }> {
    for (const line of lines) {
      const cells = cellsOf(line);
      // Enrichr writes a weight after each gene.
      const genes = cells.slice(2).map((gene) => (gene.includes(',') ? gene.replace(/,-?[\d.]+$/, '') : gene));
      if (genes.some(Boolean)) yield { name: cells[0] ?? '', genes: genes.filter(Boolean) };
    }
  }
  const collection = await collectionOf(sets(), task, lines.length);
  if (collection.names.length > 0) return collection;
  throw new ProblemError({
    cause: 'The file has no gene set.',
    remedy: GMT,
  });
}
