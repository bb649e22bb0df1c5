// Signals as the array makers' programs export them, with several columns a sample.
import { headedFormat } from './table/columns.ts';

export const illuminaExport = headedFormat({
  name: 'Illumina GenomeStudio export',
  // TargetID is a gene, which may have several probes.
  id: /^probe_?id$/i,
  samples: [/^(.+)[.:]AVG_Signal$/i, /^AVG_Signal[-.](.+)$/i, /^()AVG_Signal$/i],
  holds: 'intensities',
});

export const affymetrixExport = headedFormat({
  name: 'Affymetrix console export',
  samples: [/^(?!.*(?:min|max|avg)_signal$)(.+?)(?:\.(?:mas5|rma|plier)[\w-]*?)?(?:\.chp)?[ ._-]\(?signal\)?$/i],
  holds: 'intensities',
});
