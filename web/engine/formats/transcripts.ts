import { headedFormat } from './table/columns.ts';

export const transcripts = headedFormat({
  name: 'Estimated counts of one sample',
  byProducts: /(^|\/)(aux_info\/.*|libParams\/.*|abundance\.h5)$/,
  samples: [/^()(NumReads|est_counts|expected_count)$/i],
  holds: 'estimated counts',
});
