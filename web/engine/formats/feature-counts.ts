import type { Format } from './format.ts';
import { outlineOf } from './table/columns.ts';

export const featureCounts: Format = {
  name: 'featureCounts table',
  byProducts: /\.(jcounts|featureCounts)$/,
  recognise(file) {
    const frame = file.frame();
    if (!frame || !/^Geneid,Chr,Start,End,Strand,Length,/i.test(frame.headings.join())) return undefined;
    // --extraAttributes puts columns before the counts, which are headed by their files unless someone renamed them.
    const first = Math.max(
      6,
      frame.headings.findIndex((heading) => /\.([bs]|cr)am$/i.test(heading)),
    );
    const layout = outlineOf(frame, {
      id: 0,
      sample: ({ texts, numbers }, i) => i >= first && numbers.length >= texts.length,
    });
    // With --fraction a read is shared among its features, and the result is still a count.
    return { kind: 'matrix', layout: { ...layout, holds: 'estimated counts' } };
  },
  async decide({ files: [file] }, { collapse }) {
    const ids = file?.layout?.rows.map(({ cells }) => cells[0]) ?? [];
    const text = 'The table has a row for each exon, so exons are ranked, and not genes.';
    const remedies = [{ label: 'Add up the exons of each gene', set: { 'reading.collapse': 'sum' } }];
    const isByExon = !collapse && new Set(ids).size < 0.75 * ids.length;
    return { options: {}, decisions: isByExon ? [{ level: 'warning', kind: 'exons', text, remedies }] : [] };
  },
};
