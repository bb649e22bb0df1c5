// What a file is, judged from its own first lines.

import type { Core } from '../base/core.ts';
import { inFile, type Problem, ProblemError } from '../base/problem.ts';
import { checkpoint, type Task } from '../base/task.ts';
import { firstBytes, hasSignature } from '../files/bytes/chunks.ts';
import { isLitter, type Part, partsOf } from '../files/bytes/parts.ts';
import { baseName, endingOf, type InputFile } from '../files/input.ts';
import { bodyOf, fromHeader, guessDelimiter, usualWidth } from '../files/text/shape.ts';
import { filledWidth, isText, type Row, TextFile } from '../files/text/text-file.ts';
import { recogniseAffy } from '../formats/affymetrix.ts';
import { delimitedLayout } from '../formats/delimited.ts';
import { holdsResults } from '../formats/derived-columns.ts';
import { gctLayout, isCls, isGct } from '../formats/gct.ts';
import { findGeoTable, geoLayout, isGeo } from '../formats/geo.ts';
import { namesFeatures, namesGroups, namesSamples, namesSampleTrait, namesSymbols } from '../formats/headings.ts';
import { columnsWith, type Layout } from '../formats/layout.ts';
import { isRcc, rccLayout } from '../formats/nanostring.ts';

/** `table` is text that could be a sheet, an annotation or a list: the other files decide. */
export type Kind = 'matrix' | 'cel' | 'cdf' | 'samples' | 'annotation' | 'list' | 'table' | 'notes' | 'unreadable';

export interface Content {
  kind: Kind;
  format: string;
  /** Set for text. */
  text?: TextFile | undefined;
  /** Set for text that can be read as a matrix. */
  layout?: Layout | undefined;
  /** The first rows of a plain table, from its header on. */
  rows?: Row[] | undefined;
  /** Why this cannot be the matrix, or cannot be read at all. */
  problem?: Problem | undefined;
}

export type Recognised = Part & Content;

/** The text of a file that is to be used as `what`, such as "a list". */
export function textOf({ text, problem, format }: Recognised, what: string): TextFile {
  if (text) return text;
  throw new ProblemError(problem ?? { cause: `The file is not ${what} (${format}).` });
}

const NOTES =
  /^(read.?me|licen[cs]e|changelog|citation|md5|sha\d+|filelist|manifest)|\.(md|rmd|qmd|r|py|sh|log|json|ya?ml|html?|xml|svg|ipynb|summary|md5)$|\.idf(\.txt)?$/i;

/** What STAR, salmon and kallisto write beside their counts. */
const BY_PRODUCT = /(SJ\.out\.tab|Log(\.final|\.progress)?\.out|(^|\/)(aux_info\/.*|libParams\/.*|abundance\.h5))$/;

const REFUSED: [signature: string, format: string, remedy: string][] = [
  [
    '\xd0\xcf\x11\xe0',
    'a legacy Excel workbook (.xls), or one with a password',
    'Open it in Excel and save as .xlsx, with no password.',
  ],
  ['PK\x03\x04', 'an office document other than an Excel workbook', 'Save it as .xlsx or CSV.'],
  ['\x89HDF', 'an HDF5 file', 'Export the matrix as GCT or as tab-separated text.'],
  ['RD', 'an R data file', 'Write the matrix out from R with write.csv.'],
  ['X\n\0\0', 'an R data file', 'Write the matrix out from R with write.csv.'],
  ['IDAT', 'an Illumina IDAT file', 'Export a probe profile from GenomeStudio.'],
  ['BZh', 'packed with bzip2', 'Unpack it first.'],
  ['\xfd7zXZ', 'packed with xz', 'Unpack it first.'],
  ['7z\xbc\xaf', 'a 7-Zip archive', 'Unpack it first.'],
  ['Rar!', 'a RAR archive', 'Unpack it first.'],
];

function refusal(head: Uint8Array): Content | undefined {
  const unreadable = (cause: string, remedy?: string): Content => ({
    kind: 'unreadable',
    format: 'Not readable',
    problem: { cause, remedy },
  });
  if (head.length === 0) return unreadable('The file is empty.');
  if (hasSignature(head, '%%MatrixMarket'))
    return unreadable(
      'The file is a sparse matrix, which foldrank does not read.',
      'Sum the cells of each sample, and save those counts as a table.',
    );
  if (!head.subarray(0, 4096).some((byte) => byte < 9)) return undefined;
  const [, format, remedy] = REFUSED.find(([signature]) => hasSignature(head, signature)) ?? [];
  return format
    ? unreadable(`The file is ${format}, which foldrank does not read.`, remedy)
    : unreadable(
        'The file is neither UTF-8 text nor another format that foldrank reads.',
        'If it is a table, save it as "CSV UTF-8" or as .xlsx.',
      );
}

const asMatrix = (text: TextFile, layout: Layout): Content => ({ kind: 'matrix', format: layout.format, text, layout });

async function recogniseGeo(head: TextFile): Promise<Content> {
  const table = await findGeoTable(head);
  if (table.kind === 'platform') return { kind: 'annotation', format: 'GEO platform', text: table.text };
  const layout = geoLayout(table, {});
  if (table.rows.length > 0) return asMatrix(table.text, layout);
  const problem = {
    cause: 'The table of this series matrix is empty: the series keeps its values in supplementary files.',
    remedy:
      "Download those from the series' page at GEO, and give them with this file, which then serves as their sample sheet.",
  };
  return { kind: 'samples', format: layout.format, text: table.text, layout, problem };
}

