// DIA-NN's matrices of protein groups, genes and precursors, whose samples are headed by their raw files.
import { shortNames } from '../files/names.ts';
import type { Format } from './format.ts';
import { heading } from './table/known-header.ts';
import { isWords, type Look } from './table/look.ts';
import { intensitiesIn, otherTable, withoutMarked } from './table/proteins.ts';

const RAW_FILE = /\.(raw|d|wiff2?|mzml|dia)(\.dia)?$/i;
const PROTEIN_GROUP = heading('Protein Group');
const PRECURSOR = heading('Precursor Id');
const GENES = heading('Genes');
const ABOUT_FEATURES = heading('N (Proteotypic )?Sequences|Proteotypic|Precursor Charge');

export const diaNn: Format = {
  name: 'DIA-NN matrix',
  recognise(file) {
    const frame = file.frame();
    if (!frame) return undefined;
    const has = (pattern: RegExp): boolean => frame.headings.some((own) => pattern.test(own));
    if (has(heading('Precursors Identified')) || (has(PRECURSOR) && has(heading('Run'))))
      return otherTable('DIA-NN', 'Give the matrix of protein groups, whose name ends in pg_matrix.tsv.');
    const runs = frame.headings.filter((own) => RAW_FILE.test(own));
    const isOfGenes =
      GENES.test(frame.headings[0] ?? '') && (runs.some((run) => /[/\\]/.test(run)) || has(ABOUT_FEATURES));
    if (!isOfGenes && !(has(PROTEIN_GROUP) && (has(GENES) || runs.length > 0))) return undefined;
    const short = shortNames(runs.map((run) => run.replace(RAW_FILE, '')));
    const names = new Map(runs.map((run, i) => [run, short[i]]));
    // People often head the runs by their samples' names.
    const isRenamedRun = (look: Look) => !ABOUT_FEATURES.test(look.heading) && !isWords(look);
    const sample = (look: Look) => (runs.length > 0 ? names.get(look.heading) : isRenamedRun(look));
    const layout = intensitiesIn(file, frame, [PRECURSOR, PROTEIN_GROUP, GENES], { symbol: GENES, sample });
    return { kind: 'matrix', layout, givesWay: isOfGenes || has(PRECURSOR) };
  },
  ...withoutMarked({ what: 'contaminant', columns: PROTEIN_GROUP, cell: /^(cRAP-|Cont_|contam_)/ }),
};
