// Opens CEL files with their CDF, and refuses a set that does not belong together before any long work starts.
import type { Cel, CelHeader, ChipLayout, ChipSize, FileBytes, LayoutSummary } from '#core';
import { type Core, type Own, withHandles } from '../../base/core.ts';
import type { Finding } from '../../base/finding.ts';
import { inFile, ProblemError } from '../../base/problem.ts';
import { checkpoint, stepOf, type Task } from '../../base/task.ts';
import { baseName, type Source } from '../../files/input.ts';
import type { Study } from '../study.ts';
import { cdfIsFor, chipKey } from './chip-names.ts';

export interface ArrayFiles {
  cels: Source[];
  cdf: Source | undefined;
}

export function arrayFilesOf({ arrays }: Study): ArrayFiles {
  if (arrays) return arrays;
  throw new ProblemError({ cause: 'This needs raw arrays.', remedy: 'Give CEL files and their CDF.' });
}

export interface Chip extends LayoutSummary {
  layout: ChipLayout;
  chipType: string;
  samples: string[];
  notices: Finding[];
  /** Reads the arrays one at a time. Each is freed when `visit` returns. */
  eachArray(task: Task, visit: (cel: Cel, index: number) => void): Promise<void>;
}

const HEADER_BYTES = 256 * 1024;
const MAX_FILE_MB = 500;
/** Real arrays score several times this under their own layout, and about 0 under another. */
const LEAST_LAYOUT_FIT = 0.1;

const sameSize = (a: ChipSize, b: ChipSize): boolean => a.columns === b.columns && a.rows === b.rows;
const describeSize = ({ columns, rows }: ChipSize): string => `${columns} × ${rows} cells`;
const describeChip = ({ chipType, size }: CelHeader): string => `${chipType || 'unnamed'} (${describeSize(size)})`;

const whereToFindCdf = ({ chipType }: CelHeader): string =>
  `Add ${chipType ? `${chipType}.CDF` : 'it'}, zipped or not. It is among the chip's "library files" on ` +
  "Thermo Fisher's support site, and often among the supplementary files of its GEO platform (GPL) record.";

/** Two files of one name are most often one array twice, packed and unpacked, which would pass for a replicate. */
function sampleNames(cels: Source[]): string[] {
  const paths = new Map<string, string>();
  for (const { name: path } of cels) {
    const sample = baseName(path).replace(/(\.cel)?(\.gz)?$/i, '');
    if (paths.has(sample)) {
      throw new ProblemError({
        file: path,
        cause: `This array has the same name as ${paths.get(sample)}.`,
        remedy: 'Leave one out if they are copies, or else rename one.',
      });
    }
    paths.set(sample, path);
  }
  return [...paths.keys()];
}

/** Gathers one file at a time in the core's memory. */
class Loader {
  readonly #core: Core;
  readonly #bytes: FileBytes;

  constructor(core: Core, own: Own) {
    this.#core = core;
    this.#bytes = own(core.newFileBytes());
  }

  /** Parses the whole file, or at least its first `enough` bytes. */
  parse<T>(source: Source, parser: (bytes: FileBytes) => T, task: Task, enough = Infinity): Promise<T> {
    return inFile(source.name, async () => {
      this.#core.clearFileBytes(this.#bytes);
      let length = 0;
      for await (const chunk of source.chunks()) {
        const wanted = chunk.subarray(0, Math.min(chunk.length, enough - length));
        length += wanted.length;
        if (length > MAX_FILE_MB * 1e6) {
          throw new ProblemError({
            cause: `The file holds more than ${MAX_FILE_MB} MB, the limit for a CEL or CDF file.`,
            remedy: 'Use its binary form, which is smaller.',
          });
        }
        this.#core.appendFileBytes(this.#bytes, wanted);
        await checkpoint(task, `Reading ${baseName(source.name)}`, 0);
        if (length >= enough) break;
      }
      return parser(this.#bytes);
    });
  }
}

async function commonHeader(core: Core, loader: Loader, first: Source, rest: Source[], task: Task): Promise<CelHeader> {
  const header = await loader.parse(first, core.parseCelHeader, task, HEADER_BYTES);
  for (const source of rest) {
    const other = await loader.parse(source, core.parseCelHeader, task, HEADER_BYTES);
    if (chipKey(other.chipType) === chipKey(header.chipType) && sameSize(other.size, header.size)) continue;
    throw new ProblemError({
      file: source.name,
      cause: `This array's chip type is ${describeChip(other)}, but that of ${first.name} is ${describeChip(header)}.`,
      remedy: 'Analyse one chip type at a time.',
    });
  }
  return header;
}

/** Where names leave it open whether the CDF belongs to the arrays, `measureFit` lets the intensities decide. */
async function requireMatch(
  header: CelHeader,
  cdf: Source,
  { name, size }: LayoutSummary,
  measureFit: () => Promise<number>,
): Promise<Finding[]> {
  const refusal = (reason: string, otherwise = ''): ProblemError =>
    new ProblemError({
      file: cdf.name,
      cause: `This CDF ${reason}, but the arrays' chip type is ${describeChip(header)}.`,
      remedy: whereToFindCdf(header) + otherwise,
    });
  if (!sameSize(size, header.size)) throw refusal(`is for ${name || 'a chip'} with ${describeSize(size)}`);
  const verdict = cdfIsFor(header.chipType, name, cdf.name);
  if (verdict === 'yes') return [];
  if (verdict === 'no') {
    const rename = ` If this CDF does describe that chip, put ${header.chipType} in its file name.`;
    throw refusal(name ? `is for ${name}` : 'is named for another chip', rename);
  }
  if (!((await measureFit()) >= LEAST_LAYOUT_FIT)) throw refusal("groups unrelated probes, as another chip's would");
  const text = `${baseName(cdf.name)} does not name the arrays' chip type. It was used because its size and its probe sets fit them.`;
  return [{ level: 'warning', text }];
}

/** The chip lasts as long as the handles passed to `own`. */
export async function openChip(core: Core, { cels, cdf }: ArrayFiles, own: Own, task: Task): Promise<Chip> {
  const [first, ...rest] = cels;
  if (!first) throw new ProblemError({ cause: 'There is a CDF but no CEL file.', remedy: 'Add the CEL files.' });
  const loader = new Loader(core, own);
  const header = await commonHeader(core, loader, first, rest, task);
  if (!cdf) {
    throw new ProblemError({
      cause: `These arrays need the CDF file of their chip type, ${describeChip(header)}, which says where each probe lies.`,
      remedy: whereToFindCdf(header),
    });
  }

  // A text CDF can be ten times the size of an array, so its bytes are not kept.
  const layout = own(await withHandles((brief) => new Loader(core, brief).parse(cdf, core.parseCdf, task)));
  const summary = core.summariseLayout(layout);
  const withArray = <T>(source: Source, step: Task, use: (cel: Cel) => T): Promise<T> =>
    withHandles((brief) => loader.parse(source, (bytes) => use(brief(core.parseCel(bytes))), step));
  const measureFit = (): Promise<number> => withArray(first, task, (cel) => core.layoutFit(layout, cel));

  return {
    ...summary,
    layout,
    chipType: header.chipType || summary.name || 'unnamed',
    samples: sampleNames(cels),
    notices: await requireMatch(header, cdf, summary, measureFit),
    async eachArray(whole, visit) {
      for (const [index, source] of cels.entries()) {
        const step = stepOf(whole, index, cels.length);
        await withArray(source, step, (cel) => visit(cel, index));
      }
    },
  };
}
