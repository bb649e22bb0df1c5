// The gene of each transcript, from a table of the two (tx2gene) or from the transcripts' own ids.
import type { Finding } from '../base/finding.ts';
import { inFile, ProblemError } from '../base/problem.ts';
import { counted, formatCount, listed, quoted } from '../base/text.ts';
import { baseName } from '../files/input.ts';
import { streamColumns } from '../files/text/stream-table.ts';
import { unversioned } from './annotation.ts';
import { isNameless } from './features.ts';
import type { Job } from './join.ts';

export interface Genes {
  ids: string[];
  symbols: string[] | undefined;
  /** The transcripts that have a gene, and the gene of each. */
  rows: Uint32Array;
  ofRows: Uint32Array;
  notices: Finding[];
}

type Gene = [id: string | undefined, symbol?: string | undefined];

/** GENCODE's "transcript|gene|…|symbol|…", Trinity's "gene_i1", and Arabidopsis's "gene.1". */
const OWN_GENE =
  /^ENS\w*T[^|]+\|(ENS[^|]+)\|(?:[^|]*\|){3}([^|]*)\||^(TRINITY_\w+_g\d+)_i\d+$|^(AT[1-5CM]G\d{5})\.\d+$/;

export const namesItsGene = (id: string): boolean => OWN_GENE.test(id);

function ownGene(id: string): Gene {
  const [, gencode, symbol, trinity, tair] = OWN_GENE.exec(id) ?? [];
  return [gencode ?? trinity ?? tair, symbol];
}

export async function genesOfTranscripts(
  { core, task, beside: [file], options }: Job,
  transcripts: string[],
): Promise<Genes> {
  const keyOf = (id: string): string => unversioned(id.replace(/\|.*/, ''));
  let geneOf = ownGene;
  if (file && options.tx2gene) {
    const { columns, ...place } = options.tx2gene;
    const [keys = [], ids = [], symbols] = await inFile(file.name, () =>
      streamColumns(core, file.source, place, columns, task),
    );
    const rows = new Map(keys.map((key, row) => [keyOf(key), row]));
    const known = (name?: string) => (isNameless(name) ? undefined : name);
    geneOf = (id) => {
      const row = rows.get(keyOf(id)) ?? -1;
      return [known(ids[row]), known(symbols?.[row])];
    };
  }
  const genes = transcripts.map(geneOf);
  const rows = Uint32Array.from(genes.keys()).filter((row) => genes[row]?.[0]);
  const symbols = new Map(genes.flatMap(([id, symbol = '']) => (id ? [[id, symbol] as const] : [])));
  const places = new Map([...symbols.keys()].map((id, place) => [id, place]));
  const lost = transcripts.filter((_, row) => !genes[row]?.[0]).map(quoted);
  if (rows.length === 0) {
    const cause = `The table gives the gene of none of the transcripts, which are ${listed(lost, 3)}.`;
    throw new ProblemError({
      file: file?.name,
      cause,
      remedy: 'Give the table of the annotation from which the index was made.',
    });
  }
  const text = `${counted(rows.length, 'transcript')} were summed to ${counted(places.size, 'gene')}, by ${file ? baseName(file.name) : 'their ids'}.`;
  const remedies = [{ label: 'Keep the transcripts', set: { 'reading.sumTranscripts': false } }];
  const notices: Finding[] = [{ level: 'info', kind: 'transcripts', text, remedies, isStep: true }];
  if (lost.length > 0) {
    const level = lost.length > transcripts.length / 10 ? 'warning' : 'info';
    notices.push({
      level,
      text: `Left out for want of a gene: ${formatCount(lost.length)} of the transcripts, ${listed(lost, 4)}.`,
    });
  }
  const ofRows = rows.map((row) => places.get(genes[row]?.[0] ?? '') ?? 0);
  return { ids: [...places.keys()], symbols: [...symbols.values()], rows, ofRows, notices };
}
