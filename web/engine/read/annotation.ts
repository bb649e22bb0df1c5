// Gives the features their symbols, from a GEO platform or any table of ids and symbols.
import { range, rollup } from 'd3-array';
import type { Finding } from '../base/finding.ts';
import { inFile, ProblemError } from '../base/problem.ts';
import { counted, formatCount, listed, quoted } from '../base/text.ts';
import type { MeteredSource } from '../files/bytes/chunks.ts';
import { columnNamed } from '../files/text/columns.ts';
import { streamColumns } from '../files/text/stream-table.ts';
import { ENSEMBL } from '../genes/identify.ts';
import { builtInSymbols } from '../genes/index.ts';
import type { AnnotationPlan, MatrixPlan } from '../plan/plan.ts';
import { isNameless, isNoSymbol } from './features.ts';
import { type Context, type KeptMatrix, partWith } from './matrix.ts';

const SEPARATOR = ' /// ';

/** A probe that reports several genes has them all in one cell. */
export const symbolsIn = (cell: string): string[] =>
  cell.split(/\s*(?:\/\/\/|[;|])\s*/).filter((symbol) => !isNoSymbol(symbol));

/** Affymetrix's gene_assignment is "accession // symbol // title" for each transcript. */
const assignedSymbols = (cell: string): string[] =>
  cell.split('///').flatMap((entry) => symbolsIn(entry.split('//')[1]?.trim() ?? ''));

/** Ensembl and RefSeq ids come with and without a version. */
export const unversioned = (id: string): string => id.replace(/^((?:ENS|[NX][MR]_)\w+)\.\d+$/, '$1');

/** Features without an id are not one feature, and an annotation's rows without one say nothing of them. */
export const knownIds = (ids: string[]): Set<string> => new Set(ids.filter((id) => !isNameless(id)).map(unversioned));

export async function symbolsFor(
  context: Pick<Context, 'core' | 'task'>,
  source: MeteredSource,
  ids: string[],
  plan: Omit<AnnotationPlan, 'key' | 'file'>,
): Promise<string[]> {
  const { headings, idColumn: id } = plan;
  const symbol = columnNamed(headings, plan.symbolColumn);
  const known = knownIds(ids);
  const [keys = [], cells = []] = await streamColumns(context.core, source, plan, [id, symbol], context.task);
  const split = /gene_assignment/i.test(headings[symbol] ?? '') ? assignedSymbols : symbolsIn;
  const found = rollup(
    range(keys.length).filter((row) => known.has(unversioned(keys[row] ?? ''))),
    (rows) => [...new Set(rows.flatMap((row) => split(cells[row] ?? '')))].join(SEPARATOR),
    (row) => unversioned(keys[row] ?? ''),
  );
  if (found.size === 0) {
    throw new ProblemError({
      cause: `No id in the annotation is in the matrix: the annotation has ${listed(keys.slice(1).map(quoted), 3)}, and the matrix has ${listed(ids.map(quoted), 3)}.`,
      remedy: 'Give the annotation of the platform that the data came from.',
    });
  }
  return ids.map((own) => found.get(unversioned(own)) ?? '');
}

/** The matrix with the annotation's symbols, or else its own, or else those built in. It is a view, and owns no values. */
export async function readSymbols(
  context: Context,
  { delete: _, ...matrix }: KeptMatrix,
  plan: AnnotationPlan | undefined,
  { entrez, builtInSymbols: isWanted = true }: MatrixPlan,
) {
  const { ids } = matrix;
  const own = matrix.symbols?.map((cell) => (symbolsIn(cell).length > 0 ? cell : ''));
  const cells = plan
    ? await inFile(plan.file, () => symbolsFor(context, partWith(context, plan.key).source, ids, plan))
    : own;
  const builtIn =
    plan || cells?.some(Boolean) || !isWanted ? undefined : await builtInSymbols(context.core, ids, entrez);
  const named = (builtIn ?? cells)?.filter(Boolean).length ?? 0;
  const notice: Finding = {
    level: plan && named * 2 < ids.length ? 'warning' : 'info',
    text: `${plan?.file ?? `The built-in table of ${ids.some((id) => ENSEMBL.test(id)) ? 'Ensembl' : 'Entrez'} ids`} gives a symbol for ${formatCount(named)} of the ${counted(ids.length, 'feature')}.`,
  };
  const notices = [...matrix.notices, ...(plan || builtIn ? [notice] : [])];
  return { ...matrix, symbols: named > 0 ? (builtIn ?? cells) : undefined, symbolsBuiltIn: builtIn && true, notices };
}