/** A sheet can be mostly numbers too: ages, batches, RNA integrity. */
function looksLikeSheet(rows: Row[], layout: Layout | undefined): boolean {
  const headings = rows[0]?.cells ?? [];
  const samples = layout ? columnsWith(layout, 'sample').length : 0;
  const traits = headings.filter(namesSampleTrait).length;
  const isWide = samples > 30 || samples - traits >= rows.length;
  if (isWide || (layout && (namesFeatures(headings[0]) || !layout.free))) return false;
  const isWords = (column: number): boolean => bodyOf(rows).every((row) => isText(row, column));
  return (
    headings.some(
      (heading, column) => column > 0 && (namesGroups(heading) || (namesSampleTrait(heading) && isWords(column))),
    ) ||
    (namesSamples(headings[0]) && (samples < 2 || traits * 2 >= samples))
  );
}

/** Sentences have many small words, which no list of ids has. */
function isProse(text: TextFile): boolean {
  const words = text.opening.replace(/^#.*/gm, '').split(/\s+/);
  const small = words.filter((word) => /^(the|of|and|to|in|is|are|was|were|for|with|this|from)$/i.test(word));
  return small.length * 10 > words.length;
}

function recogniseTable(text: TextFile): Content {
  const delimiter = guessDelimiter(text);
  const rows = fromHeader(text.rows(delimiter));
  const content = (kind: Kind, format: string): Content => ({ kind, format, text, rows, layout, problem });
  let layout: Layout | undefined;
  let problem: Problem | undefined;
  try {
    layout = delimitedLayout(text, { delimiter });
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    problem = error.problem;
  }
  const [header] = rows;
  if (!header)
    return { kind: 'unreadable', format: 'Not readable', problem: { cause: 'The file holds no table or list.' } };
  if (delimiter !== 'tab' && !layout && !problem && isProse(text)) return { kind: 'notes', format: 'Notes', text };
  if (header.cells.some((heading) => /^(Characteristics|Factor ?Value) ?\[/i.test(heading)))
    return content('samples', 'SDRF');
  if (usualWidth(rows) < 2 || rows.every((row) => filledWidth(row) < 2)) return content('list', 'List');
  if (rows.length === 1 && !header.cells.some(namesGroups)) {
    problem = { cause: 'The file has one row only, so it holds no features.', line: header.line };
    return content('list', 'List');
  }
  const samples = layout ? columnsWith(layout, 'sample').length : 0;
  if (samples === 0 && holdsResults(header.cells)) {
    problem = {
      cause: 'The table holds the results of a test, and not the values of samples.',
      remedy: 'Give the matrix from which they were computed.',
    };
    return content('table', 'Results of a test');
  }
  if (looksLikeSheet(rows, layout)) return content('samples', 'Delimited text');
  if (header.cells.some(namesSymbols) && samples < 2 && !problem && (!layout || layout.free)) {
    return content('annotation', 'Delimited text');
  }
  if (problem || (samples > 0 && (delimiter !== 'space' || samples > 1)))
    return content('matrix', layout?.format ?? 'Delimited text');
  return content('table', 'Delimited text');
}

async function recognise(core: Core, { name, source, file }: Part): Promise<Content> {
  if (isLitter(name)) return { kind: 'notes', format: 'System file' };
  if (BY_PRODUCT.test(name)) return { kind: 'notes', format: 'By-product of counting' };
  const head = await firstBytes(source, 4096);
  // A damaged array must be refused by its reader, and not be left out as some other file.
  const affy = recogniseAffy(head) ?? (['cel', 'cdf'] as const).find((kind) => endingOf(name) === kind);
  if (affy) return { kind: affy, format: `Affymetrix ${affy.toUpperCase()}` };
  const refused = refusal(head);
  if (refused) return refused;
  const text = await TextFile.open(core, source);
  if (NOTES.test(baseName(name)) && !(file.role && file.name === name)) return { kind: 'notes', format: 'Notes', text };
  if (isGeo(text)) return recogniseGeo(text);
  if (isCls(text)) return { kind: 'samples', format: 'CLS', text };
  if (isGct(text)) return asMatrix(text, await gctLayout(text, {}));
  if (isRcc(text) || endingOf(name) === 'rcc') return asMatrix(text, rccLayout(text));
  // A pasted list need not be a table at all.
  if (file.role === 'true' || file.role === 'false') return { kind: 'list', format: 'List', text };
  return recogniseTable(text);
}

/** A drop is looked at once to merge it and again to read it, and an archive is slow to open. */
const known = new WeakMap<Blob, { key: string; core: Core; parts: Recognised[] }>();

export async function recogniseFile(core: Core, file: InputFile, task: Task): Promise<Recognised[]> {
  const key = `${file.key} ${file.role}`;
  const earlier = known.get(file.blob);
  if (earlier?.key === key && earlier.core === core) return earlier.parts.map((part) => ({ ...part, file }));
  const parts: Recognised[] = [];
  const unwrapped = await partsOf(file, task);
  for (const [i, part] of unwrapped.entries()) {
    await checkpoint(task, `Looking at ${baseName(part.name)}`, i / unwrapped.length);
    parts.push({ ...part, ...(await inFile(part.name, () => recognise(core, part))) });
  }
  known.set(file.blob, { key, core, parts });
  return parts;
}
