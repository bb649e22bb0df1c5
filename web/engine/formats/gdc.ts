import type { Format } from './format.ts';
import { headedFormat } from './table/columns.ts';
import { readSheetTable } from './table/sheet.ts';

/** The GDC treats every library as unstranded, so that its projects can be compared. */
export const gdc = headedFormat({
  name: 'GDC gene counts',
  byProducts: /(^|\/)[\da-f-]{36}\/(annotations\.txt|logs\/.*)$/,
  has: [/^stranded_first$/i],
  id: /^(gene_id|#gene)$/i,
  samples: [/^()unstranded$/i],
  holds: 'counts',
});

/** It names cases and no samples, and has a row for each of a case's treatments. */
export const gdcClinical: Format = {
  name: 'GDC clinical data',
  recognise: ({ text }) =>
    /^.*\b(case_submitter_id|cases\.submitter_id)\b/.test(text.opening)
      ? { kind: 'samples', sheet: () => readSheetTable(text) }
      : undefined,
};
