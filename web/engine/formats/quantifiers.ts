// Salmon, kallisto and RSEM, which share reads among transcripts: a file a sample, with counts, TPM and lengths.
import type { GeneLengths } from '#core';
import { withHandles } from '../base/core.ts';
import { inFile } from '../base/problem.ts';
import { stemOf } from '../files/names.ts';
import { TextFile } from '../files/text/text-file.ts';
import { columnsWith, type Layout } from '../plan/plan.ts';
import { type Job, layoutOf, readFiles, rowsInFirst } from '../read/join.ts';
import { type Expression, notesOf, readTable } from '../read/table.ts';
import { type Genes, genesOfTranscripts, namesItsGene } from '../read/transcripts.ts';
import type { Format } from './format.ts';
import { type Headed, headedFormat } from './table/columns.ts';
import { planGeneTable } from './tx2gene.ts';

const COUNT = /^()(NumReads|est_counts|expected_count)$/i;
const MEASURES = [COUNT, /^tpm$/i, /^(EffectiveLength|eff_length|effective_length)$/i];

const measuresIn = ({ columns }: Layout): number[] =>
  MEASURES.map((pattern) => columns.findIndex(({ heading }) => pattern.test(heading)));

/** Sums the rows of each file into genes, if it has transcripts whose genes are known, and corrects for length. */
function readQuantities(job: Job): Promise<Expression> {
  const { core, options, files } = job;
  return withHandles(async (own) => {
    let first: { ids: string[]; genes: Genes | undefined; lengths: GeneLengths } | undefined;
    const joined = await readFiles(job, (file, task) =>
      withHandles(async (brief) => {
        const layout = layoutOf(file);
        const [counts = 0] = columnsWith(layout, 'sample');
        // Counts are summed as abundances are, and need no lengths.
        const measures = options.lengthCorrection ? measuresIn(layout) : [counts, counts, counts];
        const columns = layout.columns.map((column, i) =>
          measures.includes(i) ? { ...column, role: 'sample' as const } : column,
        );
        const table = await readTable(core, file, { ...layout, columns }, task);
        brief(table.values);
        if (!first) {
          const genes = options.sumTranscripts ? await genesOfTranscripts(job, table.ids) : undefined;
          first = { ids: table.ids, genes, lengths: own(core.newGeneLengths(genes?.ids.length ?? table.ids.length)) };
        }
        const { ids, genes, lengths } = first;
        const order = new Uint32Array(ids.length);
        const places = rowsInFirst(table.ids, file.name, ids, files[0]?.name);
        for (let row = 0; row < places.length; row++) order[places[row] ?? 0] = row;
        core.keepRows(table.values, genes ? genes.rows.map((row) => order[row] ?? 0) : order);
        const [count = 0, abundance = 0, length = 0] = measures.map((place) =>
          columnsWith({ columns }, 'sample').indexOf(place),
        );
        const values = await inFile(file.name, () =>
          core.addTranscripts(lengths, table.values, { count, abundance, length }, genes?.ofRows ?? new Uint32Array()),
        );
        const labels = {
          ids: genes?.ids ?? ids,
          symbols: genes ? genes.symbols : table.symbols,
          samples: [stemOf(file.name)],
        };
        return {
          ...labels,
          values,
          sheet: [],
          notices: genes?.notices ?? [],
          holds: table.holds,
          unclear: table.unclear,
        };
      }),
    );
    if (!options.lengthCorrection || !first) return joined;
    core.scaleByLengths(first.lengths, joined.values);
    const text =
      'Counts were corrected for differences in transcript length between samples, as tximport’s lengthScaledTPM does.';
    const remedies = [{ label: 'Undo this for 3′-tagged libraries', set: { 'reading.lengthCorrection': false } }];
    return {
      ...joined,
      notices: [...joined.notices, { level: 'info', kind: 'lengths', text, remedies, isStep: true }],
    };
  });
}

/** RSEM's --append-names joins a gene's symbol to its id. */
function withAppendedNames(table: Expression, { options }: Job): Expression {
  const symbols = table.ids.map(
    (id) => /^(?:ENS[A-Z]*G|FBgn|WBGene|AT\wG)\d+(?:\.\d+)?(?:_PAR_Y)?_(?!PAR_Y$)(.+)/.exec(id)?.[1] ?? '',
  );
  return table.symbols || options.wholeHeadings || !symbols.some(Boolean) ? table : { ...table, symbols };
}

function quantifier(
  name: string,
  level: 'genes' | 'transcripts',
  signs: Pick<Headed, 'has' | 'named' | 'byProducts' | 'givesWay'>,
): Format {
  return headedFormat({
    name,
    ...signs,
    id: level === 'genes' ? /^(Name|gene_id)$/i : /^(Name|target_id|transcript_id)$/i,
    samples: [COUNT],
    holds: 'estimated counts',
    needs: level === 'transcripts' ? ['tx2gene'] : [],
    async decide({ core, files, beside: [table] }, reading) {
      const layouts = files.map(layoutOf);
      // Any other column that the user chose is read as it is.
      const isWhole = layouts.every(
        (layout) =>
          !measuresIn(layout).includes(-1) && columnsWith(layout, 'sample').join() === `${measuresIn(layout)[0]}`,
      );
      const ids = layouts[0]?.rows.map(({ cells }) => cells[0] ?? '') ?? [];
      const hasGenes = table !== undefined || ids.every(namesItsGene);
      const tx2gene = table && planGeneTable(await TextFile.open(core, table.source), ids);
      const { lengthCorrection = true, sumTranscripts = true } = reading;
      const options = {
        tx2gene,
        wholeHeadings: reading.wholeHeadings,
        lengthCorrection: lengthCorrection && isWhole,
        sumTranscripts: sumTranscripts && hasGenes && level === 'transcripts',
      };
      const text =
        'The rows are transcripts. To sum them to genes, add a table of transcripts and their genes (tx2gene).';
      return { options, decisions: notesOf(level === 'transcripts' && !hasGenes && text) };
    },
    read: (job) =>
      (job.options.lengthCorrection || job.options.sumTranscripts ? readQuantities(job) : readFiles(job)).then(
        (table) => withAppendedNames(table, job),
      ),
  });
}

export const salmonGenes = quantifier('Salmon genes', 'genes', {
  has: [/^NumReads$/i],
  named: /genes\.sf(\.gz)?$/,
  givesWay: true,
});
export const salmon = quantifier('Salmon', 'transcripts', {
  has: [/^NumReads$/i],
  byProducts: /(^|\/)(aux_info|libParams)\//,
});
export const kallisto = quantifier('kallisto', 'transcripts', {
  has: [/^est_counts$/i],
  byProducts: /(^|\/)(abundance\.h5|bs_abundance_\d+\.tsv)$/,
});
export const rsemIsoforms = quantifier('RSEM isoforms', 'transcripts', { has: [/^transcript_id$/i], givesWay: true });
export const rsemGenes = quantifier('RSEM genes', 'genes', {
  byProducts: /\.stat\/|\.(transcript|genome)(\.sorted)?\.bam(\.bai)?$/,
});
