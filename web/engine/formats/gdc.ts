import { headedFormat } from './table/columns.ts';

/** The GDC treats every library as unstranded, so that its projects can be compared. */
export const gdc = headedFormat({
  name: 'GDC gene counts',
  byProducts: /(^|\/)[\da-f-]{36}\/(annotations\.txt|logs\/.*)$/,
  has: [/^stranded_first$/i],
  id: /^(gene_id|#gene)$/i,
  samples: [/^()unstranded$/i],
  holds: 'counts',
});
